// Package llvmir rebuilds, from a test's CHECK lines, the functions that they describe.
//
// [NewFile] splits the directives of one RUN line by function, and [File.Lift]
// rebuilds one function. What the lines leave unknown is filled in so that it
// cannot make the function look wrong, or else is named in [Function.Unknown].
package llvmir

import (
	"regexp"
	"strings"

	"reviewbot/internal/lift/pattern"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
)

// File is the CHECK lines of one RUN line. It is safe for concurrent use.
type File struct {
	// Sections is in the order of the file, with at most one for a function.
	Sections []*Section
	// KeepsExits says that the passes leave the blocks after a loop as the input has them,
	// so that those may stand in where the CHECK lines stop short. Set it before the first Lift.
	KeepsExits bool

	input *ir.Module
	// types holds the input's named types by variable.
	types map[string][]string
	// definitions holds the checked globals, attribute groups and metadata, by sigil and name.
	definitions map[string]directive
}

// Section is the CHECK lines of one of the input's functions.
type Section struct {
	Input *ir.Function
	// First and Last are lines of the test.
	First, Last int

	header directive
	// body holds the directives that leave no line of the output unchecked.
	body []directive
	// gap is the line of the directive that ends body by skipping output, or 0.
	gap int
}

// directive is a CHECK line, expanded to text with holes.
type directive struct {
	line int
	text string
}

func (d directive) tokenize() line { return tokenize(d.line, d.text) }

// NewFile finds the sections among the directives that one RUN line enables.
func NewFile(input *ir.Module, directives []*filecheck.Directive) *File {
	f := &File{input: input, types: map[string][]string{}, definitions: map[string]directive{}}
	for _, t := range input.NamedTypes() {
		variable := variableFor(t.Name)
		f.types[variable] = append(f.types[variable], t.String())
	}
	expander, seen := pattern.NewExpander(), map[*ir.Function]bool{}
	var open *Section
	for _, d := range directives {
		expanded := directive{d.Line, expander.Expand(d)}
		switch {
		case d.Kind == filecheck.Label || d.Kind == filecheck.Plain && strings.HasPrefix(expanded.text, "define "):
			open = nil
			if function := f.functionNamedBy(expanded); function != nil && !seen[function] {
				seen[function] = true
				open = &Section{Input: function, First: d.Line, Last: d.Line, header: expanded}
				f.Sections = append(f.Sections, open)
			}
		case d.Kind == filecheck.Not || d.Kind == filecheck.Empty:
		case f.noteDefinition(expanded), strings.HasPrefix(expanded.text, "Function Attrs:"):
			open = nil
		case open != nil && !open.take(d, expanded):
			open = nil
		}
	}
	return f
}

var functionInLabel = regexp.MustCompile(`@([-\w.$]+|"[^"]+")(\(|$)`)

func (f *File) functionNamedBy(label directive) *ir.Function {
	match := functionInLabel.FindStringSubmatch(label.text)
	if match == nil {
		return nil
	}
	function := f.input.Function(strings.Trim(match[1], `"`))
	if function == nil || function.IsDeclaration() {
		return nil
	}
	// A bare name also matches the start of a longer one, so it must stand in its function.
	isBare := match[2] == "" && !strings.HasPrefix(label.text, "define ")
	if isBare && (label.line < function.Pos.Line-1 || label.line > function.EndLine) {
		return nil
	}
	return function
}

// take adds a directive to the section, and tells whether more may follow.
func (s *Section) take(d *filecheck.Directive, expanded directive) bool {
	switch {
	case d.Kind == filecheck.Same && len(s.body) == 0 && d.Line-s.First < maxHeaderLines:
		s.header.text += expanded.text
	case d.Kind == filecheck.Next && expanded.text == "}":
		return false
	case d.Kind == filecheck.Next, d.Kind == filecheck.Plain && d.Count == 1 && s.mayFollowGap(expanded.tokenize()):
		s.body = append(s.body, expanded)
	default:
		s.gap = d.Line
		return false
	}
	s.Last = d.Line
	return true
}

// mayFollowGap tells whether skipping to a line loses nothing that matters. A
// skipped block is either unreachable or missed by a branch, unless it is the first.
func (s *Section) mayFollowGap(l line) bool {
	if !l.isLabel() {
		return false
	}
	return len(s.body) > 0 || len(s.Input.Blocks) > 0 && l.at(0).text == s.Input.Blocks[0].Name
}
