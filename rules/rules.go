// Package rules lists reviewbot's rules and runs them on what a change adds.
//
// The rules themselves are under internal, in a package for each kind of file
// that they read, beside the engine that keeps what is new against the merge base.
package rules

//go:generate sh -c "go run ../cmd/reviewbot rules --markdown > ../docs/rules.md"

import (
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/rules/internal/cpprules"
	"reviewbot/rules/internal/engine"
	"reviewbot/rules/internal/litrules"
	"reviewbot/rules/internal/typos"
)

// Rule is one kind of remark: its ID, Group, default Severity and Doc, and
// whether its findings go to the Summary by default.
type Rule = engine.Info

// Doc explains a rule in Markdown: its Title, Why it matters, where it is Silent, and a Bad and a Good example.
type Doc = engine.Doc

// Group is a family of rules, which settings can address as one.
type Group = engine.Group

// The groups.
const (
	Correctness = engine.Correctness
	API         = engine.API
	Style       = engine.Style
	Comments    = engine.Comments
	Tests       = engine.Tests
	Checks      = engine.Checks
)

// Severity ranks findings: Nit, Warning or Error.
type Severity = finding.Severity

// The severities, in rising order.
const (
	Nit     = finding.Nit
	Warning = finding.Warning
	Error   = finding.Error
)

var languages = []*engine.Language{cpprules.Language, litrules.Language, typos.Language}

// All returns every rule, sorted by id.
func All() []Rule {
	all := slices.Clone(checkRules)
	for _, language := range languages {
		all = append(all, language.Rules...)
	}
	slices.SortFunc(all, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
	return all
}

// For returns the rules that could read a file, going by its path.
func For(path string) []Rule {
	var rules []Rule
	for _, language := range languages {
		if language.Reads(path) {
			rules = append(rules, language.Rules...)
		}
	}
	return rules
}

// Run returns the findings that are new in the given files of a change, and
// what could not be checked. Settings decide here only which rules run.
func Run(c *change.Change, files []*change.File, settings *config.Config) ([]finding.Finding, []report.Skip) {
	return engine.Run(c, files, settings, languages...)
}

// DefaultConfig returns the default settings, for Run.
func DefaultConfig() *config.Config { return engine.DefaultConfig(All()) }
