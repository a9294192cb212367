package litrules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/rules/internal/engine"
)

var testClutter = &rule{
	ID: "test-clutter", Group: engine.Tests, Severity: finding.Nit, Summary: true,
	Doc: engine.Doc{
		Title: "A new test that keeps the front end's residue",
		Why:   "What clang emits around a function hides what the test is about, and has to be updated as the IR changes. Reduce the test.",
		Silent: "Fewer than three kinds of residue; tests outside `Transforms` and `Analysis`; tests of debug information, LTO and profiles; " +
			"whatever a CHECK line mentions.",
		Bad:  "; ModuleID = 'a.c'\nsource_filename = \"a.c\"\ndefine dso_local void @f() local_unnamed_addr {",
		Good: "define void @f() {",
	},
	Run: onWholeTests(func(p *pass) {
		if p.File.Status != change.Added || p.test.Code() == nil || !isUnderDirectory(p.Path, "Transforms", "Analysis") ||
			mentionsAny(p.Path, "debug", "dbg", "lto/", "thinlto", "pgo", "prof", "import", "link", "bitcode") || strings.Contains(p.Text, "!DICompileUnit") {
			return
		}
		var found []string
		first := len(p.Lines)
		for _, residue := range frontEndResidue {
			i := slices.IndexFunc(p.Lines, func(line string) bool { return strings.Contains(line, residue.text) && residue.line.MatchString(line) })
			isChecked := func(d filecheck.Directive) bool { return strings.Contains(d.Text, residue.text) }
			if i >= 0 && !slices.ContainsFunc(p.test.Directives(), isChecked) {
				found, first = append(found, string(finding.Code(residue.text))), min(first, i+1)
			}
		}
		if len(found) >= 3 {
			p.ReportLines(first, first, "This test keeps residue of the front end: %s. Reduce it to what the pass needs.", finding.Text(strings.Join(found, ", ")))
		}
	}),
}

var irCodeLine = regexp.MustCompile(`^[^;]*$`)

var frontEndResidue = []struct {
	text string
	line *regexp.Regexp
}{
	{"ModuleID", regexp.MustCompile(`^; ModuleID`)},
	{"source_filename", irCodeLine},
	{"!llvm.ident", irCodeLine},
	{"Function Attrs:", regexp.MustCompile(`^; Function Attrs:`)},
	{"dso_local", irCodeLine},
	{"local_unnamed_addr", irCodeLine},
	{"attributes #", regexp.MustCompile(`^attributes #(.*?"="){4}`)},
}
