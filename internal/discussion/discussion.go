// Package discussion describes the reviews and inline comments of a pull
// request, for the code that decides what to post and the code that posts it.
package discussion

import (
	"context"
	"errors"
)

// ErrRejected means that GitHub found a request invalid, such as for a comment's place.
var ErrRejected = errors.New("GitHub refused the request")

// SomeApp stands for the login of an App that GitHub will not name.
const SomeApp = "[bot]"

// Discussion is what has been said on one pull request. A write that fails may
// still have been carried out.
type Discussion interface {
	// Self returns the login that writes are made as, or SomeApp.
	Self(ctx context.Context) (string, error)
	// Head returns the pull request's newest commit.
	Head(ctx context.Context) (string, error)
	// Reviews lists the submitted reviews and the caller's pending one, which alone has its Comments.
	Reviews(ctx context.Context) ([]Review, error)
	// Comments lists the inline comments.
	Comments(ctx context.Context) ([]Comment, error)
	// Resolved tells, by the ID of its first comment, whether a thread is known to be resolved.
	Resolved(ctx context.Context) (map[int64]bool, error)

	// Create posts a review with its comments in one call, and returns its URL.
	Create(ctx context.Context, review Review) (string, error)
	// Discard deletes a pending review.
	Discard(ctx context.Context, review int64) error
	// Edit replaces an inline comment's text.
	Edit(ctx context.Context, comment int64, body string) error
}

// Review is a body and inline comments on one commit.
type Review struct {
	ID                        int64
	Author, Body, URL, Commit string
	// Pending marks a draft, which only its author sees.
	Pending  bool
	Comments []Comment
}

// Comment is an inline comment.
type Comment struct {
	ID, InReplyTo, Review int64
	Author, Path, Body    string
	// Line is the last line, or zero if the comment is outdated. StartLine is zero for a single line.
	StartLine, Line int
}
