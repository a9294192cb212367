package rules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
)

var testClutter = &Rule{
	ID: "test-clutter", Group: Tests, Severity: Nit, Summary: true,
	Doc: Doc{
		Title: "A new test that keeps the front end's residue",
		Why:   "What clang emits around a function hides what the test is about, and has to be updated as the IR changes. Reduce the test.",
		Silent: "Fewer than three kinds of residue; tests outside `Transforms` and `Analysis`; tests of debug information, LTO and profiles; " +
			"whatever a CHECK line mentions.",
		Bad:  "; ModuleID = 'a.c'\nsource_filename = \"a.c\"\ndefine dso_local void @f() local_unnamed_addr {",
		Good: "define void @f() {",
	},
	test: onWholeTests(func(p *testPass) {
		if p.file.Status != change.Added || p.code() == nil || !isUnderDirectory(p.path, "Transforms", "Analysis") ||
			mentionsAny(p.path, "debug", "dbg", "lto/", "thinlto", "pgo", "prof", "import", "link", "bitcode") || strings.Contains(p.text, "!DICompileUnit") {
			return
		}
		var found []string
		first := len(p.lines)
		for _, residue := range frontEndResidue {
			i := slices.IndexFunc(p.lines, func(line string) bool { return strings.Contains(line, residue.text) && residue.line.MatchString(line) })
			isChecked := func(d filecheck.Directive) bool { return strings.Contains(d.Text, residue.text) }
			if i >= 0 && !slices.ContainsFunc(p.directives(), isChecked) {
				found, first = append(found, string(finding.Code(residue.text))), min(first, i+1)
			}
		}
		if len(found) >= 3 {
			p.reportLines(first, first, "This test keeps residue of the front end: %s. Reduce it to what the pass needs.", finding.Text(strings.Join(found, ", ")))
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
