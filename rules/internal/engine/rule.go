// Package engine runs rules on both versions of the changed files, and keeps the findings that are new.
//
// A rule gets a pass over one version of one file and reports all that it sees.
// The rules for one kind of file make a Language, which parses each source once.
package engine

import (
	"slices"

	"reviewbot/internal/config"
	"reviewbot/internal/finding"
)

// Rule defines one kind of remark about a language whose rules get a pass of type P. See Info for its fields.
type Rule[P any] struct {
	ID       string
	Group    Group
	Severity finding.Severity
	Summary  bool
	Doc      Doc
	Run      func(P)
}

// Info is what settings and the reference know of a rule.
type Info struct {
	ID    string
	Group Group
	// Severity is the default, which settings may change.
	Severity finding.Severity
	// Summary marks a rule whose findings go to the summary by default, not inline.
	Summary bool
	Doc     Doc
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

// Reader is how the rules of a language get at a file.
type Reader[P any] struct {
	// Reads tells by the path alone, so that no other file is fetched.
	Reads func(path string) bool
	// Open parses a source once. The function that it returns runs one rule on it.
	Open func(*Source) (func(p *Pass, rule func(P)), error)
	// Anonymise, if set, takes the names of variables out of a finding's subject, so that renaming one draws nothing.
	Anonymise func(subject string) string
}

// OpenText is the Open of rules that read plain text.
func OpenText(*Source) (func(*Pass, func(*Pass)), error) {
	return func(p *Pass, rule func(*Pass)) { rule(p) }, nil
}

// Language is a kind of file, and the rules that read it.
type Language struct {
	Rules     []Info
	Reads     func(path string) bool
	open      func(*Source) (func(*Pass), error)
	anonymise func(subject string) string
}

// NewLanguage joins rules to their reader.
func NewLanguage[P any](reader Reader[P], rules ...*Rule[P]) *Language {
	l := &Language{Reads: reader.Reads, anonymise: reader.Anonymise}
	bodies := map[string]func(P){}
	for _, r := range rules {
		l.Rules = append(l.Rules, Info{r.ID, r.Group, r.Severity, r.Summary, r.Doc})
		bodies[r.ID] = r.Run
	}
	l.open = func(s *Source) (func(*Pass), error) {
		run, err := reader.Open(s)
		return func(p *Pass) { run(p, bodies[p.Rule.ID]) }, err
	}
	return l
}

// Only returns the language with just the rules that keep accepts.
func (l *Language) Only(keep func(Info) bool) *Language {
	only := *l
	only.Rules = slices.DeleteFunc(slices.Clone(l.Rules), func(rule Info) bool { return !keep(rule) })
	return &only
}

// DefaultConfig returns the default settings for the rules.
func DefaultConfig(rules []Info) *config.Config {
	var known []config.Rule
	for _, rule := range rules {
		setting := config.Setting{Mode: config.On, Severity: rule.Severity}
		if rule.Summary {
			setting.Mode = config.Summary
		}
		known = append(known, config.Rule{ID: rule.ID, Group: string(rule.Group), Default: setting})
	}
	return config.Default(known)
}
