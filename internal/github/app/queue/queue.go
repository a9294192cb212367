// Package queue stores deliveries as River jobs, in SQLite or PostgreSQL, and
// hands them to a worker: one at a time for a pull request, across all servers.
package queue

import (
	"context"
	"database/sql"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
	"riverqueue.com/riverui"
	"riverqueue.com/riverui/uiendpoints"

	"reviewbot/internal/github/pace"
)

const (
	// retention outlasts the seven days in which GitHub can repeat a delivery.
	retention = 8 * 24 * time.Hour
	// maxAttempts is about two days of retries.
	maxAttempts = 200
)

// Options configures a queue.
type Options struct {
	// Database is a SQLite file's path or a postgres:// URL.
	Database string
	Workers  int
	// Lease is how long a pull request stays locked after its server falls silent.
	Lease time.Duration
	// JobTimeout bounds one attempt, and Drain the wait for running jobs at a stop.
	JobTimeout, Drain time.Duration
	Log               *slog.Logger
}

// Queue is the job database.
type Queue struct {
	options   Options
	db        *sql.DB
	clock     clock
	sqliteLog string
	river     riverClient
	endpoints uiendpoints.Bundle
	handle    Handler
	health    health
	closers   []func()
}

// riverClient is a river.Client, whatever its database's transaction type.
type riverClient interface {
	Insert(context.Context, river.JobArgs, *river.InsertOpts) (*rivertype.JobInsertResult, error)
	Start(context.Context) error
	Stopped() <-chan struct{}
}

// Open opens the database, creating or migrating it as needed.
func Open(ctx context.Context, options Options) (*Queue, error) {
	q := &Queue{options: options}
	workers := river.NewWorkers()
	river.AddWorker(workers, &dispatcher{queue: q})
	err := q.connect(ctx, options.Database, &river.Config{
		Queues:                      map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: options.Workers}},
		Workers:                     workers,
		Logger:                      options.Log,
		MaxAttempts:                 maxAttempts,
		JobTimeout:                  options.JobTimeout,
		RescueStuckJobsAfter:        options.JobTimeout + time.Minute,
		SoftStopTimeout:             options.Drain,
		FetchCooldown:               20 * time.Millisecond,
		FetchPollInterval:           min(max(options.Lease/20, 20*time.Millisecond), time.Second),
		CompletedJobRetentionPeriod: retention,
		CancelledJobRetentionPeriod: retention,
		DiscardedJobRetentionPeriod: retention,
	})
	if err != nil {
		q.Close()
		return nil, err
	}
	return q, nil
}

// Close closes the database.
func (q *Queue) Close() {
	for _, closer := range slices.Backward(q.closers) {
		closer()
	}
}

// Add stores a task durably. It reports false for a delivery that is already
// waiting, running or done; one whose job failed for good is stored again.
func (q *Queue) Add(ctx context.Context, task Task) (bool, error) {
	result, err := q.river.Insert(ctx, task, oncePerDelivery())
	if err != nil {
		return false, err
	}
	return !result.UniqueSkippedAsDuplicate, q.flush()
}

func oncePerDelivery() *river.InsertOpts {
	return &river.InsertOpts{UniqueOpts: river.UniqueOpts{ByArgs: true}}
}

// Work runs jobs until ctx ends, then lets the running ones finish.
func (q *Queue) Work(ctx context.Context, handle Handler) {
	q.handle = handle
	// A database that is slow just now must not end a server that can still store deliveries.
	for err := q.river.Start(ctx); err != nil; err = q.river.Start(ctx) {
		if pace.Sleep(ctx, time.Second) != nil {
			return
		}
		q.options.Log.Error("cannot start the workers yet", "error", err)
	}
	q.rescueUntilDone(ctx)
	<-q.river.Stopped()
}

// Depth counts the unfinished jobs in each state.
func (q *Queue) Depth(ctx context.Context) (map[string]int, error) {
	var available, running, retryable, scheduled int
	err := q.db.QueryRowContext(ctx, `
		SELECT count(*) FILTER (WHERE state = 'available'), count(*) FILTER (WHERE state = 'running'),
		       count(*) FILTER (WHERE state = 'retryable'), count(*) FILTER (WHERE state = 'scheduled')
		FROM river_job WHERE state IN ('available', 'running', 'retryable', 'scheduled')`,
	).Scan(&available, &running, &retryable, &scheduled)
	return map[string]int{"available": available, "running": running, "retryable": retryable, "scheduled": scheduled}, err
}

// Pages returns River's job pages, which work until ctx ends. They have no authentication.
func (q *Queue) Pages(ctx context.Context) (http.Handler, error) {
	pages, err := riverui.NewHandler(&riverui.HandlerOpts{Endpoints: q.endpoints, Logger: q.options.Log})
	if err != nil {
		return nil, err
	}
	return pages, pages.Start(ctx)
}

// CaughtUp returns the time up to which failed deliveries have been looked for.
func (q *Queue) CaughtUp(ctx context.Context) (time.Time, error) {
	var millis int64
	err := q.db.QueryRowContext(ctx, "SELECT coalesce(max(time), 0) FROM reviewbot_mark WHERE name = 'caught-up'").Scan(&millis)
	return time.UnixMilli(millis), err
}

// SetCaughtUp records the time for CaughtUp.
func (q *Queue) SetCaughtUp(ctx context.Context, until time.Time) error {
	_, err := q.db.ExecContext(ctx, `
		INSERT INTO reviewbot_mark (name, time) VALUES ('caught-up', $1)
		ON CONFLICT (name) DO UPDATE SET time = excluded.time`, until.UnixMilli())
	return err
}
