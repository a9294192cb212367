package rules

import (
	"strings"
	"sync"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// language is a kind of file that rules read.
type language struct {
	// reads tells by the path alone, so that no other file is fetched.
	reads func(path string) bool
	// has tells whether a rule is written for this language.
	has func(*Rule) bool
	// open parses a source once. The function that it returns runs one rule.
	open func(*source) (func(*pass), error)
}

// engine is what the passes of one review share.
type engine struct {
	change *change.Change
	config *config.Config
	shared sync.Map
}

// once computes a value once a review, such as the index of a header.
func once[T any](e *engine, key string, compute func() T) T {
	value, _ := e.shared.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() T)()
}

// source is one version of one changed file. Rules see the head, and then the
// base if they found anything, to tell old findings from new.
type source struct {
	*engine
	file   *change.File
	atBase bool
	path   string
	text   string
	// lines[0] is line 1.
	lines []string
	// changed is the lines added, or at the base those removed. focus also has
	// the lines around the other side's edits: no function outside it need be read.
	changed, focus change.Lines
	skips          []report.Skip
}

// skip records that part of the source was not checked.
func (s *source) skip(format string, args ...any) {
	s.skips = append(s.skips, report.Skip{Path: s.file.Path, Reason: finding.Textf(format, args...)})
}

// pass is one rule's run over one source.
type pass struct {
	*source
	rule    *Rule
	remarks []*remark
}

// remark is a finding that a rule may still adjust.
type remark struct {
	finding.Finding
	source *source
	// anywhere lets the finding stand on a line that the change did not add.
	anywhere bool
}

// reportLines reports on the lines from first to last; finding.Textf formats the message.
func (p *pass) reportLines(first, last int, format string, args ...any) *remark {
	r := &remark{source: p.source, Finding: finding.Finding{
		Rule: p.rule.ID, Severity: p.rule.Severity, Path: p.file.Path, Line: first, EndLine: last,
		Message: finding.Textf(format, args...), Inline: true,
		Subject: strings.Join(p.lines[first-1:last], "\n"),
	}}
	p.remarks = append(p.remarks, r)
	return r
}

// about names the enclosing function and the text at fault, by default the
// whole lines. A finding with the same two at the merge base is not new.
func (r *remark) about(scope, subject string) *remark {
	r.Scope, r.Subject = scope, subject
	return r
}

// suggest offers a replacement for the reported lines, without a final newline. Empty deletes them.
func (r *remark) suggest(replacement string) *remark {
	if replacement != strings.Join(r.source.lines[r.Line-1:r.EndLine], "\n") {
		r.Suggestion = &replacement
	}
	return r
}

// as sets a severity other than the rule's.
func (r *remark) as(severity Severity) { r.Severity = severity }

// inSummary keeps a less certain finding out of the inline comments.
func (r *remark) inSummary() { r.Inline = false }

// evenOnOldLines is for a finding that an edit elsewhere in the file can cause.
// It must still be absent at the merge base.
func (r *remark) evenOnOldLines() *remark {
	r.anywhere = true
	return r
}

// isOnChangedLine tells whether the change could have caused the finding.
func (r *remark) isOnChangedLine() bool {
	return r.anywhere || r.source.changed.Overlaps(r.Line, r.EndLine)
}
