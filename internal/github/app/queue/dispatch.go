package queue

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/riverqueue/river"
)

// Job is one attempt at a task.
type Job struct {
	Task
	ID int64
	// Attempt counts from 1. Snoozes and killed servers do not add to it.
	Attempt int
	// Throttles counts the calls of CountThrottle in earlier attempts.
	Throttles int
	Received  time.Time
	Lease     *Lease
}

// metadata is what a job keeps between attempts, in River's column of that name.
type metadata struct {
	Throttles int `json:"throttles"`
}

// CountThrottle records that the attempt met a secondary rate limit. The context is the handler's.
func (j *Job) CountThrottle(ctx context.Context) error {
	return river.MetadataSet(ctx, "throttles", j.Throttles+1)
}

// Handler works on a job while its lease is held. An error has the job retried,
// unless it comes from Snooze or Drop.
type Handler func(context.Context, *Job) error

// Snooze has a job run again after a wait, without counting as a failure.
func Snooze(wait time.Duration) error { return river.JobSnooze(max(wait, 0)) }

// Drop ends a job as failed. A redelivery starts it afresh.
func Drop(reason error) error { return river.JobCancel(reason) }

// Withdrawn tells whether a job's context ended because an operator cancelled the job.
func Withdrawn(ctx context.Context) bool {
	return errors.Is(context.Cause(ctx), river.ErrJobCancelledRemotely)
}

// dispatcher is the River worker. It holds a pull request's lease around the handler.
type dispatcher struct {
	river.WorkerDefaults[Task]
	queue *Queue
}

func (d *dispatcher) Work(ctx context.Context, row *river.Job[Task]) (err error) {
	var kept metadata
	if err := json.Unmarshal(row.Metadata, &kept); err != nil {
		return err
	}
	lease, err := d.queue.acquire(ctx, row.Args.PullRequest(), row.ID)
	if errors.Is(err, errBusy) {
		return Snooze(d.queue.options.Lease / 20)
	}
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	renewing := make(chan struct{})
	go func() {
		defer close(renewing)
		cancel(lease.renewUntilDone(ctx))
	}()
	succeeded := false
	defer func() {
		cancel(nil)
		<-renewing
		lease.release(ctx, succeeded)
	}()
	err = d.queue.handle(ctx, &Job{Task: row.Args, ID: row.ID, Attempt: row.Attempt, Throttles: kept.Throttles, Received: row.CreatedAt, Lease: lease})
	succeeded = err == nil
	return err
}

// NextRetry doubles the wait, by default from 2 seconds up to 17 minutes.
func (d *dispatcher) NextRetry(row *river.Job[Task]) time.Time {
	return time.Now().Add(d.queue.options.Lease / 40 << min(row.Attempt, 10))
}
