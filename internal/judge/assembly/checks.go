package assembly

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
)

// section is a function's CHECK-LABEL, and the directives up to the next.
type section struct {
	input      *ir.Function
	directives []*filecheck.Directive
}

func sections(directives []*filecheck.Directive, input *ir.Module, underscored bool) []*section {
	var all []*section
	current := new(section)
	for _, d := range directives {
		if d.Kind == filecheck.Label {
			current = &section{input: labelled(d.Text, input, underscored)}
			if current.input != nil {
				all = append(all, current)
			}
		}
		current.directives = append(current.directives, d)
	}
	return all
}

func labelled(label string, input *ir.Module, underscored bool) *ir.Function {
	name := strings.Trim(strings.TrimSuffix(label, ":"), `"`)
	f := input.Function(name)
	if f == nil && underscored {
		f = input.Function(strings.TrimPrefix(name, "_"))
	}
	if f == nil || f.IsDeclaration() {
		return nil
	}
	return f
}

// body returns the directives after the label that match lines without a gap.
func (s *section) body() []*filecheck.Directive {
	body := s.directives[1:]
	for i, d := range body {
		if d.Kind != filecheck.Next && d.Kind != filecheck.Empty && (i > 0 || d.Kind != filecheck.Plain) {
			return body[:i]
		}
	}
	return body
}

func (s *section) lines() change.Range {
	return change.Range{First: s.directives[0].Line, Last: s.directives[len(s.body())].Line}
}

// literals undoes what the script does to text that FileCheck would misread. x86's scrubbing keeps the comment.
var literals = strings.NewReplacer(`{{\[}}`, "[", `{{\[\[}}`, "[[", `{{$}}`, "", `{{.*#+}}`, "{{.*}} #")

// opensFunction matches what llc prints before a function's first instruction, and nowhere after it.
var opensFunction = regexp.MustCompile(`%bb\.0:|Lfunc_begin\d+:|\.cfi_startproc|\.seh_proc`)

// isWhole tells whether a body can skip no instruction. The script leaves none out, but people trim what it wrote.
func isWhole(body []*filecheck.Directive) bool {
	return len(body) > 0 && body[0].Kind != filecheck.Plain ||
		slices.ContainsFunc(body, func(d *filecheck.Directive) bool { return opensFunction.MatchString(d.Text) })
}

// assembly returns the lines from the function's start.
func (s *section) assembly() ([]machine.Line, finding.Text) {
	body := s.body()
	if !isWhole(body) {
		return nil, "the CHECK lines leave out some of the function"
	}
	lines := make([]machine.Line, len(body))
	for i, d := range body {
		lines[i] = machine.Line{Number: d.Line, Text: literals.Replace(d.Text)}
	}
	return lines, ""
}
