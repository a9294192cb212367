// Package report defines the result of a review: what was found, what was
// confirmed and what was not checked. Its JSON form is a public format.
package report

import (
	"slices"

	"reviewbot/internal/finding"
)

// Report is the review of one target.
type Report struct {
	// Target names what was reviewed, such as llvm/llvm-project#71815.
	Target string `json:"target,omitempty"`
	Title  string `json:"title,omitempty"`
	// Notes say how the target was read, such as the base that was chosen.
	Notes    []finding.Text    `json:"notes"`
	Findings []finding.Finding `json:"findings"`
	Checks   []Check           `json:"checks"`
	Skipped  []Skip            `json:"skipped"`
	Digest   []TestDigest      `json:"digest"`
	// Mutants is empty unless a build of opt was given.
	Mutants []Mutants `json:"mutants,omitempty"`
	// Reviewed lists the changed files that were read, and Unread those that no rule reads.
	Reviewed []string `json:"reviewed"`
	Unread   []string `json:"unread"`
	// Unanalysed lists the rest: those, such as TableGen files, of which only spelling and layout were read.
	Unanalysed []string `json:"unanalysed,omitempty"`

	// Cleared lists where the judges that give no verdicts looked, and found nothing.
	Cleared []Clearance `json:"-"`
	// IsMended runs the reproducer of an earlier finding through the review's build. It is nil without one.
	IsMended func(finding.Finding) bool `json:"-"`
	// RuleWasOn tells whether the settings had a rule on for a path.
	RuleWasOn func(rule, path string) bool `json:"-"`
}

// Skip is something that should have been checked and was not.
type Skip struct {
	// Path is empty if the skip is not about one file.
	Path string `json:"path"`
	// Rule is empty if every rule was affected.
	Rule   string       `json:"rule,omitempty"`
	Reason finding.Text `json:"reason"`
	// Fault is set if something went wrong or stopped the review, as opposed to a stated limit.
	Fault bool `json:"fault,omitempty"`
}

// Clearance says that a rule of the checks group ran to its end on a function, and
// found nothing. A comment that no verdict of a Check speaks for is fixed only then.
type Clearance struct {
	// Function is as in the Scope of the rule's findings, and Means as in their Means.
	Rule, Path, Function, Means string
}

// Faults returns the skips that make the report incomplete.
func (r *Report) Faults() []Skip {
	return slices.DeleteFunc(slices.Clone(r.Skipped), func(s Skip) bool { return !s.Fault })
}

// Covers tells whether a rule was on for a path, and was nowhere cut short on it.
func (r *Report) Covers(rule, path string) bool {
	if r.RuleWasOn != nil && !r.RuleWasOn(rule, path) {
		return false
	}
	return !slices.ContainsFunc(r.Skipped, func(s Skip) bool {
		return (s.Path == path || s.Path == "") && (s.Rule == rule || s.Rule == "")
	})
}

// Worst returns the highest severity that was found and not fixed, or zero if there is none.
func (r *Report) Worst() finding.Severity {
	var worst finding.Severity
	for _, f := range r.Findings {
		if !f.Fixed {
			worst = max(worst, f.Severity)
		}
	}
	return worst
}
