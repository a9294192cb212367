// Package worker carries out a job: it decides whether a pull request is to be
// reviewed, has that done in isolation, and keeps the check run.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"reviewbot/ghclient"
	"reviewbot/internal/finding"
	"reviewbot/internal/github/app/githubapp"
	"reviewbot/internal/github/app/isolate"
	"reviewbot/internal/github/app/metrics"
	"reviewbot/internal/github/app/queue"
	"reviewbot/internal/github/pace"
)

const (
	// maxStrikes bounds the tries at a commit that crashes its review, or that GitHub refuses.
	maxStrikes = 3
	// outageAttempts, about six hours' worth, is when a check run stops waiting for GitHub.
	outageAttempts = 30
	// patientAttempts is how often a review starts again for a file that GitHub fails to serve.
	patientAttempts = 6
)

// Worker handles jobs. It is safe for concurrent use.
type Worker struct {
	App     *githubapp.App
	Queue   *queue.Queue
	Runner  isolate.Runner
	Metrics *metrics.Metrics
	Log     *slog.Logger
	// Request holds the fields that all reviews share.
	Request isolate.Request
	Timing
}

// Timing holds the worker's waits.
type Timing struct {
	// Debounce is the wait after a push, for another.
	Debounce time.Duration
	// Lag is how far behind its deliveries GitHub's API may be.
	Lag time.Duration
	// Watch is how often a running review is checked for being superseded.
	Watch time.Duration
	// Pace is the gap between writes.
	Pace time.Duration
}

// waiting is the error of an attempt that came too early.
type waiting time.Duration

func (waiting) Error() string { return "waiting" }

// Handle is a queue.Handler.
func (w *Worker) Handle(ctx context.Context, job *queue.Job) error {
	a := &attempt{Worker: w, job: job, log: w.Log.With("job", job.ID, "delivery", job.Delivery, "pull_request", job.PullRequest())}
	outcome, err := a.run(ctx)
	if err == nil {
		err = a.closeOwnCheck(ctx)
	}
	if err != nil {
		outcome, err = a.handleFailure(ctx, err)
		if a.isStored != nil {
			// The lease is held meanwhile, so that the next attempt or job sees the write, and does not repeat it.
			_ = pace.AwaitWrite(ctx, w.Pace, a.isStored)
		}
	} else {
		a.log.Info("finished a job", "outcome", outcome)
	}
	w.Metrics.Jobs.WithLabelValues(string(outcome)).Inc()
	return err
}

// outcome is how an attempt ended, for the log and the metrics.
type outcome string

const (
	reviewed   outcome = "reviewed"
	skipped    outcome = "skipped"
	notNeeded  outcome = "not-needed"
	postponed  outcome = "postponed"
	limited    outcome = "rate-limited"
	superseded outcome = "superseded"
	failed     outcome = "failed"
	givenUp    outcome = "given-up"
)

// handleFailure decides whether and when a job runs again. Only what is the pull request's
// own fault counts against it: not a rate limit, an outage or a killed server.
func (a *attempt) handleFailure(ctx context.Context, err error) (outcome, error) {
	if wait, ok := errors.AsType[waiting](err); ok {
		return postponed, queue.Snooze(time.Duration(wait))
	}
	crash, crashed := errors.AsType[*isolate.Crash](err)
	limit, isLimited := errors.AsType[*ghclient.RateLimitError](err)
	switch {
	case queue.Withdrawn(ctx):
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
		defer cancel()
		return a.giveUp(ctx, err, "An operator cancelled the review.")
	case ctx.Err() != nil:
		return failed, err
	case isLimited:
		return a.obeyLimit(ctx, limit)
	case errors.Is(err, isolate.ErrSuperseded):
		// The job goes on to the new commit: in on-request mode no other would.
		a.log.Info("stopped a review", "reason", err)
		return superseded, queue.Snooze(0)
	case crashed:
		a.log.Error("a review crashed", "error", err, "output", crash.Output)
		return a.strike(ctx, err, finding.Textf("reviewbot gave up after %d tries: %s.", maxStrikes, finding.Text(crash.Reason)))
	case githubapp.IsRefusal(err):
		a.log.Error("GitHub refused a call; check that the App is installed and has its permissions", "error", err)
		if a.repository != nil {
			a.repository.ForgetToken()
		}
		return a.strike(ctx, err, finding.Textf("reviewbot gave up after %d tries, as GitHub refused: %s.", maxStrikes, err))
	case a.job.Attempt >= outageAttempts && a.job.Lease.Progress.OpenHead != "":
		return a.giveUp(ctx, err, finding.Textf("reviewbot gave up, as GitHub kept failing for hours: %s.", err))
	}
	a.log.Warn("a job failed and will be tried again", "attempt", a.job.Attempt, "error", err)
	return failed, err
}

func (a *attempt) strike(ctx context.Context, cause error, explanation finding.Text) (outcome, error) {
	progress := a.job.Lease.Progress
	progress.Strikes++
	if progress.Strikes >= maxStrikes {
		return a.giveUp(ctx, cause, explanation)
	}
	return failed, errors.Join(cause, a.job.Lease.Save(ctx, progress))
}

// giveUp ends the job, but not before its check run says so.
func (a *attempt) giveUp(ctx context.Context, cause error, explanation finding.Text) (outcome, error) {
	_, crashed := errors.AsType[*isolate.Crash](cause)
	err := a.completeOpenChecks(ctx, a.givenUpRun(explanation, crashed))
	if githubapp.IsRefusal(err) {
		err = a.job.Lease.Save(ctx, queue.Progress{}) // The check run is out of the App's reach.
	}
	if err != nil {
		return failed, errors.Join(cause, err)
	}
	a.log.Error("gave up on a job", "error", cause)
	return givenUp, queue.Drop(cause)
}
