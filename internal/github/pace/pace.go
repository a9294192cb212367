// Package pace spaces out the work done for GitHub, as its limits ask.
package pace

import (
	"context"
	"sync"
	"time"
)

// WriteGap is the pause between writes that GitHub asks for.
const WriteGap = time.Second

// Sleep returns after a time, or with the context's error once that ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}

// Turns keeps callers apart. The zero value is ready, and safe for concurrent use.
type Turns struct {
	mu   sync.Mutex
	next time.Time
}

// Await returns when it is the caller's turn. The next turn comes a gap later.
func (t *Turns) Await(ctx context.Context, gap time.Duration) error {
	t.mu.Lock()
	wait := max(time.Until(t.next), 0)
	t.next = time.Now().Add(wait + gap)
	t.mu.Unlock()
	return Sleep(ctx, wait)
}
