// Package ruletest runs rules on their fixtures.
package ruletest

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
	"reviewbot/rules/internal/cpprules"
	"reviewbot/rules/internal/engine"
)

// Fixture is one case of one rule: a file under testdata/ID.
//
// A plain file is reviewed as new, under llvm/lib/Transforms if it is C++ and
// under llvm/test/Transforms otherwise. A .txtar file holds a whole change:
// head/PATH, base/PATH and target/PATH, and optionally title, body and
// settings (YAML). Other target files are absent, or unknown if it has none.
//
// A marker at the end of a line, `// want ID` or `; want ID` or `# want ID`,
// expects a finding that starts there. It may go on with a severity, `summary`,
// `suggestion` and a "part of the message". Markers are cut before rules run.
// FILE.golden beside it, if there is one, holds the head with the suggestions applied.
type Fixture struct {
	Name     string
	language *engine.Language
	rule     engine.Info
	Files    map[string]string
	expected []expectation
}

type expectation struct {
	path    string
	line    int
	traits  []string
	message string
}

var marker = regexp.MustCompile(`[ \t]*(?://|;|#) want ([a-z-]+)((?: [a-z]+)*)(?: (".*"))?$`)

// Load reads the fixtures of one of a language's rules.
func Load(t *testing.T, language *engine.Language, rule engine.Info) []*Fixture {
	t.Helper()
	names, err := fs.Glob(os.DirFS("."), "testdata/"+rule.ID+"/*")
	if err != nil || len(names) == 0 {
		t.Fatalf("%s has no fixtures", rule.ID)
	}
	var fixtures []*Fixture
	for _, name := range names {
		if path.Ext(name) != ".golden" {
			fixtures = append(fixtures, Parse(t, language, rule, name, testenv.ReadFile(t, name)))
		}
	}
	return fixtures
}

// Parse reads one fixture from its text.
func Parse(t *testing.T, language *engine.Language, rule engine.Info, name, text string) *Fixture {
	t.Helper()
	f := &Fixture{language: language, rule: rule, Name: name, Files: map[string]string{}}
	switch source := "llvm/lib/Transforms/" + path.Base(name); {
	case path.Ext(name) == ".txtar":
		for _, file := range txtar.Parse([]byte(text)).Files {
			f.add(t, file.Name, string(file.Data))
		}
	case language.Reads(source) && cpprules.Language.Reads(source):
		f.add(t, "head/"+source, text)
	default:
		f.add(t, "head/llvm/test/Transforms/"+path.Base(name), text)
	}
	return f
}

func (f *Fixture) add(t *testing.T, name, text string) {
	t.Helper()
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		match := marker.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		if match[1] != f.rule.ID {
			t.Fatalf("%s:%d: a fixture of %s wants %s", f.Name, i+1, f.rule.ID, match[1])
		}
		message, _ := strconv.Unquote(match[3])
		f.expected = append(f.expected, expectation{strings.TrimPrefix(name, "head/"), i + 1, strings.Fields(match[2]), message})
		lines[i] = strings.TrimSuffix(line, match[0])
	}
	f.Files[name] = strings.Join(lines, "\n")
}

func (f *Fixture) read(name string) ([]byte, error) {
	if text, ok := f.Files[name]; ok {
		return []byte(text), nil
	}
	return nil, change.ErrAbsent
}

// Change returns the change that the fixture describes.
func (f *Fixture) Change() *change.Change {
	var entries []change.Entry
	var readTarget func(string) ([]byte, error)
	for name := range f.Files {
		side, file, _ := strings.Cut(name, "/")
		_, inHead := f.Files["head/"+file]
		_, inBase := f.Files["base/"+file]
		entry := change.Entry{
			Path: file, Status: change.Modified,
			ReadHead: func() ([]byte, error) { return f.read("head/" + file) },
			ReadBase: func() ([]byte, error) { return f.read("base/" + file) },
		}
		switch {
		case side == "target":
			readTarget = func(file string) ([]byte, error) { return f.read("target/" + file) }
			continue
		case side == "head" && !inBase:
			entry.Status = change.Added
		case side == "base" && !inHead:
			entry.Status = change.Removed
		case side != "head":
			continue
		}
		entries = append(entries, entry)
	}
	c := change.New(entries, readTarget)
	c.Title, c.Body = strings.TrimSpace(f.Files["title"]), f.Files["body"]
	return c
}

