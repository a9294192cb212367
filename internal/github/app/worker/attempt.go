package worker

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/google/go-github/v62/github"

	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/github/app/githubapp"
	"reviewbot/internal/github/app/isolate"
	"reviewbot/internal/github/app/queue"
	"reviewbot/internal/github/pace"
)

// attempt is one run of a job. It acts on the pull request as GitHub shows it now
// and not as the delivery did, so the order and number of deliveries do not matter.
type attempt struct {
	*Worker
	job *queue.Job
	log *slog.Logger

	// These are set as far as the attempt gets.
	repository *githubapp.Repository
	pull       *github.PullRequest
	settings   *config.Config
	result     isolate.Result
	// runsSeen counts the check runs that the head had.
	runsSeen int
	// isStored is set while GitHub may yet store a write, and tells whether it is known to have.
	isStored func() bool
}

func (a *attempt) run(ctx context.Context) (_ outcome, err error) {
	age := time.Since(a.job.Received)
	if a.job.Cause == queue.Pushed && age < a.Debounce {
		return "", waiting(a.Debounce - age)
	}
	if a.repository, err = a.App.Repository(ctx, a.job.Installation, a.job.Repository); err != nil {
		return "", err
	}
	if a.job.Number == 0 {
		return notNeeded, a.rerunPullRequestsOfCommit(ctx)
	}
	if a.pull, err = a.repository.Pull(ctx, a.job.Number); err != nil {
		return "", err
	}
	if err := a.closeOutdatedCheck(ctx); err != nil {
		return "", err
	}
	if !a.job.IsRequest() && !a.isAsDelivered() && age < a.Lag {
		// Either the delivery is stale or the API is; only time tells which.
		return "", waiting(min(max(age, a.Pace), a.Lag-age))
	}
	if wanted, err := a.isWanted(ctx); err != nil || !wanted {
		return notNeeded, err
	}
	return a.check(ctx)
}

func (a *attempt) head() string { return a.pull.GetHead().GetSHA() }

func (a *attempt) isAsDelivered() bool {
	return !isClosed(a.pull) && a.head() == a.job.Head && a.pull.GetBase().GetRef() == a.job.Base && a.pull.GetDraft() == a.job.Draft
}

func isClosed(pull *github.PullRequest) bool { return pull.GetState() == "closed" }

// rerunPullRequestsOfCommit serves "re-run all checks", whose delivery names only a commit.
func (a *attempt) rerunPullRequestsOfCommit(ctx context.Context) error {
	runs, err := a.repository.CheckRuns(ctx, a.job.Head)
	for i := 0; err == nil && i < len(runs); i++ {
		task := a.job.Task
		task.Number = runs[i].Number
		_, err = a.Queue.Add(ctx, task)
	}
	return err
}

// check leaves a completed check run on the head.
func (a *attempt) check(ctx context.Context) (outcome, error) {
	runs, err := a.checkRuns(ctx, a.head())
	if err != nil || a.isAnswered(runs) {
		return notNeeded, err
	}
	a.runsSeen = len(runs)
	reason, err := a.reasonToSkip(ctx)
	if err != nil {
		return "", err
	}
	if reason != nil {
		return a.skip(ctx, runs, reason)
	}
	open, err := a.openCheck(ctx, runs)
	if err != nil {
		return "", err
	}
	if a.result, err = a.review(ctx); err != nil {
		return "", err
	}
	if err := a.complete(ctx, a.head(), open, a.reviewedRun()); err != nil {
		return "", err
	}
	for rule, count := range a.result.Findings {
		a.Metrics.Findings.WithLabelValues(rule).Add(float64(count))
	}
	a.Metrics.Latency.Observe(time.Since(a.job.Received).Seconds())
	return reviewed, nil
}

func (a *attempt) review(ctx context.Context) (_ isolate.Result, err error) {
	request := a.Request
	request.Ref, request.Head, request.Pace = a.repository.Ref(a.job.Number), a.head(), a.Pace
	request.Requested, request.SkipUnserved = a.job.IsRequest(), a.job.Attempt > patientAttempts
	request.Throttled = a.job.Throttles >= maxThrottles
	if request.Login, err = a.App.Login(ctx); err != nil {
		return isolate.Result{}, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go a.stopIfSuperseded(ctx, stop)
	a.log.Info("reviewing", "head", request.Head)
	result, err := a.Runner.Run(ctx, request, a.permit)
	if crash, ok := errors.AsType[*isolate.Crash](err); ok && a.isStored == nil && a.job.Lease.Progress.Strikes+1 >= maxStrikes {
		a.log.Warn("reviewing the C++ alone", "error", err, "output", crash.Output)
		request.WithoutTests = finding.Text(crash.Reason)
		result, err = a.Runner.Run(ctx, request, a.permit)
	}
	// A review that says how it ended has waited for its own writes.
	if result.Ended {
		a.isStored = nil
	}
	return result, err
}

func (a *attempt) stopIfSuperseded(ctx context.Context, stop context.CancelCauseFunc) {
	for pace.Sleep(ctx, a.Watch) == nil {
		if now, err := a.repository.Pull(ctx, a.job.Number); err == nil && a.isSupersededBy(now) {
			stop(isolate.ErrSuperseded)
		}
	}
}

func (a *attempt) isSupersededBy(now *github.PullRequest) bool {
	return isClosed(now) || now.GetHead().GetSHA() != a.head() || now.GetBase().GetRef() != a.pull.GetBase().GetRef() ||
		now.GetDraft() && !a.job.IsRequest()
}

// permit lets the review call GitHub. It may write only to a pull request that
// still stands as it was read, and only under the lease.
func (a *attempt) permit(ctx context.Context, write bool) (permit isolate.Permit, err error) {
	if write {
		if err := a.repository.AwaitTurn(ctx, a.Pace); err != nil {
			return permit, err
		}
		if now, err := a.repository.Pull(ctx, a.job.Number); err != nil {
			return permit, err
		} else if a.isSupersededBy(now) {
			return permit, isolate.ErrSuperseded
		}
		if permit.Deadline, err = a.job.Lease.PermitWrite(ctx); err != nil {
			return permit, err
		}
		a.isStored = func() bool { return false } // Only the review knows what it writes.
	}
	permit.Token, err = a.repository.Token(ctx)
	return permit, err
}
