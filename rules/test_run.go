package rules

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/llvm/lit"
)

func (p *testPass) runText(run *lit.Run) string {
	return strings.Join(p.lines[run.Line-1:run.EndLine], "\n")
}

func (p *testPass) isRunChanged(run *lit.Run) bool { return p.changed.Overlaps(run.Line, run.EndLine) }

// reportRun reports a RUN line. The subject is what is wrong in it, so that other edits of the line draw nothing.
func (p *testPass) reportRun(run *lit.Run, subject, format string, args ...any) *remark {
	return p.reportLines(run.Line, run.EndLine, format, args...).about("", subject)
}

// firstChangedRun returns the first RUN line that the change touches, or nil.
func (p *testPass) firstChangedRun() *lit.Run {
	for i := range p.test.Runs {
		if p.isRunChanged(&p.test.Runs[i]) {
			return &p.test.Runs[i]
		}
	}
	return nil
}

// suggestInRun replaces the first group of a pattern in the reported lines, if the pattern matches them once.
func (p *testPass) suggestInRun(r *remark, pattern *regexp.Regexp, replacement string) {
	text := strings.Join(p.lines[r.Line-1:r.EndLine], "\n")
	if matches := pattern.FindAllStringSubmatchIndex(text, 2); len(matches) == 1 {
		r.suggest(text[:matches[0][2]] + replacement + text[matches[0][3]:])
	}
}

// suggestRequires adds a REQUIRES line above a reported RUN line, with the same comment marker.
func (p *testPass) suggestRequires(r *remark, run *lit.Run, feature string) {
	lead, _, _ := strings.Cut(p.lines[run.Line-1], "RUN:")
	if strings.Trim(lead, ";#/!@ \t") == "" {
		r.suggest(lead + "REQUIRES: " + feature + "\n" + p.runText(run))
	}
}

// Substitutions for compilers never hide a FileCheck command.
var compilerSubstitution = regexp.MustCompile(`^%(clang|flang|lld|lli$|llc_|llvm-|ptxas)`)

// mayHideFileCheck tells whether the test may check with prefixes that its RUN lines do not show.
func (p *testPass) mayHideFileCheck() bool {
	if slices.ContainsFunc(p.test.Runs, func(run lit.Run) bool { return run.NotModelled != "" }) ||
		slices.ContainsFunc(p.checks, func(c lit.Check) bool { return c.Err != nil || c.Command.Opaque() }) {
		return true
	}
	for _, c := range p.test.Commands() {
		isScript := slices.Contains([]string{"sh", "bash", "python", "python3", "xargs", "eval"}, c.Tool) ||
			strings.HasSuffix(c.Tool, ".py") || strings.HasSuffix(c.Tool, ".sh")
		isSubstitution := strings.HasPrefix(c.Tool, "%") && !compilerSubstitution.MatchString(c.Tool)
		if !c.IsFileCheck() && (isScript || isSubstitution || mentionsAny(c.Tool, "check") || mayPassChecks(c)) {
			return true
		}
	}
	return false
}

// mayPassChecks tells whether a tool is handed FileCheck or its prefixes, as llvm-reduce is.
func mayPassChecks(c lit.Command) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool { return mentionsAny(arg, "filecheck", "check-prefix", "%{") })
}

// isNamedByAnotherTest tells whether a changed test beside this one names it, as its check file perhaps.
func (p *testPass) isNamedByAnotherTest() bool {
	dir, name := path.Split(p.path)
	return slices.ContainsFunc(p.change.Files, func(other *change.File) bool {
		if other == p.file || path.Dir(other.Path) != path.Clean(dir) {
			return false
		}
		text, _ := other.Head() // A file that cannot be read names nothing.
		return strings.Contains(text, "/"+name)
	})
}
