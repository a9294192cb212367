package publish

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"reviewbot/ghclient"
	"reviewbot/internal/finding"
	"reviewbot/internal/github/pace"
)

// GitHub has no way to make a write happen once. A review that is stored late, or
// two runs at once, can post a finding twice; every run then removes the later copy.
// All runs agree on which that is, so they never remove both.

// separateCopies takes out of the threads each copy that holds nobody's work.
func (p *posted) separateCopies() {
	type key struct{ author, fingerprint string }
	kept := map[key]*thread{}
	for _, t := range p.threads {
		k := key{t.author, t.fingerprint}
		if first := kept[k]; first == nil || t.answered && !first.answered {
			kept[k] = t
		}
	}
	p.threads = slices.DeleteFunc(p.threads, func(t *thread) bool {
		original := kept[key{t.author, t.fingerprint}]
		// A person who posts with their own token may have added to the copy.
		isUnedited := isApp(t.author) || strings.Contains(finding.Squash(original.text), finding.Squash(t.text))
		isCopy := t != original && !t.answered && isUnedited
		if isCopy {
			p.copies = append(p.copies, t.id)
		}
		return isCopy
	})
}

// removeDuplicates deletes copied comments, and empties copied reviews, which GitHub cannot delete.
func (r *run) removeDuplicates(ctx context.Context) error {
	if r.options.Draft {
		return nil
	}
	if r.sends > 0 && !r.lookAgain(ctx) {
		return nil // The review is posted, and the next run looks for copies.
	}
	for _, id := range r.posted.copies {
		if err := r.write(ctx, func() error { return r.discussion.Delete(ctx, id) }); err != nil {
			return fmt.Errorf("deleting a comment that was posted twice: %w", err)
		}
		r.result.Duplicates++
	}
	for i, review := range r.posted.reviews {
		first := slices.IndexFunc(r.posted.reviews, func(other ghclient.Review) bool { return other.Author == review.Author && other.Body == review.Body })
		marked, _ := parseReview(review.Body)
		if first == i || marked.text == postedTwice {
			continue
		}
		marked.text = postedTwice
		if err := r.write(ctx, func() error { return r.discussion.EditReview(ctx, review.ID, marked.body()) }); err != nil {
			return fmt.Errorf("emptying a review that was posted twice: %w", err)
		}
	}
	return nil
}

const postedTwice = "**reviewbot** posted this review twice. The first one has its content."

// gapsToStraggle, in pauses between writes, is the ten seconds for which GitHub works on a call.
const gapsToStraggle = 10

// lookAgain lists the discussion after a review was sent, and tells whether that worked.
func (r *run) lookAgain(ctx context.Context) bool {
	// The call that was given up may yet be carried out, beside the one that worked.
	if r.sends > 1 && r.inDoubt && pace.Sleep(ctx, gapsToStraggle*r.options.Pace) != nil {
		return false
	}
	reviews, err := r.discussion.Reviews(ctx)
	if err != nil {
		return false
	}
	// Comments come with a review, so if the one just sent is the only new one, there are no new copies.
	if !r.inDoubt && len(newPosted(r.self, reviews, nil).reviews) <= len(r.posted.reviews)+1 {
		return true
	}
	return r.look(ctx) == nil
}
