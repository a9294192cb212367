package worker

import (
	"context"
	"errors"
	"slices"

	"reviewbot/ghclient"
	"reviewbot/internal/github/app/githubapp"
	"reviewbot/internal/github/app/queue"
)

// checkRuns returns the pull request's check runs on a commit, oldest first.
func (a *attempt) checkRuns(ctx context.Context, head string) ([]githubapp.CheckRun, error) {
	runs, err := a.repository.CheckRuns(ctx, head)
	return slices.DeleteFunc(runs, func(run githubapp.CheckRun) bool { return run.Number != a.job.Number }), err
}

func unfinished(runs []githubapp.CheckRun) []githubapp.CheckRun {
	return slices.DeleteFunc(slices.Clone(runs), func(run githubapp.CheckRun) bool { return run.Conclusion != "" })
}

// latestCompleted returns the zero run if there is none.
func latestCompleted(runs []githubapp.CheckRun) githubapp.CheckRun {
	for _, run := range slices.Backward(runs) {
		if run.Conclusion != "" {
			return run
		}
	}
	return githubapp.CheckRun{}
}

// isAnswered tells whether a check run already holds what the job would find.
// A request gets a review of its own, but only one.
func (a *attempt) isAnswered(runs []githubapp.CheckRun) bool {
	if !a.job.IsRequest() {
		return a.verdictMark().isIn(latestCompleted(runs))
	}
	return slices.ContainsFunc(runs, func(run githubapp.CheckRun) bool {
		return run.Conclusion != "" && a.verdictMark().isIn(run) && a.deliveryMark().isIn(run)
	})
}

func (a *attempt) skip(ctx context.Context, runs []githubapp.CheckRun, reason *skipReason) (outcome, error) {
	open := unfinished(runs)
	if len(open) == 0 {
		if skipMark(reason).isIn(latestCompleted(runs)) {
			return notNeeded, nil
		}
		open = []githubapp.CheckRun{{}} // It is created as completed.
	}
	return skipped, a.complete(ctx, a.head(), open, skippedRun(reason))
}

// openCheck returns the runs to complete. It takes over one that an earlier attempt
// left, even one that seemed not to be created; it records the commit first, so
// that a later attempt finds the run though the head has moved.
func (a *attempt) openCheck(ctx context.Context, runs []githubapp.CheckRun) ([]githubapp.CheckRun, error) {
	if err := a.job.Lease.Save(ctx, queue.Progress{OpenHead: a.head(), Strikes: a.job.Lease.Progress.Strikes}); err != nil {
		return nil, err
	}
	if open := unfinished(runs); len(open) > 0 {
		return open, nil
	}
	id, err := a.put(ctx, a.head(), a.startedRun())
	return []githubapp.CheckRun{{ID: id}}, err
}

// complete gives the runs their final content, which leaves nothing unfinished.
func (a *attempt) complete(ctx context.Context, head string, open []githubapp.CheckRun, content githubapp.CheckRun) error {
	for _, run := range open {
		content.ID = run.ID
		if _, err := a.put(ctx, head, content); err != nil {
			return err
		}
	}
	return a.job.Lease.Save(ctx, queue.Progress{})
}

func (a *attempt) put(ctx context.Context, head string, run githubapp.CheckRun) (int64, error) {
	if err := a.repository.AwaitTurn(ctx, a.Pace); err != nil {
		return 0, err
	}
	deadline, err := a.job.Lease.PermitWrite(ctx)
	if err != nil {
		return 0, err
	}
	leased, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	run.Number = a.job.Number
	id, err := a.repository.PutCheckRun(leased, head, run)
	// An update can be made twice, but a second run would leave the first open for good.
	if run.ID == 0 && (errors.Is(err, ghclient.ErrUnavailable) || errors.Is(err, context.DeadlineExceeded)) {
		a.isStored = func() bool {
			runs, err := a.checkRuns(ctx, head)
			return err == nil && len(runs) > a.runsSeen
		}
	}
	return id, err
}

// openChecks returns what this or an earlier attempt left unfinished.
func (a *attempt) openChecks(ctx context.Context) ([]githubapp.CheckRun, error) {
	head := a.job.Lease.Progress.OpenHead
	if head == "" || a.repository == nil {
		return nil, nil
	}
	runs, err := a.checkRuns(ctx, head)
	return unfinished(runs), err
}

func (a *attempt) completeOpenChecks(ctx context.Context, content githubapp.CheckRun) error {
	open, err := a.openChecks(ctx)
	if err != nil {
		return err
	}
	return a.complete(ctx, a.job.Lease.Progress.OpenHead, open, content)
}

func (a *attempt) closeOutdatedCheck(ctx context.Context) error {
	switch open := a.job.Lease.Progress.OpenHead; {
	case open == "":
		return nil
	case isClosed(a.pull):
		return a.completeOpenChecks(ctx, stoppedRun("the pull request was closed"))
	case open != a.head():
		return a.completeOpenChecks(ctx, stoppedRun("superseded by a newer push"))
	}
	return nil
}

// closeOwnCheck completes the run of a job that has turned out not to be needed
// after all. Another job's run is left for that job.
func (a *attempt) closeOwnCheck(ctx context.Context) error {
	if a.job.Lease.Progress == (queue.Progress{}) {
		return nil
	}
	open, err := a.openChecks(ctx)
	if err != nil || len(open) > 0 && !slices.ContainsFunc(open, a.deliveryMark().isIn) {
		return err
	}
	return a.complete(ctx, a.job.Lease.Progress.OpenHead, open, stoppedRun("no longer asked for"))
}
