package litrules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/rules/internal/engine"
)

var runLineRepeated = &rule{
	ID: "run-line-repeated", Group: engine.Tests, Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "A RUN line that repeats another",
		Why: "The copy checks nothing new. It is usually a line that was pasted and then not edited, " +
			"so the target or option that it was meant for is not tested.",
		Silent: "Lines that do not start from `%s`, that use temporary files or caches, or that check no result, and all after a `cd` or an `export`.",
		Bad:    "; RUN: llc -mtriple=riscv32 < %s | FileCheck %s\n; RUN: llc -mtriple=riscv32 < %s | FileCheck %s",
		Good:   "; RUN: llc -mtriple=riscv32 < %s | FileCheck %s\n; RUN: llc -mtriple=riscv64 < %s | FileCheck %s",
	},
	Run: onWholeTests(func(p *pass) {
		earlier := map[string]*lit.Run{}
		for i := range p.test.Runs {
			run := &p.test.Runs[i]
			commands := slices.Concat(run.Pipelines...)
			if slices.ContainsFunc(commands, changesShell) {
				break
			}
			if !slices.ContainsFunc(commands, checksResult) || !readsOnlyTheTest(run) {
				continue
			}
			key := fmt.Sprint(run.Conditions, strings.Fields(run.Text))
			if first := earlier[key]; first == nil {
				earlier[key] = run
			} else {
				p.reportRepeatedRun(first, run)
			}
		}
		p.keepFirstInline(byRule)
	}),
}

// reportRepeatedRun blames whichever of the two the change wrote.
func (p *pass) reportRepeatedRun(first, second *lit.Run) {
	if p.isRunChanged(first) && !p.isRunChanged(second) {
		first, second = second, first
	}
	p.reportRun(second, second.Text, "This RUN line is the same as the one at line %d, so it checks nothing new. "+
		"Give it the option or target that it was meant to have, or delete it.", first.Line)
}

func changesShell(c lit.Command) bool {
	return slices.Contains([]string{"cd", "pushd", "popd", "export", "unset", "ulimit", "umask"}, c.Tool)
}

func checksResult(c lit.Command) bool { return c.IsFileCheck() || verifiesDiagnostics(c) }

// keepsState matches what may let a second run test something else, such as a warm cache.
var keepsState = regexp.MustCompile(`%[/:{]?[tT]|(?i:cache|-fmodules|random|shuffle-sections)`)

func readsOnlyTheTest(run *lit.Run) bool {
	first := run.Pipelines[0][0]
	return (first.Stdin == "%s" || slices.Contains(first.Args, "%s")) && !first.IsFileCheck() && !keepsState.MatchString(run.Text)
}
