package rules

import (
	"path"
	"slices"
	"strings"
)

var finalNewline = &Rule{
	ID: "final-newline", Group: Tests, Severity: Nit,
	Doc: Doc{
		Title:  "A file without a final newline",
		Why:    "The next change that appends to the file has to touch its last line too. No formatter covers `.ll`, `.mir` and `.td` files.",
		Silent: "`Inputs` directories, and tests whose name says that they are about the end of a file.",
		Bad:    "}\n\\ No newline at end of file",
		Good:   "}",
	},
	test: func(p *testPass) {
		if p.text == "" || strings.HasSuffix(p.text, "\n") || p.file.Partial ||
			!slices.Contains([]string{".ll", ".mir", ".td"}, path.Ext(p.path)) || mentionsAny(path.Base(p.path), "eof", "newline", "end-of-file") {
			return
		}
		p.reportLines(len(p.lines), len(p.lines), "The file does not end in a newline. Add one.").about("", p.file.Path)
	},
}
