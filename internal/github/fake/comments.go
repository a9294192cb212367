package fake

import (
	"net/http"
	"strconv"
	"unicode/utf8"
)

// Comment is an inline comment as the server keeps it.
type Comment struct {
	ID, InReplyTo      int64
	Author, Path, Body string
	// Line follows pushes, and is zero once the comment is outdated. StartLine is zero for a single line.
	StartLine, Line, OriginalLine int
	Resolved                      bool

	review *Review
}

func init() {
	route("GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", inPull(func(p *Pull, r *request) reply {
		return paged(r, p.submittedComments(), (*Comment).view)
	}))
	route("PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}", inRepo(editComment))
	route("DELETE /repos/{owner}/{repo}/pulls/comments/{comment_id}", inRepo(deleteComment))
}

// Comments returns the inline comments, oldest first, pending ones and replies too.
func (p *Pull) Comments() []Comment {
	defer p.lock()()
	return copies(p.comments)
}

// AddComment posts a person's comment: on its Path and Line, or InReplyTo another.
// It joins the author's pending review, if there is one.
func (p *Pull) AddComment(c Comment) {
	defer p.lock()()
	if parent := p.comment(c.InReplyTo); parent != nil {
		c.Path, c.Line = parent.Path, parent.Line
	}
	review := p.draftOf(c.Author)
	if review == nil {
		review = p.addReview(c.Author, "", p.head.sha, false)
	}
	p.addComment(review, c)
}

// EditComment changes a comment as a person does, such as by resolving its thread.
func (p *Pull) EditComment(id int64, edit func(*Comment)) {
	defer p.lock()()
	edit(p.comment(id))
}

// DeleteComment removes a comment.
func (p *Pull) DeleteComment(id int64) {
	defer p.lock()()
	p.comments = filter(p.comments, func(c *Comment) bool { return c.ID != id })
}

func (p *Pull) comment(id int64) *Comment {
	return find(p.comments, func(c *Comment) bool { return c.ID == id })
}

func (p *Pull) addComment(review *Review, c Comment) *Comment {
	c.ID, c.Author, c.OriginalLine, c.review = p.server.nextID(), review.Author, c.Line, review
	p.comments = append(p.comments, &c)
	return &c
}

func (p *Pull) submittedComments() []*Comment {
	return filter(p.comments, func(c *Comment) bool { return !c.review.Pending })
}

// editComment lets anyone edit any comment, as GitHub lets a maintainer.
func editComment(repo *repo, r *request) reply {
	var wanted struct{ Body string }
	if err := r.decode(&wanted); err != nil {
		return failure(http.StatusBadRequest, err.Error())
	}
	if utf8.RuneCountInString(wanted.Body) > maxBody {
		return unprocessable(bodyTooLong)
	}
	_, c := repo.commentNamedBy(r)
	if c == nil {
		return notFound()
	}
	c.Body = wanted.Body
	return success(c.view())
}

func deleteComment(repo *repo, r *request) reply {
	p, c := repo.commentNamedBy(r)
	if c == nil {
		return notFound()
	}
	p.comments = filter(p.comments, func(other *Comment) bool { return other != c })
	return reply{status: http.StatusNoContent}
}

func (r *repo) commentNamedBy(call *request) (*Pull, *Comment) {
	id, _ := strconv.ParseInt(call.PathValue("comment_id"), 10, 64)
	for _, p := range r.pulls {
		if c := p.comment(id); c != nil {
			return p, c
		}
	}
	return nil, nil
}

func (c *Comment) view() object {
	view := object{
		"id": c.ID, "pull_request_review_id": c.review.ID, "user": userView(c.Author), "body": c.Body,
		"path": c.Path, "side": "RIGHT", "line": orNull(c.Line), "start_line": orNull(c.StartLine),
		"original_line": c.OriginalLine, "original_commit_id": c.review.CommitID,
	}
	if c.InReplyTo != 0 {
		view["in_reply_to_id"] = c.InReplyTo
	}
	return view
}
