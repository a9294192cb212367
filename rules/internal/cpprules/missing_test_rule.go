package cpprules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var missingTest = &rule{
	ID: "missing-test", Group: engine.Style, Severity: finding.Nit, Summary: true,
	Doc: engine.Doc{
		Title: "A fix without a test",
		Why: "A change to a pass or a backend that fixes a crash, a miscompile or a numbered issue has an input that showed the fault. " +
			"Without that input as a test, the fault can return unnoticed.",
		Silent: "NFC changes, reverts, relands, drafts, backports and build fixes; fixes for nondeterminism or sanitizer reports; " +
			"descriptions that discuss tests.",
		Bad:  "[GVN] Fix crash on unreachable blocks\n llvm/lib/Transforms/Scalar/GVN.cpp",
		Good: "[GVN] Fix crash on unreachable blocks\n llvm/lib/Transforms/Scalar/GVN.cpp\n llvm/test/Transforms/GVN/unreachable.ll",
	},
	Run: func(p *pass) {
		if p.AtBase || p.File != engine.Once(p.Review, "missing-test", func() *change.File { return untestedFix(p.Change) }) {
			return
		}
		for function := range p.nodes(syntax.Function) {
			if first, last := p.lineRange(function.Span); p.Focus.Overlaps(first, last) {
				edit, _ := p.Focus.From(first)
				if added, ok := p.Changed.From(first); ok && added.First <= last {
					edit = added
				}
				line := max(first, edit.First)
				p.ReportLines(line, line, "The description says that this fixes a fault, and no test changes. Can the input that showed it become a regression test?").
					About("", "no test").EvenOnOldLines()
				return
			}
		}
	},
}

var (
	claimsFix   = regexp.MustCompile(`(?i)\b(fix(e[sd])?|avoids?|prevents?)\b[^.\n]*\b(crash|miscompil|assertion failure)|\b(fix(e[sd])?|closes|resolves):? +(#|\S+/issues/)\d+`)
	excusedKind = regexp.MustCompile(`(?i)\b(NFCI?|revert|re-?land|re-?apply|recommit|draft|wip|backport|cherry|release/|build|warning|typo|comment)`)
	excusedWhy  = regexp.MustCompile(`(?i)test|determinis|sanitizer|\b(a|m|t|ub|l|hwa)san\b|\bNFCI?\b|leak|cherry picked|buildbot|reproduc`)
	passSource  = regexp.MustCompile(`(^|/)lib/(Transforms|Analysis|CodeGen|Target)/.*\.cpp$`)
)

func needsTest(commit change.Commit) bool {
	description := commit.Title + "\n" + commit.Body
	return claimsFix.MatchString(description) && !excusedKind.MatchString(commit.Title) && !excusedWhy.MatchString(description)
}

// untestedFix returns the first pass that a change edits, if it claims a fix and touches no test.
func untestedFix(c *change.Change) *change.File {
	if !slices.ContainsFunc(c.Descriptions(), needsTest) ||
		slices.ContainsFunc(c.Files, func(f *change.File) bool { return strings.Contains(strings.ToLower(f.Path), "test") }) {
		return nil
	}
	i := slices.IndexFunc(c.Files, func(f *change.File) bool { return f.Status == change.Modified && passSource.MatchString(f.Path) })
	if i < 0 {
		return nil
	}
	return c.Files[i]
}
