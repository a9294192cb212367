package publish

import (
	"strings"

	"reviewbot/ghclient"
)

// posted is what the account that is posting has already said on a pull request.
type posted struct {
	// fingerprints names every finding ever submitted, even if its comment was deleted.
	fingerprints map[string]bool
	// regressions names the facts of the digest that a review has stated.
	regressions map[string]bool
	threads     []*thread
	// copies holds the IDs of the comments that only repeat a thread.
	copies  []int64
	reviews []ghclient.Review
	draft   *ghclient.Review
}

// thread is one of reviewbot's inline comments.
type thread struct {
	markedComment
	id     int64
	author string
	// line is zero if the comment is outdated.
	line int
	// settled is set once someone has answered or resolved it.
	answered, settled bool
}

func newPosted(self string, reviews []ghclient.Review, comments []ghclient.Comment) *posted {
	isOwn := func(author string) bool {
		return strings.EqualFold(author, self) || self == ghclient.SomeApp && isApp(author)
	}
	p := &posted{fingerprints: map[string]bool{}, regressions: map[string]bool{}}
	for _, review := range reviews {
		marked, ok := parseReview(review.Body)
		switch {
		case !isOwn(review.Author):
		case review.Pending:
			p.draft = &review
		case ok:
			p.reviews = append(p.reviews, review)
			addAll(p.fingerprints, marked.fingerprints)
			addAll(p.regressions, marked.regressions)
		}
	}
	answered := map[int64]bool{}
	for _, c := range comments {
		answered[c.InReplyTo] = true
	}
	for _, c := range comments {
		marked, ok := parseComment(c.Body)
		if ok && isOwn(c.Author) && c.InReplyTo == 0 && (p.draft == nil || c.Review != p.draft.ID) {
			addAll(p.fingerprints, append(splitList(marked.siblings), marked.fingerprint))
			p.threads = append(p.threads, &thread{
				markedComment: marked, id: c.ID, author: c.Author, line: c.Line, answered: answered[c.ID], settled: answered[c.ID],
			})
		}
	}
	p.separateCopies()
	return p
}

func isApp(login string) bool { return strings.HasSuffix(login, "[bot]") }

func addAll(set map[string]bool, members []string) {
	for _, member := range members {
		set[member] = true
	}
}

func (p *posted) settle(resolved map[int64]bool) {
	for _, t := range p.threads {
		t.settled = t.settled || resolved[t.id]
	}
}

// draftIsUntouched tells whether the pending review holds what reviewbot wrote, and nothing else.
func (p *posted) draftIsUntouched() bool {
	if p.draft == nil {
		return false
	}
	marked, ok := parseReview(p.draft.Body)
	return ok && marked.digest == digestOf(marked.text, p.draft.Comments)
}

// find returns the review that an attempt to create one has left, or nil.
func (p *posted) find(wanted *ghclient.Review) *ghclient.Review {
	candidates := p.reviews
	if wanted.Pending {
		candidates = nil
		if p.draftIsUntouched() {
			candidates = []ghclient.Review{*p.draft}
		}
	}
	want, _ := parseReview(wanted.Body)
	for _, review := range candidates {
		if got, _ := parseReview(review.Body); got.digest == want.digest && review.Commit == wanted.Commit {
			return &review
		}
	}
	return nil
}
