package publish

import (
	"fmt"
	"strings"

	"reviewbot/ghclient"
	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/render"
)

const (
	// GitHub takes 65,536 characters. A comment's text leaves room for its marker
	// and for the words that later call it fixed.
	maxBody = 65_000
	maxText = 50_000
	// maxFindings keeps a review's marker within 34 KB. The rest wait for the next run.
	maxFindings = 2000
	// maxListed bounds each other list in a marker.
	maxListed = 300
)

// compose writes the review of some findings and of the digest, and counts the entries folded into its body.
func compose(in Input, findings []finding.Finding, caps config.Caps, draft bool) (*ghclient.Review, int) {
	earlier := len(in.Report.Findings) - len(findings)
	findings = finding.WorstFirst(findings)[:min(len(findings), maxFindings)]
	marked := markedReview{regressions: regressions(in.Report.Digest)}
	for _, f := range findings {
		marked.fingerprints = append(marked.fingerprints, f.Fingerprint)
	}
	inline, folded := place(in, findings, caps)
	review := &ghclient.Review{Commit: in.Head, Pending: draft}
	for _, c := range inline {
		if draft {
			c.marked.siblings = siblingsOf(inline)
		}
		c.Body = c.marked.body()
		review.Comments = append(review.Comments, c.Comment)
	}

	// The tally says what was not checked, so that the review is not taken for complete.
	marked.text = fmt.Sprintf("**reviewbot** on %.12s: %s", in.Head, render.Tally(in.Report))
	if earlier > 0 {
		marked.text += fmt.Sprintf(" Not repeated here: %s posted earlier.", finding.Count(earlier, "finding"))
	}
	marked.text += render.ReviewSections(folded, in.Report.Digest, maxBody-len(marked.body()))
	marked.digest = digestOf(marked.text, review.Comments)
	review.Body = marked.body()
	return review, len(folded)
}

// placed is an inline comment whose body is still to be written.
type placed struct {
	ghclient.Comment
	marked markedComment
	// fingerprints names the finding and its repeats.
	fingerprints []string
}

// place puts the first findings inline, as far as the caps and GitHub's hunks allow.
func place(in Input, findings []finding.Finding, caps config.Caps) (inline []placed, folded []finding.Finding) {
	for _, f := range finding.MergeNits(findings) {
		if !f.Inline || len(inline) >= caps.Inline || f.Severity == finding.Nit && caps.Nits <= 0 {
			folded = append(folded, f)
			continue
		}
		comment, ok := inlineComment(in, f)
		if !ok {
			folded = append(folded, f)
			continue
		}
		comment.fingerprints = append([]string{f.Fingerprint}, f.Repeats...)
		inline = append(inline, comment)
		if f.Severity == finding.Nit {
			caps.Nits--
		}
	}
	return inline, folded
}

func siblingsOf(inline []placed) string {
	var fingerprints []string
	for _, c := range inline {
		fingerprints = append(fingerprints, c.fingerprints...)
	}
	return strings.Join(fingerprints[:min(len(fingerprints), maxListed)], ".")
}

func inlineComment(in Input, f finding.Finding) (placed, bool) {
	lines, ok := anchor(f, in.Change.File(f.Path))
	if !ok {
		return placed{}, false
	}
	// A suggestion replaces exactly the comment's lines, and must change them.
	if lines != (change.Range{First: f.Line, Last: f.EndLine}) ||
		f.Suggestion != nil && *f.Suggestion != "" && *f.Suggestion == strings.Join(f.Excerpt, "\n") {
		f.Suggestion = nil
	}
	text := render.Comment(f)
	for len(text) > maxText && len(f.Evidence) > 0 {
		f.Evidence = f.Evidence[:len(f.Evidence)-1]
		text = render.Comment(f)
	}
	comment := placed{
		Comment: ghclient.Comment{Path: f.Path, Line: lines.Last},
		marked:  markedComment{identity: identify(f), text: text, means: f.Means, runs: refutingRuns(in, f), repeated: len(f.Repeats) > 0},
	}
	if lines.First < lines.Last {
		comment.StartLine = lines.First
	}
	return comment, len(text) <= maxText
}

// anchor returns the lines that GitHub will accept for a finding. Only its own
// hunks count: computed ones can differ, and one bad anchor loses the whole review.
func anchor(f finding.Finding, file *change.File) (change.Range, bool) {
	if file == nil || file.Patch == "" {
		return change.Range{}, false
	}
	diff, err := file.Diff()
	if err != nil {
		return change.Range{}, false
	}
	if diff.InOneHunk(f.Line, f.EndLine) {
		return change.Range{First: f.Line, Last: f.EndLine}, true
	}
	for _, allowed := range []change.Lines{diff.Added, diff.Hunks} {
		if r, ok := allowed.From(f.Line); ok && r.First <= f.EndLine {
			line := max(r.First, f.Line)
			return change.Range{First: line, Last: line}, true
		}
	}
	return change.Range{}, false
}