// Run returns the sorted findings of the fixture's rule.
func (f *Fixture) Run(t *testing.T) []finding.Finding {
	t.Helper()
	settings := engine.DefaultConfig(append(rules.All(), f.rule))
	if err := settings.Load("settings", f.Files["settings"]); err != nil {
		t.Fatal(err)
	}
	c := f.Change()
	findings, skips := engine.Run(c, c.Files, settings, f.language.Only(func(rule engine.Info) bool { return rule == f.rule }))
	for _, skip := range skips {
		t.Errorf("%s was skipped: %s", skip.Path, skip.Reason)
	}
	finding.Sort(findings)
	return findings
}

func (e expectation) isMetBy(rule engine.Info, f finding.Finding) bool {
	has := map[string]bool{f.Severity.String(): true, "summary": !f.Inline || rule.Summary, "suggestion": f.Suggestion != nil}
	return f.Path == e.path && f.Line == e.line && strings.Contains(string(f.Message), e.message) &&
		(f.Inline || rule.Summary || slices.Contains(e.traits, "summary")) &&
		!slices.ContainsFunc(e.traits, func(trait string) bool { return !has[trait] })
}

// Fixed returns the fixture with the findings' suggestions applied to its head.
func (f *Fixture) Fixed(findings []finding.Finding) *Fixture {
	fixed := &Fixture{language: f.language, rule: f.rule, Name: f.Name, Files: map[string]string{}}
	for name, text := range f.Files {
		here := slices.DeleteFunc(slices.Clone(findings), func(found finding.Finding) bool { return "head/"+found.Path != name })
		fixed.Files[name], _ = finding.Apply(text, here)
	}
	return fixed
}

// Check runs each rule of a language on its fixtures, under testdata in the current directory.
func Check(t *testing.T, language *engine.Language) {
	for _, rule := range language.Rules {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			expected := 0
			for _, f := range Load(t, language, rule) {
				expected += len(f.expected)
				t.Run(path.Base(f.Name), f.Check)
			}
			if expected == 0 {
				t.Error("no fixture draws the rule")
			}
		})
	}
}

// Check compares the findings with the markers, and tries the suggestions.
func (f *Fixture) Check(t *testing.T) {
	findings := f.Run(t)
	unexpected := slices.Clone(findings)
	for _, e := range f.expected {
		i := slices.IndexFunc(unexpected, func(found finding.Finding) bool { return e.isMetBy(f.rule, found) })
		if i < 0 {
			t.Errorf("%s:%d: no finding %v %q", e.path, e.line, e.traits, e.message)
			continue
		}
		unexpected = slices.Delete(unexpected, i, i+1)
	}
	for _, found := range unexpected {
		t.Errorf("unexpected: %s", describe(found))
	}
	if slices.ContainsFunc(findings, func(found finding.Finding) bool { return found.Suggestion != nil }) {
		f.checkSuggestions(t, findings)
	}
}

func (f *Fixture) checkSuggestions(t *testing.T, findings []finding.Finding) {
	t.Helper()
	fixed := f.Fixed(findings)
	remaining := fixed.Run(t)
	withoutFix := slices.DeleteFunc(slices.Clone(findings), func(found finding.Finding) bool { return found.Suggestion != nil })
	if len(remaining) > len(withoutFix) {
		for _, found := range remaining {
			t.Errorf("after the suggestions: %s", describe(found))
		}
	}
	if golden, err := os.ReadFile(f.Name + ".golden"); err == nil {
		if diff := cmp.Diff(string(golden), fixed.Files["head/"+findings[0].Path]); diff != "" {
			t.Errorf("after the suggestions (-want +got):\n%s", diff)
		}
	}
}

func describe(f finding.Finding) string {
	return fmt.Sprintf("%s:%d: %s, inline %t, suggestion %t: %s", f.Path, f.Line, f.Severity, f.Inline, f.Suggestion != nil, f.Message)
}
