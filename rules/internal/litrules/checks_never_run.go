package litrules

import (
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/rules/internal/engine"
)

var checksNeverRun = &rule{
	ID: "checks-never-run", Group: engine.Tests, Severity: finding.Error,
	Doc: engine.Doc{
		Title: "CHECK lines in a test that never runs FileCheck",
		Why: "Without FileCheck, the test shows only that the tool does not crash, and its CHECK lines are comments. " +
			"Pipe the output to `FileCheck %s`, with `2>&1` for diagnostics.",
		Silent: "Tests in which a substitution or a script may run FileCheck, that keep it in a disabled RUN line, " +
			"that another changed test names, or that are marked `XFAIL`.",
		Bad:  "; RUN: opt -S -passes=gvn %s\n; CHECK: ret i32 0",
		Good: "; RUN: opt -S -passes=gvn %s | FileCheck %s\n; CHECK: ret i32 0",
	},
	Run: onWholeTests(func(p *pass) {
		if len(p.test.Checks) > 0 || len(p.test.XFail) > 0 || p.mayHideFileCheck() {
			return
		}
		unread := slices.DeleteFunc(slices.Clone(p.test.Comments()), func(c testfile.Comment) bool {
			isCheck := c.Word == filecheck.DefaultPrefix || strings.HasPrefix(c.Word, filecheck.DefaultPrefix+"-")
			return !isCheck || !c.HasColon() || isDisabledPrefix(p.test, c.Word)
		})
		if len(unread) == 0 || len(p.prefixesOfDisabledRuns()) > 0 || p.isNamedByAnotherTest() {
			return
		}
		line := unread[max(0, slices.IndexFunc(unread, func(c testfile.Comment) bool { return p.Changed.Has(c.Line) }))].Line
		if run := p.firstChangedRun(); run != nil {
			line = run.Line
		}
		p.ReportLines(line, line, "No RUN line runs FileCheck, so the CHECK lines from line %d on are never checked. "+
			"Pipe the output to `FileCheck %%s`, with `2>&1` if they check diagnostics.", unread[0].Line).About("", "RUN").EvenOnOldLines()
	}),
}
