package litrules

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/rules/internal/engine"
)

var testStrayOutput = &rule{
	ID: "test-stray-output", Group: engine.Tests, Severity: finding.Error,
	Doc: engine.Doc{
		Title: "A RUN line that leaves a file behind",
		Why: "Given a file and no `-o`, `llc`, `llvm-as`, `llvm-dis` and `%clang_cc1` write their output beside that file. This dirties the bots' checkouts, " +
			"where lit may then take the file for a test, and fails on a read-only tree. The driver `%clang` writes into the current directory, " +
			"which tests share and which may be read-only too; that is a warning.",
		Silent: "`< %s`, inputs under `%t`, `-filetype=null`, a driver after a `cd`, a failure that comes before the file is opened, " +
			"and commands with a substitution that may hold `-o`.",
		Bad:  "; RUN: llc -mtriple=x86_64 %s",
		Good: "; RUN: llc -mtriple=x86_64 %s -o /dev/null",
	},
	Run: func(p *pass) {
		moved := false
		for run, c := range p.test.Commands() {
			moved = moved || c.Tool == "cd" || c.Tool == "pushd"
			i := slices.IndexFunc(c.Positional(), inSourceTree.MatchString)
			if i < 0 || c.Has("version", "help") || mayNameOutput(c) {
				continue
			}
			switch made, input := productOf(c), c.Positional()[i]; {
			case p.writesBesideInput(c):
				p.reportStrayOutput(run, c, input, "beside the test, which dirties the source tree")
			case made != irFile && made != machineCode || c.Not || isAssembler(c):
			case isFrontEnd(c) && isClang(c):
				p.reportStrayOutput(run, c, input, "beside the test, which dirties the source tree")
			case c.Has("S") && strings.EqualFold(path.Ext(p.Path), ".s"):
				// Assembly is at most preprocessed, to standard output.
			case !moved && !c.Has("working-directory"):
				p.reportStrayOutput(run, c, input, "into the current directory, which other tests share,").As(finding.Warning)
			}
		}
	},
}

var inSourceTree = regexp.MustCompile(`^%(s$|[Sp]/.*\.(ll|bc|mir|c|cpp)$)`)

func mayNameOutput(c lit.Command) bool {
	if isClang(c) || isFrontEnd(c) {
		return mayHideOptions(c) || slices.ContainsFunc(c.Args, func(arg string) bool { return strings.HasPrefix(arg, "-o") || strings.HasPrefix(arg, "--output") })
	}
	return c.Has("o") || c.Opaque()
}

func (p *pass) writesBesideInput(c lit.Command) bool {
	switch c.Tool {
	case "llc":
		filetype, _ := c.Option("filetype")
		asksForHelp := slices.ContainsFunc(c.Options(), func(o lit.Option) bool { return o.Value == "help" })
		return filetype != "null" && !asksForHelp && (!c.Not || c.Input() == "%s" && !p.expectsEarlyFailure())
	case "llvm-as", "llvm-dis":
		return !c.Not && !c.Has("disable-output")
	}
	return false
}

// reportStrayOutput suggests only what keeps the command's work as it is.
func (p *pass) reportStrayOutput(run *lit.Run, c lit.Command, input string, where finding.Text) *engine.Remark {
	fix := "-o /dev/null"
	if isOutputRead(run, c) {
		fix = "-o -"
	}
	subject := c.Tool
	if isClang(c) {
		subject = "clang"
	}
	r := p.reportRun(run, subject, "Without `-o`, %s writes its output %s and fails if that is read-only. Add %s.", c.Tool+" "+input, where, fix)
	if c.Not {
		// It may fail before it opens the file.
		r.InSummary()
	}
	p.suggestInRun(r, regexp.MustCompile(regexp.QuoteMeta(c.Tool)+`\b(?:[^|<]*?)\s`+regexp.QuoteMeta(strings.ToValidUTF8(input, ""))+`()(?:\s|$)`), " "+fix)
	return r
}

func isOutputRead(run *lit.Run, c lit.Command) bool {
	return c.Stderr == "" && !c.Not && (c.Stdout != "" || strings.Contains(run.Text, "|"))
}

// earlyFailure matches what llc says of its options, its target or an input that it cannot read.
var earlyFailure = regexp.MustCompile(`(?i)unable to get target|invalid target|for the -|command line|cannot be verified|\.(ll|mir):|@LINE`)

func (p *pass) expectsEarlyFailure() bool {
	return slices.ContainsFunc(p.test.Directives(), func(d filecheck.Directive) bool { return earlyFailure.MatchString(d.Text) })
}
