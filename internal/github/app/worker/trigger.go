package worker

import (
	"context"
	"errors"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/github/app/queue"
	"reviewbot/internal/review"
)

// isWanted tells whether the repository's settings have the job's cause start a review.
func (a *attempt) isWanted(ctx context.Context) (bool, error) {
	if isClosed(a.pull) {
		return false, nil
	}
	if err := a.readSettings(ctx); err != nil {
		return false, err
	}
	switch a.job.Cause {
	case queue.Rerun:
		return true, nil // GitHub shows the button only to those with write access.
	case queue.Commented:
		return a.senderMayAsk(ctx)
	case queue.Labeled:
		if !strings.EqualFold(a.job.Label, a.settings.TriggerLabel) {
			return false, nil
		}
		return a.senderMayAsk(ctx)
	default:
		return a.settings.Trigger == config.Always, nil
	}
}

func (a *attempt) readSettings(ctx context.Context) (err error) {
	a.settings, err = review.Settings(change.New(nil, func(path string) ([]byte, error) {
		content, err := a.repository.File(ctx, a.pull.GetBase().GetRef(), path)
		if change.IsFault(err) {
			err = change.Interrupt(err)
		}
		return content, err
	}))
	if _, invalid := errors.AsType[*config.Error](err); invalid {
		return nil // The review reports it.
	}
	return err
}

// senderMayAsk does not trust the delivery's author_association, which hides private members.
func (a *attempt) senderMayAsk(ctx context.Context) (bool, error) {
	if strings.EqualFold(a.job.Sender, a.pull.GetUser().GetLogin()) {
		return true, nil
	}
	allowed, err := a.repository.CanWrite(ctx, a.job.Sender)
	if err == nil && !allowed {
		a.log.Info("ignored a request from someone who is not the author and has no write access", "sender", a.job.Sender)
	}
	return allowed, err
}
