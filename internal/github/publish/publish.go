// Package publish posts a report on its pull request, each finding once. It
// keeps no state: the writes are planned from the report and from the markers
// in what is already posted.
package publish

import (
	"context"
	"errors"
	"time"

	"reviewbot/ghclient"
	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/report"
)

// Reasons not to post.
var (
	ErrHeadMoved     = errors.New("the pull request was pushed to during the review; run it again")
	ErrDraftInTheWay = errors.New("you have a pending review of your own there, and GitHub allows only one; submit or delete it, then run again")
)

// Input is a finished review.
type Input struct {
	Report *report.Report
	Change *change.Change
	// Head is the commit that was reviewed.
	Head string
	Caps config.Caps
}

// Options say how to post.
type Options struct {
	// Draft leaves the review pending, and makes no public write.
	Draft bool
	// InlineOnly makes no review of findings that all belong in the summary.
	InlineOnly bool
	// Pace is the pause between writes.
	Pace time.Duration
}

// Result is what Post did. After an error, it tells only of the review.
type Result struct {
	// URL is that of the review, if there is one.
	URL string
	// DraftBody is the body of a draft, which submitting it in a browser may replace.
	DraftBody string
	// Inline and Folded count the review's findings, and Earlier those that were posted before.
	Inline, Folded, Earlier int
	// Fixed and Restored count the comments that were edited.
	Fixed, Restored int
	// Duplicates counts the comments that were posted twice, and are now there once.
	Duplicates int
	// Discarded is set if an outdated draft of reviewbot's was deleted.
	Discarded bool
}

// Post writes at most one review, and edits the comments whose findings have
// gone or come back. It may be run again after any failure. If two runs
// overlap, the copies that they post are removed.
func Post(ctx context.Context, d *ghclient.Discussion, in Input, options Options) (Result, error) {
	self, err := d.Self(ctx)
	if err != nil {
		return Result{}, err
	}
	r := &run{discussion: d, in: in, options: options, self: self, edited: map[int64]bool{}}
	if err := r.converge(ctx); err != nil {
		return r.result, err
	}
	for _, fixed := range r.edited {
		if fixed {
			r.result.Fixed++
		} else {
			r.result.Restored++
		}
	}
	err = r.removeDuplicates(ctx)
	return r.result, err
}
