package fake

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"
)

const (
	maxBody     = 65536
	bodyTooLong = "Body is too long (maximum is 65536 characters)"
)

// Review is a review as the server keeps it.
type Review struct {
	ID                     int64
	Author, Body, CommitID string
	Pending                bool
}

func init() {
	const reviews = "/repos/{owner}/{repo}/pulls/{pull_number}/reviews"
	route("GET "+reviews, inPull((*Pull).listReviews))
	route("POST "+reviews, inPull((*Pull).createReview))
	route("PUT "+reviews+"/{review_id}", inReview((*Pull).editReview))
	route("DELETE "+reviews+"/{review_id}", inReview((*Pull).deleteReview))
	route("GET "+reviews+"/{review_id}/comments", inReview((*Pull).listCommentsOfReview))
}

// Reviews returns the reviews, oldest first, pending ones too.
func (p *Pull) Reviews() []Review {
	defer p.lock()()
	return copies(p.reviews)
}

// StartDraft leaves a pending review, as a person does in the browser.
func (p *Pull) StartDraft(author, body string) {
	defer p.lock()()
	p.addReview(author, body, p.head.sha, true)
}

// SubmitDraft submits someone's pending review.
func (p *Pull) SubmitDraft(author string) {
	defer p.lock()()
	p.draftOf(author).Pending = false
}

// SubmitDraftWithBody submits someone's pending review as a browser may: with the text of its own box as the body.
func (p *Pull) SubmitDraftWithBody(author, body string) {
	defer p.lock()()
	draft := p.draftOf(author)
	draft.Body, draft.Pending = body, false
}

func (p *Pull) addReview(author, body, commitID string, pending bool) *Review {
	review := &Review{p.server.nextID(), author, body, commitID, pending}
	p.reviews = append(p.reviews, review)
	return review
}

func (p *Pull) draftOf(author string) *Review {
	return find(p.reviews, func(r *Review) bool { return r.Pending && r.Author == author })
}

func (r *Review) visibleTo(u user) bool { return !r.Pending || r.Author == u.login }

func inReview(h func(*Pull, *Review, *request) reply) handler {
	return inPull(func(p *Pull, r *request) reply {
		review := find(p.reviews, func(review *Review) bool { return fmt.Sprint(review.ID) == r.PathValue("review_id") })
		if review == nil || !review.visibleTo(r.user) {
			return notFound()
		}
		return h(p, review, r)
	})
}

func (p *Pull) listReviews(r *request) reply {
	return paged(r, filter(p.reviews, func(review *Review) bool { return review.visibleTo(r.user) }), p.reviewView)
}

func (p *Pull) createReview(r *request) reply {
	var wanted struct {
		CommitID    string `json:"commit_id"`
		Body, Event string
		Comments    []draftComment
	}
	if err := r.decode(&wanted); err != nil {
		return unprocessable(err.Error())
	}
	sha := cmp.Or(wanted.CommitID, p.head.sha)
	files, known := p.files[sha]
	switch {
	case !known:
		return unprocessable("The commitOID is not part of the pull request")
	case p.draftOf(r.user.login) != nil:
		return unprocessable("User can only have one pending review per pull request")
	case wanted.Event != "" && wanted.Body == "":
		return unprocessable("Body is required")
	case utf8.RuneCountInString(wanted.Body) > maxBody:
		return unprocessable(bodyTooLong)
	}
	for _, c := range wanted.Comments {
		if cause := c.objection(files); cause != "" {
			return unprocessable(cause)
		}
	}
	review := p.addReview(r.user.login, wanted.Body, sha, wanted.Event == "")
	for _, c := range wanted.Comments {
		comment := p.addComment(review, Comment{Path: c.Path, Body: c.Body, StartLine: c.StartLine, Line: c.Line})
		comment.follow(p.repo.commits[sha], p.head)
	}
	return success(p.reviewView(review))
}

func (p *Pull) editReview(review *Review, r *request) reply {
	var wanted struct{ Body string }
	if err := r.decode(&wanted); err != nil {
		return unprocessable(err.Error())
	}
	review.Body = wanted.Body
	return success(p.reviewView(review))
}

func (p *Pull) deleteReview(review *Review, _ *request) reply {
	if !review.Pending {
		return unprocessable("Can not delete a non-pending pull request review")
	}
	p.reviews = filter(p.reviews, func(r *Review) bool { return r != review })
	p.comments = filter(p.comments, func(c *Comment) bool { return c.review != review })
	return success(p.reviewView(review))
}

func (p *Pull) listCommentsOfReview(review *Review, r *request) reply {
	return paged(r, filter(p.comments, func(c *Comment) bool { return c.review == review }), func(c *Comment) object {
		view := c.view()
		for _, field := range []string{"line", "original_line", "start_line", "side"} {
			delete(view, field)
		}
		return view
	})
}

func (p *Pull) reviewView(r *Review) object {
	state := "COMMENTED"
	if r.Pending {
		state = "PENDING"
	}
	return object{
		"id": r.ID, "user": userView(r.Author), "body": r.Body, "state": state, "commit_id": r.CommitID,
		"html_url": fmt.Sprintf("%s#pullrequestreview-%d", p.url(), r.ID),
	}
}

func find[T any](items []*T, wanted func(*T) bool) *T {
	if i := slices.IndexFunc(items, wanted); i >= 0 {
		return items[i]
	}
	return nil
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func copies[T any](items []*T) []T {
	var values []T
	for _, item := range items {
		values = append(values, *item)
	}
	return values
}
