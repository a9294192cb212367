package worker

import (
	"context"
	"errors"
	"time"

	"reviewbot/ghclient"
	"reviewbot/internal/github/app/queue"
)

// maxThrottles is how many secondary rate limits a job waits out, each twice as long as the
// last: about an hour in all. It then reviews once more without posting, for the check run's sake.
const maxThrottles = 6

// obeyLimit holds a job, and its installation, until a rate limit ends. GitHub
// asks for growing waits and then a stop if a secondary limit keeps coming back.
func (a *attempt) obeyLimit(ctx context.Context, met *ghclient.RateLimitError) (outcome, error) {
	const moment = 100 * time.Millisecond
	wait := max(time.Until(met.Resume), moment)
	// A call that was held back here has not met the limit again.
	throttled := met.Secondary && (a.repository == nil || !a.repository.IsHeld())
	if throttled {
		wait <<= a.job.Throttles
	}
	if a.repository != nil {
		a.repository.Hold(time.Now().Add(wait))
	}
	if throttled && a.job.Throttles >= maxThrottles {
		a.log.Error("gave up on a job", "error", met)
		return givenUp, queue.Drop(met)
	}
	a.log.Warn("waiting for GitHub's rate limit", "wait", wait.Round(time.Second).String())
	if throttled {
		if err := a.job.CountThrottle(ctx); err != nil {
			return failed, errors.Join(met, err)
		}
	}
	return limited, queue.Snooze(wait)
}
