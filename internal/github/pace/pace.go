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

// AwaitWrite gives GitHub the time to store a write that it has answered with an error, or
// not at all. It asks isStored at growing intervals, for 30 gaps between writes in all.
func AwaitWrite(ctx context.Context, gap time.Duration, isStored func() bool) error {
	for _, gaps := range []time.Duration{2, 4, 6, 8, 10} {
		if err := Sleep(ctx, gaps*gap); err != nil || isStored() {
			return err
		}
	}
	return nil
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
