package publish

import (
	"context"
	"errors"
	"fmt"
	"time"

	"reviewbot/ghclient"
	"reviewbot/internal/github/pace"
)

const maxAttempts = 3

// run is one call of Post.
type run struct {
	discussion *ghclient.Discussion
	in         Input
	options    Options
	self       string

	// posted is what the last look saw.
	posted    *posted
	result    Result
	lastWrite time.Time
	// sent is the last plan whose review was sent, and reviewed is set once that is known to exist.
	sent     plan
	reviewed bool
	// sends counts the reviews sent, and inDoubt is set if GitHub did not say what became of one.
	sends   int
	inDoubt bool
	// edited tells, for each comment that an edit was sent for, whether it says fixed.
	edited map[int64]bool
	// foldAll is set once GitHub has refused a review, which never says for which anchor.
	foldAll bool
}

// converge plans and writes until a plan has been carried out in full.
func (r *run) converge(ctx context.Context) error {
	var failure error
	for attempt := 1; ; attempt++ {
		// A failed write may have worked, so nothing is repeated without a fresh look.
		next, err := r.nextPlan(ctx)
		switch {
		case err != nil:
			return err
		case next.blocked:
			return ErrDraftInTheWay
		case next.discard == 0 && next.review == nil && len(next.edits) == 0:
			return nil
		case attempt > maxAttempts:
			return failure
		}
		sends := r.sends
		if failure = r.carryOut(ctx, next); !mayPass(failure) {
			return failure
		}
		if r.sends > sends && !r.reviewed && errors.Is(failure, ghclient.ErrUnavailable) {
			err = r.awaitReview(ctx)
		} else {
			err = pace.Sleep(ctx, 2*time.Duration(attempt)*r.options.Pace)
		}
		if err != nil {
			return err
		}
	}
}

// awaitReview gives GitHub the time to store a review that it has given up answering for.
func (r *run) awaitReview(ctx context.Context) error {
	r.inDoubt = true
	return pace.AwaitWrite(ctx, r.options.Pace, func() bool {
		// A look that fails proves nothing, and the next plan needs one that works.
		reviews, err := r.discussion.Reviews(ctx)
		return err == nil && newPosted(r.self, reviews, nil).find(r.sent.review) != nil
	})
}

// mayPass includes a rate limit: the next call waits it out, or fails at once.
func mayPass(err error) bool {
	_, limited := errors.AsType[*ghclient.RateLimitError](err)
	return limited || errors.Is(err, ghclient.ErrUnavailable) || errors.Is(err, ghclient.ErrRejected)
}

func (r *run) look(ctx context.Context) error {
	reviews, err := r.discussion.Reviews(ctx)
	if err != nil {
		return err
	}
	comments, err := r.discussion.Comments(ctx)
	if err != nil {
		return err
	}
	r.posted = newPosted(r.self, reviews, comments)
	return nil
}

func (r *run) nextPlan(ctx context.Context) (plan, error) {
	if err := r.look(ctx); err != nil {
		return plan{}, err
	}
	p := r.posted
	next := makePlan(r.in, r.options, p, r.foldAll)
	// Which threads are resolved costs a call, and can only take writes away.
	if len(p.threads) > 0 && (next.review != nil || len(next.edits) > 0) {
		resolved, err := r.discussion.Resolved(ctx)
		if err != nil {
			return plan{}, err
		}
		p.settle(resolved)
		next = makePlan(r.in, r.options, p, r.foldAll)
	}

	for _, wanted := range []plan{r.sent, next} {
		if !r.reviewed && wanted.review != nil && p.find(wanted.review) != nil {
			r.noteReview(wanted, p.find(wanted.review).URL)
		}
	}
	if r.reviewed {
		return plan{edits: next.edits}, nil
	}
	r.result.Earlier = next.counts.Earlier
	return next, nil
}

func (r *run) noteReview(p plan, url string) {
	r.reviewed = true
	r.result.URL, r.result.Inline, r.result.Folded, r.result.Earlier = url, p.counts.Inline, p.counts.Folded, p.counts.Earlier
	if p.review.Pending {
		r.result.DraftBody = p.review.Body
	}
}

func (r *run) carryOut(ctx context.Context, p plan) error {
	head, err := r.discussion.Head(ctx)
	if err != nil {
		return err
	}
	if head != r.in.Head {
		return ErrHeadMoved
	}
	if p.discard != 0 {
		if err := r.write(ctx, func() error { return r.discussion.Discard(ctx, p.discard) }); err != nil {
			return fmt.Errorf("deleting the outdated draft: %w", err)
		}
		r.result.Discarded = true
	}
	if p.review != nil {
		if err := r.write(ctx, func() error { return r.create(ctx, p) }); err != nil {
			return err
		}
	}
	for _, e := range p.edits {
		r.edited[e.comment] = e.fixed
		if err := r.write(ctx, func() error { return r.discussion.Edit(ctx, e.comment, e.body()) }); err != nil {
			return fmt.Errorf("editing a comment: %w", err)
		}
	}
	return nil
}

func (r *run) create(ctx context.Context, p plan) error {
	r.sent = p
	r.sends++
	url, err := r.discussion.Create(ctx, *p.review)
	if err == nil {
		r.noteReview(p, url)
	}
	r.foldAll = r.foldAll || errors.Is(err, ghclient.ErrRejected)
	return err
}

func (r *run) write(ctx context.Context, call func() error) error {
	if err := pace.Sleep(ctx, time.Until(r.lastWrite.Add(r.options.Pace))); err != nil {
		return err
	}
	defer func() { r.lastWrite = time.Now() }()
	return call()
}
