package litrules

import (
	"path"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var finalNewline = &rule{
	ID: "final-newline", Group: engine.Tests, Severity: finding.Nit, Summary: true,
	Doc: engine.Doc{
		Title:  "A file without a final newline",
		Why:    "The next change that appends to the file has to touch its last line too. No formatter covers `.ll`, `.mir` and `.td` files.",
		Silent: "`Inputs` directories, and tests whose name says that they are about the end of a file.",
		Bad:    "}\n\\ No newline at end of file",
		Good:   "}",
	},
	Run: func(p *pass) {
		if p.Text == "" || strings.HasSuffix(p.Text, "\n") || p.File.Partial ||
			!slices.Contains([]string{".ll", ".mir", ".td"}, path.Ext(p.Path)) || mentionsAny(path.Base(p.Path), "eof", "newline", "end-of-file") {
			return
		}
		p.ReportLines(len(p.Lines), len(p.Lines), "The file does not end in a newline. Add one.").About("", p.File.Path)
	},
}
