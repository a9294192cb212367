package ghclient

import (
	"context"
	"errors"
	"net/http"

	"github.com/google/go-github/v62/github"
)

// Discussion is what has been said on one pull request. A write that fails may
// still have been carried out.
type Discussion struct {
	client *Client
	ref    Ref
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

// SomeApp stands for the login of an App that GitHub will not name.
const SomeApp = "[bot]"

// Discussion returns the reviews of a pull request, to read and to add to.
func (c *Client) Discussion(ref Ref) *Discussion { return &Discussion{c, ref} }

// Self returns the login that writes are made as, or SomeApp.
func (d *Discussion) Self(ctx context.Context) (string, error) {
	if d.client.login != "" {
		return d.client.login, nil
	}
	user, _, err := d.client.api.Users.Get(ctx, "")
	if hasStatus(err, http.StatusForbidden) {
		return d.client.installationLogin(ctx)
	}
	if err == nil && user.GetLogin() == "" {
		return "", errNotGitHub
	}
	return user.GetLogin(), plain(err)
}

// Head returns the pull request's newest commit.
func (d *Discussion) Head(ctx context.Context) (string, error) {
	pull, err := d.client.getPull(ctx, d.ref)
	return pull.GetHead().GetSHA(), err
}

// Reviews lists the submitted reviews and the caller's pending one, which alone has its Comments.
func (d *Discussion) Reviews(ctx context.Context) ([]Review, error) {
	listed, err := allPages(func(page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
		return d.client.api.PullRequests.ListReviews(ctx, d.ref.Owner, d.ref.Repo, d.ref.Number, &page)
	})
	if err != nil {
		return nil, err
	}
	reviews := make([]Review, len(listed))
	for i, r := range listed {
		reviews[i] = Review{
			ID: r.GetID(), Author: r.GetUser().GetLogin(), Body: r.GetBody(), URL: r.GetHTMLURL(),
			Commit: r.GetCommitID(), Pending: r.GetState() == "PENDING",
		}
		if !reviews[i].Pending {
			continue
		}
		reviews[i].Comments, err = listComments(func(page github.ListOptions) ([]*github.PullRequestComment, *github.Response, error) {
			return d.client.api.PullRequests.ListReviewComments(ctx, d.ref.Owner, d.ref.Repo, d.ref.Number, r.GetID(), &page)
		})
		if err != nil {
			return nil, err
		}
	}
	return reviews, nil
}

// Comments lists the inline comments.
func (d *Discussion) Comments(ctx context.Context) ([]Comment, error) {
	return listComments(func(page github.ListOptions) ([]*github.PullRequestComment, *github.Response, error) {
		return d.client.api.PullRequests.ListComments(ctx, d.ref.Owner, d.ref.Repo, d.ref.Number, &github.PullRequestListCommentsOptions{ListOptions: page})
	})
}

func listComments(list func(github.ListOptions) ([]*github.PullRequestComment, *github.Response, error)) ([]Comment, error) {
	listed, err := allPages(list)
	comments := make([]Comment, len(listed))
	for i, c := range listed {
		comments[i] = Comment{
			ID: c.GetID(), InReplyTo: c.GetInReplyTo(), Review: c.GetPullRequestReviewID(), Author: c.GetUser().GetLogin(),
			Path: c.GetPath(), Body: c.GetBody(), StartLine: c.GetStartLine(), Line: c.GetLine(),
		}
	}
	return comments, err
}

// Create posts a review with its comments in one call, and returns its URL.
func (d *Discussion) Create(ctx context.Context, review Review) (string, error) {
	const newSide = "RIGHT"
	request := &github.PullRequestReviewRequest{CommitID: &review.Commit, Body: &review.Body}
	if !review.Pending {
		request.Event = new("COMMENT")
	}
	for _, c := range review.Comments {
		comment := &github.DraftReviewComment{Path: &c.Path, Body: &c.Body, Line: &c.Line, Side: new(newSide)}
		if c.StartLine != 0 {
			comment.StartLine, comment.StartSide = &c.StartLine, new(newSide)
		}
		request.Comments = append(request.Comments, comment)
	}
	created, _, err := d.client.api.PullRequests.CreateReview(ctx, d.ref.Owner, d.ref.Repo, d.ref.Number, request)
	if err == nil && created.GetID() == 0 {
		return "", errNotGitHub
	}
	return created.GetHTMLURL(), plain(err)
}

// Discard deletes a pending review.
func (d *Discussion) Discard(ctx context.Context, review int64) error {
	_, _, err := d.client.api.PullRequests.DeletePendingReview(ctx, d.ref.Owner, d.ref.Repo, d.ref.Number, review)
	return unlessGone(err)
}

// Edit replaces an inline comment's text.
func (d *Discussion) Edit(ctx context.Context, comment int64, body string) error {
	_, _, err := d.client.api.PullRequests.EditComment(ctx, d.ref.Owner, d.ref.Repo, comment, &github.PullRequestComment{Body: &body})
	return unlessGone(err)
}

// Delete removes an inline comment.
func (d *Discussion) Delete(ctx context.Context, comment int64) error {
	_, err := d.client.api.PullRequests.DeleteComment(ctx, d.ref.Owner, d.ref.Repo, comment)
	return unlessGone(err)
}

// EditReview replaces a review's body.
func (d *Discussion) EditReview(ctx context.Context, review int64, body string) error {
	_, _, err := d.client.api.PullRequests.UpdateReview(ctx, d.ref.Owner, d.ref.Repo, d.ref.Number, review, body)
	return unlessGone(err)
}

// unlessGone forgives a write to what someone has just deleted.
func unlessGone(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return plain(err)
}
