package webhook

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/go-github/v62/github"

	"reviewbot/internal/github/app/githubapp"
	"reviewbot/internal/github/pace"
)

// listingDelay allows for deliveries that GitHub lists some time after it made them.
const listingDelay = 10 * time.Minute

// CatchUp stores the deliveries that failed, at once and then at every interval
// until ctx ends. GitHub never repeats one by itself.
func (r *Receiver) CatchUp(ctx context.Context, app *githubapp.App, interval time.Duration) {
	var recovered map[string]bool
	for failures := 0; ; {
		var err error
		wait := interval
		if recovered, err = r.catchUpOnce(ctx, app, recovered); err == nil {
			failures = 0
		} else if ctx.Err() == nil {
			r.Log.Warn("cannot catch up on failed deliveries", "error", err)
			wait = max(min(time.Second<<min(failures, 12), interval), githubapp.RateLimitWait(err))
			failures++
		}
		if pace.Sleep(ctx, wait) != nil {
			return
		}
	}
}

// catchUpOnce returns the failed deliveries that are now stored, so that the next
// pass need not fetch them again. It fetches payloads rather than ask for a
// redelivery, which would fail again while the webhook's address is unreachable.
func (r *Receiver) catchUpOnce(ctx context.Context, app *githubapp.App, known map[string]bool) (map[string]bool, error) {
	since, err := r.Queue.CaughtUp(ctx)
	if err != nil {
		return known, err
	}
	attempts, err := app.Deliveries(ctx, since.Add(-listingDelay))
	if err != nil || len(attempts) == 0 {
		return known, err
	}
	recovered := map[string]bool{}
	var failure error
	for _, attempt := range lost(attempts) {
		if !known[attempt.GetGUID()] {
			if githubapp.RateLimitWait(failure) > 0 {
				continue
			}
			if err := r.recover(ctx, app, attempt); err != nil {
				failure = err
				continue
			}
		}
		recovered[attempt.GetGUID()] = true
	}
	if failure != nil {
		return recovered, failure
	}
	return recovered, r.Queue.SetCaughtUp(ctx, attempts[0].GetDeliveredAt().Time)
}

// lost returns, oldest first, an attempt at each delivery that matters and never succeeded.
func lost(attempts []*github.HookDelivery) []*github.HookDelivery {
	settled := map[string]bool{}
	for _, attempt := range attempts {
		if attempt.GetStatusCode()/100 == 2 {
			settled[attempt.GetGUID()] = true
		}
	}
	var failed []*github.HookDelivery
	for _, attempt := range slices.Backward(attempts) {
		if !settled[attempt.GetGUID()] && slices.Contains(actions[attempt.GetEvent()], attempt.GetAction()) {
			settled[attempt.GetGUID()] = true
			failed = append(failed, attempt)
		}
	}
	return failed
}

func (r *Receiver) recover(ctx context.Context, app *githubapp.App, attempt *github.HookDelivery) error {
	body, err := app.Payload(ctx, attempt.GetID())
	if err == nil {
		_, err = r.accept(ctx, attempt.GetGUID(), attempt.GetEvent(), body)
	}
	if errors.Is(err, errMalformed) || githubapp.IsRefusal(err) {
		r.Log.Warn("cannot recover a delivery", "delivery", attempt.GetGUID(), "error", err)
		return nil
	}
	return err
}
