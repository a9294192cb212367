package litrules

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/rules/internal/engine"
)

var testBranchOnUndef = &rule{
	ID: "test-branch-on-undef", Group: engine.Tests, Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "A test that branches on `undef`",
		Why: "Branching on `undef` is undefined behaviour, so a later optimisation may delete the very code that the test is about. " +
			"Branch on an argument.",
		Silent: "CHECK lines, MIR, `poison`, and tests whose file name, function name or comment mentions undef.",
		Bad:    "define void @f() {\n  br i1 undef, label %a, label %b",
		Good:   "define void @f(i1 %c) {\n  br i1 %c, label %a, label %b",
	},
	Run: func(p *pass) {
		if !strings.Contains(p.Text, " undef,") || mentionsAny(path.Base(p.Path), "undef") || len(p.test.Runs) == 0 && !p.File.Partial {
			return
		}
		functions := p.test.Functions()
		if p.test.Code() == nil || len(functions) == 0 || p.proseMentionsUndef(1, p.commentEnd()) {
			return
		}
		for _, f := range functions {
			lines := p.branchesOnUndef(f)
			if len(lines) == 0 || mentionsAny(f.Name, "undef") || p.proseMentionsUndef(p.commentStart(f.Line), f.EndLine) {
				continue
			}
			// Any old branch may have moved. The first new one speaks for its function.
			if !p.AtBase {
				lines = lines[:1]
			}
			for _, line := range lines {
				p.ReportLines(line, line, "Branching on `undef` is undefined behaviour, so a later optimisation may hollow out this test. Add an argument to %s and branch on that.",
					f.Name).About(f.Name, branchOnUndef.FindString(p.test.Code()[line-1]))
			}
		}
		p.keepFirstInline(byRule)
	},
}

var branchOnUndef = regexp.MustCompile(`\b(br i1|switch i\d+) undef,`)

// branchesOnUndef returns the changed lines of a function that do so.
func (p *pass) branchesOnUndef(f testfile.Function) []int {
	var lines []int
	for line := f.Line; line <= f.EndLine; line++ {
		if code := p.test.Code()[line-1]; strings.Contains(code, "undef,") && p.Changed.Has(line) && branchOnUndef.MatchString(code) {
			lines = append(lines, line)
		}
	}
	return lines
}

// commentEnd returns the last line of the comments that open the file.
func (p *pass) commentEnd() int {
	return max(0, slices.IndexFunc(p.test.Code(), func(code string) bool { return strings.TrimSpace(code) != "" }))
}

var undefWord = regexp.MustCompile(`(?i)\bundef|\bUB\b`)

func (p *pass) proseMentionsUndef(first, last int) bool {
	for line := first; line <= last; line++ {
		if _, comment, _ := strings.Cut(p.Lines[line-1], ";"); !p.test.IsDirective(line) && undefWord.MatchString(comment) {
			return true
		}
	}
	return false
}
