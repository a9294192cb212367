// Package pause sleeps in a way that can be cancelled.
package pause

import (
	"context"
	"time"
)

// For returns after a time, or with the context's error once that ends.
func For(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
