package litrules

import (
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
		Title: "`llc` or `clang -cc1` writes a file into the source tree",
		Why: "Given a file and no `-o`, `llc` writes its output beside that file, as does `%clang_cc1` with `-emit-llvm`, `-emit-obj` or `-S`. This dirties the bots' checkouts, " +
			"where lit may then take the file for a test, and fails on a read-only tree.",
		Silent: "`< %s`, inputs under `%t`, `-filetype=null`, a failure that comes before the file is opened, and commands with a substitution that may hold `-o`.",
		Bad:    "; RUN: llc -mtriple=x86_64 %s",
		Good:   "; RUN: llc -mtriple=x86_64 %s -filetype=null",
	},
	Run: func(p *pass) {
		for run, c := range p.test.Commands() {
			if !slices.Contains(c.Positional(), "%s") || c.Has("o", "version", "help") {
				continue
			}
			switch c.Tool {
			case "llc":
				p.reportStrayAssembly(run, c)
			case "%clang_cc1":
				p.reportStrayClangOutput(run, c)
			}
		}
	},
}

const strayOutput = "Without `-o`, %s writes its output beside the test, which dirties the source tree and fails if that is read-only. Add %s."

func (p *pass) reportStrayAssembly(run *lit.Run, c lit.Command) {
	filetype, hasFiletype := c.Option("filetype")
	asksForHelp := slices.ContainsFunc(c.Options(), func(o lit.Option) bool { return o.Value == "help" })
	if filetype == "null" || c.Opaque() || asksForHelp || c.Not && p.expectsEarlyFailure() {
		return
	}
	fix := "-filetype=null"
	switch {
	case isOutputRead(run, c):
		fix = "-o -"
	case hasFiletype:
		fix = "-o /dev/null"
	}
	p.suggestInRun(p.reportRun(run, "llc", strayOutput, "llc %s", fix), llcInput, " "+fix)
}

func isOutputRead(run *lit.Run, c lit.Command) bool {
	return c.Stderr == "" && !c.Not && (c.Stdout != "" || strings.Contains(run.Text, "|"))
}

// earlyFailure matches what llc says of its options, its target or an input that it cannot read.
var earlyFailure = regexp.MustCompile(`(?i)unable to get target|invalid target|for the -|command line|cannot be verified|\.(ll|mir):|@LINE`)

func (p *pass) expectsEarlyFailure() bool {
	return slices.ContainsFunc(p.test.Directives(), func(d filecheck.Directive) bool { return earlyFailure.MatchString(d.Text) })
}

func (p *pass) reportStrayClangOutput(run *lit.Run, c lit.Command) {
	mayHoldOutput := func(arg string) bool {
		return strings.HasPrefix(arg, "-o") || strings.HasPrefix(arg, "@") || strings.HasPrefix(arg, "%") && !pathOrTriple.MatchString(arg)
	}
	if c.Not || !c.Has("emit-llvm", "emit-llvm-bc", "emit-obj", "S") || slices.ContainsFunc(c.Args, mayHoldOutput) ||
		c.Has("fsyntax-only", "emit-llvm-only", "emit-codegen-only", "E", "ast-dump", "ast-print", "analyze") {
		return
	}
	fix := "-o /dev/null"
	if isOutputRead(run, c) {
		fix = "-o -"
	}
	p.suggestInRun(p.reportRun(run, "clang", strayOutput, "%clang_cc1 %s", fix), clangInput, " "+fix)
}

var (
	pathOrTriple = regexp.MustCompile(`^%([sStTp]\b|\w*triple$)`)
	clangInput   = regexp.MustCompile(`%clang_cc1\b(?:[^|<]*?)\s%s()(?:\s|$)`)
)

var llcInput = regexp.MustCompile(`\bllc\b(?:[^|<]*?)\s%s()(?:\s|$)`)
