package ghclient

import (
	"context"
	"errors"
	"net/http"

	"github.com/google/go-github/v62/github"

	"reviewbot/internal/discussion"
)

// Discussion returns the reviews of a pull request, to read and to add to.
func (c *Client) Discussion(ref Ref) discussion.Discussion { return pullDiscussion{c, ref} }

type pullDiscussion struct {
	*Client
	Ref
}

func (d pullDiscussion) Self(ctx context.Context) (string, error) {
	if d.login != "" {
		return d.login, nil
	}
	user, _, err := d.api.Users.Get(ctx, "")
	if hasStatus(err, http.StatusForbidden) {
		return d.installationLogin(ctx)
	}
	if err == nil && user.GetLogin() == "" {
		return "", errNotGitHub
	}
	return user.GetLogin(), plain(err)
}

func (d pullDiscussion) Head(ctx context.Context) (string, error) {
	pull, err := d.getPull(ctx, d.Ref)
	return pull.GetHead().GetSHA(), err
}

func (d pullDiscussion) Reviews(ctx context.Context) ([]discussion.Review, error) {
	listed, err := allPages(func(page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
		return d.api.PullRequests.ListReviews(ctx, d.Owner, d.Repo, d.Number, &page)
	})
	if err != nil {
		return nil, err
	}
	reviews := make([]discussion.Review, len(listed))
	for i, r := range listed {
		reviews[i] = discussion.Review{
			ID: r.GetID(), Author: r.GetUser().GetLogin(), Body: r.GetBody(), URL: r.GetHTMLURL(),
			Commit: r.GetCommitID(), Pending: r.GetState() == "PENDING",
		}
		if !reviews[i].Pending {
			continue
		}
		reviews[i].Comments, err = listComments(func(page github.ListOptions) ([]*github.PullRequestComment, *github.Response, error) {
			return d.api.PullRequests.ListReviewComments(ctx, d.Owner, d.Repo, d.Number, r.GetID(), &page)
		})
		if err != nil {
			return nil, err
		}
	}
	return reviews, nil
}

func (d pullDiscussion) Comments(ctx context.Context) ([]discussion.Comment, error) {
	return listComments(func(page github.ListOptions) ([]*github.PullRequestComment, *github.Response, error) {
		return d.api.PullRequests.ListComments(ctx, d.Owner, d.Repo, d.Number, &github.PullRequestListCommentsOptions{ListOptions: page})
	})
}

func listComments(list func(github.ListOptions) ([]*github.PullRequestComment, *github.Response, error)) ([]discussion.Comment, error) {
	listed, err := allPages(list)
	comments := make([]discussion.Comment, len(listed))
	for i, c := range listed {
		comments[i] = discussion.Comment{
			ID: c.GetID(), InReplyTo: c.GetInReplyTo(), Review: c.GetPullRequestReviewID(), Author: c.GetUser().GetLogin(),
			Path: c.GetPath(), Body: c.GetBody(), StartLine: c.GetStartLine(), Line: c.GetLine(),
		}
	}
	return comments, err
}

func (d pullDiscussion) Create(ctx context.Context, review discussion.Review) (string, error) {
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
	created, _, err := d.api.PullRequests.CreateReview(ctx, d.Owner, d.Repo, d.Number, request)
	if err == nil && created.GetID() == 0 {
		return "", errNotGitHub
	}
	return created.GetHTMLURL(), plain(err)
}

func (d pullDiscussion) Discard(ctx context.Context, review int64) error {
	_, _, err := d.api.PullRequests.DeletePendingReview(ctx, d.Owner, d.Repo, d.Number, review)
	return unlessGone(err)
}

func (d pullDiscussion) Edit(ctx context.Context, comment int64, body string) error {
	_, _, err := d.api.PullRequests.EditComment(ctx, d.Owner, d.Repo, comment, &github.PullRequestComment{Body: &body})
	return unlessGone(err)
}

// unlessGone forgives a write to what someone has just deleted.
func unlessGone(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return plain(err)
}
