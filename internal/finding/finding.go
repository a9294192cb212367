// Package finding defines what a rule reports: a finding, its fix and its fingerprint.
package finding

import (
	"cmp"
	"slices"
)

// Finding is one remark on a range of lines of a file as the change leaves it.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	EndLine  int      `json:"end_line"`
	Message  Text     `json:"message"`
	// Suggestion replaces the lines from Line to EndLine. It has no final
	// newline, and an empty one deletes the lines.
	Suggestion *string `json:"suggestion,omitempty"`
	// Inline is false for a finding that goes to the summary.
	Inline         bool            `json:"inline"`
	Fingerprint    string          `json:"fingerprint"`
	Evidence       []Evidence      `json:"evidence,omitempty"`
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	// Reproducer is a whole test, with its RUN line.
	Reproducer string `json:"reproducer,omitempty"`
	// Mutant is how many mutants had been tried when the fault first showed.
	Mutant int `json:"mutant,omitempty"`

	// Scope is the enclosing function, and Subject the source text at fault.
	// They identify the finding wherever its lines move.
	Scope   string `json:"-"`
	Subject string `json:"-"`
	// Means names what a run needs to see the finding again, beyond the change
	// itself, such as "solver". A run with other means cannot call it fixed.
	Means string `json:"-"`
	// Repeats holds the fingerprints of the nits that MergeNits has put into this one.
	Repeats []string `json:"-"`
	// Excerpt holds the lines from Line to EndLine.
	Excerpt []string `json:"-"`
	// Fixed says that --fix has applied the suggestion.
	Fixed bool `json:"-"`
}

// Evidence is a block of verbatim text shown below a finding's message.
type Evidence struct {
	Title Text `json:"title"`
	// Language is the block's syntax as Markdown names it: llvm, cpp, sh or empty.
	Language string `json:"language,omitempty"`
	Content  string `json:"content"`
	// Folded evidence is hidden in a comment until the reader opens it.
	Folded bool `json:"folded,omitempty"`
}

// Sort puts findings in reading order.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Rule, b.Rule))
	})
}

// WorstFirst returns the findings by falling severity, otherwise in the order given.
func WorstFirst(findings []Finding) []Finding {
	sorted := slices.Clone(findings)
	slices.SortStableFunc(sorted, func(a, b Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	return sorted
}
