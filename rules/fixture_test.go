package rules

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
)

// fixture is one case of one rule: a file under testdata/ID.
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
type fixture struct {
	rule     *Rule
	name     string
	files    map[string]string
	expected []expectation
}

type expectation struct {
	path    string
	line    int
	traits  []string
	message string
}

var marker = regexp.MustCompile(`[ \t]*(?://|;|#) want ([a-z-]+)((?: [a-z]+)*)(?: (".*"))?$`)

func loadFixtures(t *testing.T, rule *Rule) []*fixture {
	t.Helper()
	names, err := fs.Glob(os.DirFS("."), "testdata/"+rule.ID+"/*")
	if err != nil || len(names) == 0 {
		t.Fatalf("%s has no fixtures", rule.ID)
	}
	var fixtures []*fixture
	for _, name := range names {
		f := &fixture{rule: rule, name: name, files: map[string]string{}}
		switch text := testenv.ReadFile(t, name); {
		case path.Ext(name) == ".golden":
			continue
		case path.Ext(name) == ".txtar":
			for _, file := range txtar.Parse([]byte(text)).Files {
				f.add(t, file.Name, string(file.Data))
			}
		case rule.cpp != nil && cppLanguage.reads(name):
			f.add(t, "head/llvm/lib/Transforms/"+path.Base(name), text)
		default:
			f.add(t, "head/llvm/test/Transforms/"+path.Base(name), text)
		}
		fixtures = append(fixtures, f)
	}
	return fixtures
}

func (f *fixture) add(t *testing.T, name, text string) {
	t.Helper()
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		match := marker.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		if match[1] != f.rule.ID {
			t.Fatalf("%s:%d: a fixture of %s wants %s", f.name, i+1, f.rule.ID, match[1])
		}
		message, _ := strconv.Unquote(match[3])
		f.expected = append(f.expected, expectation{strings.TrimPrefix(name, "head/"), i + 1, strings.Fields(match[2]), message})
		lines[i] = strings.TrimSuffix(line, match[0])
	}
	f.files[name] = strings.Join(lines, "\n")
}

func (f *fixture) read(name string) ([]byte, error) {
	if text, ok := f.files[name]; ok {
		return []byte(text), nil
	}
	return nil, change.ErrAbsent
}

func (f *fixture) change() *change.Change {
	var entries []change.Entry
	var readTarget func(string) ([]byte, error)
	for name := range f.files {
		side, file, _ := strings.Cut(name, "/")
		_, inHead := f.files["head/"+file]
		_, inBase := f.files["base/"+file]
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
	c.Title, c.Body = strings.TrimSpace(f.files["title"]), f.files["body"]
	return c
}

func (f *fixture) run(t *testing.T) []finding.Finding {
	t.Helper()
	settings := DefaultConfig()
	if err := settings.Load("settings", f.files["settings"]); err != nil {
		t.Fatal(err)
	}
	c := f.change()
	findings, skips := (&engine{change: c, config: settings}).run([]*Rule{f.rule}, c.Files)
	for _, skip := range skips {
		t.Errorf("%s was skipped: %s", skip.Path, skip.Reason)
	}
	finding.Sort(findings)
	return findings
}

func (e expectation) isMetBy(rule *Rule, f finding.Finding) bool {
	has := map[string]bool{f.Severity.String(): true, "summary": !f.Inline || rule.Summary, "suggestion": f.Suggestion != nil}
	return f.Path == e.path && f.Line == e.line && strings.Contains(string(f.Message), e.message) &&
		(f.Inline || rule.Summary || slices.Contains(e.traits, "summary")) &&
		!slices.ContainsFunc(e.traits, func(trait string) bool { return !has[trait] })
}

// fixed returns the fixture with the findings' suggestions applied to its head.
func (f *fixture) fixed(findings []finding.Finding) *fixture {
	fixed := &fixture{rule: f.rule, name: f.name, files: map[string]string{}}
	for name, text := range f.files {
		here := slices.DeleteFunc(slices.Clone(findings), func(found finding.Finding) bool { return "head/"+found.Path != name })
		fixed.files[name], _ = finding.Apply(text, here)
	}
	return fixed
}

func TestFixtures(t *testing.T) {
	for _, rule := range slices.Concat(cppRules, testRules) {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			expected := 0
			for _, f := range loadFixtures(t, rule) {
				expected += len(f.expected)
				t.Run(path.Base(f.name), f.check)
			}
			if expected == 0 {
				t.Error("no fixture draws the rule")
			}
		})
	}
}

func (f *fixture) check(t *testing.T) {
	findings := f.run(t)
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

func (f *fixture) checkSuggestions(t *testing.T, findings []finding.Finding) {
	t.Helper()
	fixed := f.fixed(findings)
	remaining := fixed.run(t)
	withoutFix := slices.DeleteFunc(slices.Clone(findings), func(found finding.Finding) bool { return found.Suggestion != nil })
	if len(remaining) > len(withoutFix) {
		for _, found := range remaining {
			t.Errorf("after the suggestions: %s", describe(found))
		}
	}
	if golden, err := os.ReadFile(f.name + ".golden"); err == nil {
		if diff := cmp.Diff(string(golden), fixed.files["head/"+findings[0].Path]); diff != "" {
			t.Errorf("after the suggestions (-want +got):\n%s", diff)
		}
	}
}

func describe(f finding.Finding) string {
	return fmt.Sprintf("%s:%d: %s, inline %t, suggestion %t: %s", f.Path, f.Line, f.Severity, f.Inline, f.Suggestion != nil, f.Message)
}

func TestEveryRuleIsExplained(t *testing.T) {
	for _, rule := range All() {
		if doc := rule.Doc; doc.Title == "" || doc.Why == "" || doc.Bad == "" || doc.Good == "" || rule.Group == "" || rule.Severity == 0 {
			t.Errorf("%s lacks a group, a severity or part of its documentation", rule.ID)
		}
	}
}
