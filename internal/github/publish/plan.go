package publish

import (
	"fmt"
	"slices"
	"strings"

	"reviewbot/ghclient"
	"reviewbot/internal/finding"
	"reviewbot/internal/render"
)

// plan is the writes that bring a pull request up to date with a report.
type plan struct {
	// discard is the ID of a draft of reviewbot's own that is out of date, or zero.
	discard int64
	// review is nil if there is nothing new to say.
	review *ghclient.Review
	edits  []edit
	// blocked is set if the review cannot be posted past a person's draft.
	blocked bool
	// counts is the result if the review is posted, without the edits.
	counts Result
}

type edit struct {
	comment int64
	markedComment
}

// makePlan does no I/O. With foldAll, it trusts no anchor.
func makePlan(in Input, options Options, p *posted, foldAll bool) plan {
	m := match(in, p)
	out := plan{counts: Result{Earlier: len(in.Report.Findings) - len(m.fresh)}}
	// An edit is public at once, and a draft is asked for so that nothing is.
	if !options.Draft {
		out.edits = planEdits(in, p, m)
	}
	caps := in.Caps
	caps.Inline = min(caps.Inline, openReviews*caps.Inline-len(m.current))
	if foldAll {
		caps.Inline = 0
	}
	hasFinding := slices.ContainsFunc(m.fresh, func(f finding.Finding) bool { return f.Inline || !options.InlineOnly })
	hasRegression := slices.ContainsFunc(regressions(in.Report.Digest), func(hash string) bool { return !p.regressions[hash] })
	if hasFinding || hasRegression {
		out.review, out.counts.Folded = compose(in, m.fresh, caps, options.Draft)
		out.counts.Inline = len(out.review.Comments)
	}
	if p.draftIsUntouched() {
		out.discard = p.draft.ID
	} else {
		out.blocked = p.draft != nil && out.review != nil
	}
	return out
}

// openReviews caps a pull request's unfixed inline comments, in reviews' worth,
// so that many pushes do not bury the page.
const openReviews = 3

func planEdits(in Input, p *posted, m matching) []edit {
	// A copy that could not be deleted stands or falls with its original.
	stands := map[string]bool{}
	for t := range m.current {
		stands[t.fingerprint] = true
	}
	var edits []edit
	for _, t := range p.threads {
		f, isCurrent := m.current[t]
		e := edit{t.id, t.markedComment}
		switch {
		case isCurrent && t.fixed && !t.settled:
			e.fixed, e.text = false, restoredText(t.text, f)
		case !stands[t.fingerprint] && !t.fixed && isGone(in, t.markedComment):
			e.fixed, e.text = true, fixedText(t.text, in.Head)
		default:
			continue
		}
		edits = append(edits, e)
	}
	return edits
}

const (
	foldStart = "\n\n<details><summary>The original comment</summary>\n\n"
	foldEnd   = "\n\n</details>"
)

func fixedText(original, head string) string {
	text := fmt.Sprintf("**Fixed:** no longer found in %.12s.", head)
	if len(original) > maxText {
		return text
	}
	return text + foldStart + original + foldEnd
}

// restoredText prefers the original words, which a draft's owner may have edited.
func restoredText(fixed string, f finding.Finding) string {
	if _, original, ok := strings.Cut(fixed, foldStart); ok && strings.HasSuffix(original, foldEnd) {
		return strings.TrimSuffix(original, foldEnd)
	}
	// The comment's lines need not be the finding's.
	f.Suggestion, f.Evidence = nil, nil
	return render.Comment(f)
}
