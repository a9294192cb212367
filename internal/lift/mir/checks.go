package mir

import (
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/pattern"
	"reviewbot/internal/llvm/filecheck"
)

// Checked is the function that a run of CHECK lines describes.
type Checked struct {
	Function
	// First and Last are the lines of the label and of the last directive.
	First, Last int
	// Incomplete says why the lines may leave out an instruction, if they may.
	Incomplete finding.Text
}

// FromChecks reads the functions from the directives that one RUN line enables. A capture such as
// [[COPY:%[0-9]+]] becomes a register of that name. generated says that the update script wrote
// every line: it then checks each instruction, though until LLVM 13 it did not use CHECK-NEXT.
func FromChecks(directives []*filecheck.Directive, generated bool) []Checked {
	var functions []Checked
	expander := pattern.NewExpander()
	var f *Checked
	for _, d := range directives {
		text := strings.TrimSpace(pattern.Readable(expander.Expand(d)))
		name, isName := strings.CutPrefix(text, "name:")
		switch {
		case d.Kind == filecheck.Label && isName:
			functions = append(functions, Checked{Function: Function{Name: unquote(name)}, First: d.Line, Last: d.Line})
			f = &functions[len(functions)-1]
		case d.Kind == filecheck.Label:
			f = nil
		case f != nil && d.Line > 0:
			f.add(d, text, generated)
		}
	}
	for n := range functions {
		if f := &functions[n]; !generated && f.Incomplete == "" && !endsInReturn(f.Body) {
			f.Incomplete = "the CHECK lines were not generated, and do not end in a return"
		}
	}
	return functions
}

func (f *Checked) add(d *filecheck.Directive, text string, generated bool) {
	follows := d.Kind == filecheck.Next || d.Kind == filecheck.Empty
	opens := len(f.Body) == 0 && (strings.HasPrefix(text, "bb.") || strings.HasPrefix(text, "liveins:"))
	written := generated && d.Line == f.Last+1
	if !follows && (d.Kind != filecheck.Plain || d.Count > 1 || !opens && !written) {
		f.Incomplete = finding.Textf("%s may skip instructions", d.Name())
	}
	f.Last = d.Line
	if strings.ReplaceAll(d.Text, " ", "") != "{{$}}" {
		f.Body = append(f.Body, Line{d.Line, text})
	}
}

func endsInReturn(body []Line) bool { return len(body) > 0 && isReturn(body[len(body)-1].Text) }
