package engine

import (
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// Review is what the passes of one review share.
type Review struct {
	Change *change.Change
	Config *config.Config
	shared sync.Map
}

// Once computes a value once a review, such as the index of a header.
func Once[T any](r *Review, key string, compute func() T) T {
	value, _ := r.shared.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() T)()
}

// Source is one version of one changed file. Rules see the head, and then the
// base if they found anything, to tell old findings from new.
type Source struct {
	*Review
	File   *change.File
	AtBase bool
	Path   string
	Text   string
	// Lines[0] is line 1.
	Lines []string
	// Changed is the lines added, or at the base those removed. Focus also has
	// the lines around the other side's edits: no function outside it need be read.
	Changed, Focus change.Lines
	skips          []report.Skip
}

// Skip records that part of the source was not checked.
func (s *Source) Skip(format string, args ...any) {
	s.skips = append(s.skips, report.Skip{Path: s.File.Path, Reason: finding.Textf(format, args...)})
}

// Pass is one rule's run over one source.
type Pass struct {
	*Source
	Rule     Info
	Remarks  []*Remark
	language *Language
}

// SkipRule records, once for each reason, that this rule could not check the source.
func (p *Pass) SkipRule(format string, args ...any) {
	skip := report.Skip{Path: p.File.Path, Rule: p.Rule.ID, Reason: finding.Textf(format, args...)}
	if !slices.Contains(p.skips, skip) {
		p.skips = append(p.skips, skip)
	}
}

// Remark is a finding that a rule may still adjust.
type Remark struct {
	finding.Finding
	pass *Pass
	// anywhere lets the finding stand on a line that the change did not add.
	anywhere bool
}

// ReportLines reports on the lines from first to last; finding.Textf formats the message.
func (p *Pass) ReportLines(first, last int, format string, args ...any) *Remark {
	r := &Remark{pass: p, Finding: finding.Finding{
		Rule: p.Rule.ID, Severity: p.Rule.Severity, Path: p.File.Path, Line: first, EndLine: last,
		Message: finding.Textf(format, args...), Inline: true,
		Subject: strings.Join(p.Lines[first-1:last], "\n"),
	}}
	p.Remarks = append(p.Remarks, r)
	return r
}

// About names the enclosing function and the text at fault, by default the
// whole lines. A finding with the same two at the merge base is not new.
func (r *Remark) About(scope, subject string) *Remark {
	r.Scope, r.Subject = scope, subject
	return r
}

// Suggest offers a replacement for the reported lines, without a final newline. Empty deletes them.
func (r *Remark) Suggest(replacement string) *Remark {
	if replacement != strings.Join(r.pass.Lines[r.Line-1:r.EndLine], "\n") {
		r.Suggestion = &replacement
	}
	return r
}

// As sets a severity other than the rule's.
func (r *Remark) As(severity finding.Severity) { r.Severity = severity }

// InSummary keeps a less certain finding out of the inline comments.
func (r *Remark) InSummary() { r.Inline = false }

// EvenOnOldLines is for a finding that an edit elsewhere in the file can cause.
// It must still be absent at the merge base.
func (r *Remark) EvenOnOldLines() *Remark {
	r.anywhere = true
	return r
}

// IsOnChangedLine tells whether the change could have caused the finding.
func (r *Remark) IsOnChangedLine() bool {
	return r.anywhere || r.pass.Changed.Overlaps(r.Line, r.EndLine)
}
