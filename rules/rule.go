// Package rules holds reviewbot's rules and runs them on what a change adds.
//
// A rule is a Rule value in a file of its own, listed in cppRules or testRules.
// It gets a pass over one version of one file and reports all that it sees; the
// engine keeps what is new against the merge base. Its fixtures are the files
// under testdata/ID, in which a comment `want ID` marks each line that draws it.
package rules

//go:generate sh -c "go run ../cmd/reviewbot rules --markdown > ../docs/rules.md"

import (
	"slices"
	"strings"

	"reviewbot/internal/config"
	"reviewbot/internal/finding"
)

// Rule is one kind of remark.
type Rule struct {
	ID    string
	Group Group
	// Severity is the default, which settings may change.
	Severity Severity
	// Summary marks a rule whose findings go to the summary by default, not inline.
	Summary bool
	Doc     Doc

	// A rule reads C++, tests or both. The group Checks has neither: its findings
	// come from judging CHECK lines.
	cpp  func(*cppPass)
	test func(*testPass)
}

// Doc explains a rule, for `reviewbot rules ID` and the reference. Its prose is Markdown.
type Doc struct {
	// Title is a phrase without a full stop.
	Title string
	// Why says what goes wrong and what to do instead.
	Why string
	// Silent names the look-alikes that draw nothing.
	Silent string
	// Bad draws the finding, and Good is the same code mended.
	Bad, Good string
}

// Group is a family of rules, which settings can address as one.
type Group string

// The groups.
const (
	Correctness Group = "correctness"
	API         Group = "api"
	Style       Group = "style"
	Comments    Group = "comments"
	Tests       Group = "tests"
	Checks      Group = "checks"
)

// Severity ranks findings: Nit, Warning or Error.
type Severity = finding.Severity

// The severities, in rising order.
const (
	Nit     = finding.Nit
	Warning = finding.Warning
	Error   = finding.Error
)

// All returns every rule, sorted by id.
func All() []Rule {
	var all []Rule
	for _, rule := range slices.Concat(cppRules, testRules, checkRules) {
		all = append(all, *rule)
	}
	slices.SortFunc(all, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
	return all
}

// DefaultConfig returns the default settings, for Run.
func DefaultConfig() *config.Config {
	var known []config.Rule
	for _, rule := range All() {
		known = append(known, config.Rule{ID: rule.ID, Group: string(rule.Group), Default: rule.defaultSetting()})
	}
	return config.Default(known)
}

func (r *Rule) defaultSetting() config.Setting {
	if r.Summary {
		return config.Setting{Mode: config.Summary, Severity: r.Severity}
	}
	return config.Setting{Mode: config.On, Severity: r.Severity}
}
