package rules

import (
	"regexp"
	"slices"
	"strings"
)

var testStrayOutput = &Rule{
	ID: "test-stray-output", Group: Tests, Severity: Error,
	Doc: Doc{
		Title: "`llc` writes a file into the source tree",
		Why: "Given a file and no `-o`, `llc` writes its output beside that file. This dirties the bots' checkouts, " +
			"where lit may then take the file for a test, and fails on a read-only tree.",
		Silent: "`< %s`, inputs under `%t`, `-filetype=null`, and commands with a substitution that may hold `-o`.",
		Bad:    "; RUN: llc -mtriple=x86_64 %s",
		Good:   "; RUN: llc -mtriple=x86_64 %s -filetype=null",
	},
	test: func(p *testPass) {
		for run, c := range p.test.Commands() {
			filetype, hasFiletype := c.Option("filetype")
			if c.Tool != "llc" || !slices.Contains(c.Positional(), "%s") || filetype == "null" || c.Has("o", "version", "help") || c.Opaque() {
				continue
			}
			fix := "-filetype=null"
			switch {
			case c.Stderr == "" && !c.Not && (c.Stdout != "" || strings.Contains(run.Text, "|")):
				fix = "-o -"
			case hasFiletype:
				fix = "-o /dev/null"
			}
			r := p.reportRun(run, "llc", "Without `-o`, `llc %%s` writes its output beside the test, which dirties the source tree and fails if that is read-only. Add %s.", fix)
			p.suggestInRun(r, llcInput, " "+fix)
		}
	},
}

var llcInput = regexp.MustCompile(`\bllc\b(?:[^|<]*?)\s%s()(?:\s|$)`)
