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
)

// compose writes the review of some findings, and counts those folded into its body.
func compose(in Input, findings []finding.Finding, caps config.Caps) (*ghclient.Review, int) {
	review := &ghclient.Review{Commit: in.Head}
	var marked markedReview
	var folded []finding.Finding
	for _, f := range finding.WorstFirst(findings)[:min(len(findings), maxFindings)] {
		marked.fingerprints = append(marked.fingerprints, f.Fingerprint)
		if f.Inline && len(review.Comments) < caps.Inline && (f.Severity != finding.Nit || caps.Nits > 0) {
			if comment, ok := inlineComment(f, in.Change.File(f.Path)); ok {
				review.Comments = append(review.Comments, comment)
				if f.Severity == finding.Nit {
					caps.Nits--
				}
				continue
			}
		}
		folded = append(folded, f)
	}

	// The tally says what was not checked, so that the review is not taken for complete.
	marked.text = fmt.Sprintf("**reviewbot** on %.12s: %s", in.Head, render.Tally(in.Report))
	if earlier := len(in.Report.Findings) - len(findings); earlier > 0 {
		marked.text += fmt.Sprintf(" Not repeated here: %s posted earlier.", finding.Count(earlier, "finding"))
	}
	if len(folded) > 0 {
		marked.text += "\n\n" + render.FindingList(folded, maxBody-len(marked.body()))
	}
	marked.digest = digestOf(marked.text, review.Comments)
	review.Body = marked.body()
	return review, len(folded)
}

func inlineComment(f finding.Finding, file *change.File) (ghclient.Comment, bool) {
	lines, ok := anchor(f, file)
	if !ok {
		return ghclient.Comment{}, false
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
	comment := ghclient.Comment{Path: f.Path, Line: lines.Last, Body: markedComment{identity: identify(f), text: text}.body()}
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
