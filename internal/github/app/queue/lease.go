package queue

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"sync/atomic"
	"time"

	"reviewbot/internal/github/pace"
)

var (
	errBusy = errors.New("another job holds the pull request")
	errLost = errors.New("the lease on the pull request passed to another job")
)

// Lease is the sole right to work on a pull request. Its server renews it; one
// that dies or stalls loses it to the next job that asks.
type Lease struct {
	// Progress is what earlier attempts, at any of the pull request's jobs, left unfinished.
	Progress Progress

	queue       *Queue
	pullRequest string
	holder      string
	wrote       atomic.Bool
}

// Progress outlives a lease.
type Progress struct {
	// OpenHead is the commit on which a check run may be waiting to be completed.
	OpenHead string
	// Strikes counts the failures to review that commit which were its own fault.
	Strikes int
}

func (q *Queue) acquire(ctx context.Context, pullRequest string, job int64) (*Lease, error) {
	l := &Lease{queue: q, pullRequest: pullRequest, holder: rand.Text()}
	err := q.db.QueryRowContext(ctx, `
		INSERT INTO reviewbot_lease (pull_request, holder, job, expires) VALUES ($1, $2, $3, `+q.clock.now+` + $4)
		ON CONFLICT (pull_request) DO UPDATE SET holder = excluded.holder, job = excluded.job, expires = excluded.expires
		WHERE reviewbot_lease.expires <= `+q.clock.now+`
		RETURNING open_head, strikes`,
		pullRequest, l.holder, job, q.options.Lease.Milliseconds(),
	).Scan(&l.Progress.OpenHead, &l.Progress.Strikes)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, errBusy
	}
	return l, err
}

// PermitWrite must precede every write to GitHub. It renews the lease, and returns
// the time at which to abandon the write, so that it lands before the lease can pass on.
func (l *Lease) PermitWrite(ctx context.Context) (time.Time, error) {
	deadline := time.Now().Add(l.queue.options.Lease / 2)
	l.wrote.Store(true)
	return deadline, l.expireIn(ctx, l.queue.options.Lease)
}

// Save records progress for later attempts.
func (l *Lease) Save(ctx context.Context, progress Progress) error {
	err := l.update(ctx, "open_head = $3, strikes = $4", progress.OpenHead, progress.Strikes)
	if err != nil {
		return err
	}
	l.Progress = progress
	return l.queue.flush()
}

// renewUntilDone returns early only if the lease is lost. It outlasts a database
// that is down, since nothing is written without PermitWrite.
func (l *Lease) renewUntilDone(ctx context.Context) error {
	for pace.Sleep(ctx, l.queue.options.Lease/4) == nil {
		if err := l.expireIn(ctx, l.queue.options.Lease); errors.Is(err, errLost) {
			return err
		}
	}
	return nil
}

func (l *Lease) release(ctx context.Context, succeeded bool) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), l.queue.options.Lease)
	defer cancel()
	var err error
	switch {
	case !succeeded && l.wrote.Load():
		// GitHub may yet carry out a write that seemed to fail, and the next job must see it.
		err = l.expireIn(ctx, l.queue.options.Lease/4)
	case l.Progress != Progress{}:
		err = l.expireIn(ctx, 0)
	default:
		_, err = l.queue.db.ExecContext(ctx, "DELETE FROM reviewbot_lease WHERE pull_request = $1 AND holder = $2", l.pullRequest, l.holder)
	}
	if err != nil && !errors.Is(err, errLost) {
		l.queue.options.Log.Warn("leaving a lease to expire", "pull_request", l.pullRequest, "error", err)
	}
}

func (l *Lease) expireIn(ctx context.Context, d time.Duration) error {
	return l.update(ctx, "expires = "+l.queue.clock.now+" + $3", d.Milliseconds())
}

// update changes the lease's row if it is still this holder's. Its values start at $3.
func (l *Lease) update(ctx context.Context, assignments string, values ...any) error {
	result, err := l.queue.db.ExecContext(ctx,
		"UPDATE reviewbot_lease SET "+assignments+" WHERE pull_request = $1 AND holder = $2",
		append([]any{l.pullRequest, l.holder}, values...)...)
	if err != nil {
		return err
	}
	if count, err := result.RowsAffected(); err != nil || count > 0 {
		return err
	}
	return errLost
}
