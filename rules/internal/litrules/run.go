package litrules

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/llvm/lit"
	"reviewbot/rules/internal/engine"
)

func (p *pass) runText(run *lit.Run) string {
	return strings.Join(p.Lines[run.Line-1:run.EndLine], "\n")
}

func (p *pass) isRunChanged(run *lit.Run) bool { return p.Changed.Overlaps(run.Line, run.EndLine) }

// reportRun reports a RUN line. The subject is what is wrong in it, so that other edits of the line draw nothing.
func (p *pass) reportRun(run *lit.Run, subject, format string, args ...any) *engine.Remark {
	return p.ReportLines(run.Line, run.EndLine, format, args...).About("", subject)
}

// firstChangedRun returns the first RUN line that the change touches, or nil.
func (p *pass) firstChangedRun() *lit.Run {
	for i := range p.test.Runs {
		if p.isRunChanged(&p.test.Runs[i]) {
			return &p.test.Runs[i]
		}
	}
	return nil
}

// suggestInRun replaces the first group of a pattern in the reported lines, if the pattern matches them once.
func (p *pass) suggestInRun(r *engine.Remark, pattern *regexp.Regexp, replacement string) {
	text := strings.Join(p.Lines[r.Line-1:r.EndLine], "\n")
	if matches := pattern.FindAllStringSubmatchIndex(text, 2); len(matches) == 1 {
		r.Suggest(text[:matches[0][2]] + replacement + text[matches[0][3]:])
	}
}

// suggestRequires adds a REQUIRES line above a reported RUN line, with the same comment marker.
func (p *pass) suggestRequires(r *engine.Remark, run *lit.Run, feature string) {
	lead, _, _ := strings.Cut(p.Lines[run.Line-1], "RUN:")
	if strings.Trim(lead, ";#/!@ \t") == "" {
		r.Suggest(lead + "REQUIRES: " + feature + "\n" + p.runText(run))
	}
}

// Substitutions for compilers never hide a FileCheck command.
var compilerSubstitution = regexp.MustCompile(`^%(clang|flang|lld|lli$|llc_|llvm-|ptxas)`)

// mayHideFileCheck tells whether the test may check with prefixes that its RUN lines do not show.
func (p *pass) mayHideFileCheck() bool {
	if slices.ContainsFunc(p.test.Checks, func(c lit.Check) bool { return c.Command.Opaque() }) {
		return true
	}
	for _, c := range p.test.Commands() {
		isSubstitution := strings.HasPrefix(c.Tool, "%") && !compilerSubstitution.MatchString(c.Tool)
		if !c.IsFileCheck() && (isScript(c) || isSubstitution || mentionsAny(c.Tool, "check") || mayPassChecks(c)) {
			return true
		}
	}
	return false
}

func isScript(c lit.Command) bool {
	return slices.Contains([]string{"sh", "bash", "python", "python3", "xargs", "eval"}, c.Tool) ||
		strings.HasSuffix(c.Tool, ".py") || strings.HasSuffix(c.Tool, ".sh")
}

// mayPassChecks tells whether a tool is handed FileCheck or its prefixes, as llvm-reduce is.
func mayPassChecks(c lit.Command) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool { return mentionsAny(arg, "filecheck", "check-prefix", "%{") })
}

// isNamedByAnotherTest tells whether a changed test beside this one names it, as its check file perhaps.
func (p *pass) isNamedByAnotherTest() bool {
	dir, name := path.Split(p.Path)
	return slices.ContainsFunc(p.Change.Files, func(other *change.File) bool {
		if other == p.File || path.Dir(other.Path) != path.Clean(dir) {
			return false
		}
		text, _ := other.Head() // A file that cannot be read names nothing.
		return strings.Contains(text, "/"+name)
	})
}
