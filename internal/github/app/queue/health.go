package queue

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
)

// probeInterval keeps a public route from costing the database more than one write a second.
const probeInterval = time.Second

// health remembers the last probe.
type health struct {
	probe func(context.Context) error

	mu     sync.Mutex
	probed time.Time
	err    error
}

// Health tells whether a delivery could be stored. A database can answer and yet be read-only, full or corrupt.
func (q *Queue) Health(ctx context.Context) error {
	h := &q.health
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.probed) >= probeInterval {
		h.err = h.probe(ctx)
		if h.err == nil {
			h.err = q.flush()
		}
		h.probed = time.Now()
	}
	return h.err
}

// probeWrite stores a job as Add does and deletes it, in one transaction, so that no worker sees it.
func probeWrite[Tx any](ctx context.Context, driver riverdriver.Driver[Tx], client *river.Client[Tx]) error {
	transaction, err := driver.GetExecutor().Begin(ctx)
	if err != nil {
		return err
	}
	defer transaction.Rollback(ctx) //nolint:errcheck // It does nothing after a commit.
	tx := driver.UnwrapTx(transaction)
	stored, err := client.InsertTx(ctx, tx, Task{Delivery: rand.Text()}, oncePerDelivery())
	if err != nil {
		return err
	}
	if _, err := client.JobDeleteTx(ctx, tx, stored.Job.ID); err != nil {
		return err
	}
	return transaction.Commit(ctx)
}
