package syntax

import (
	"regexp"
	"slices"
	"strings"
)

// Directive is a preprocessor line.
type Directive struct {
	Span
	Name     string // such as "include"
	Argument string
}

var directivePattern = regexp.MustCompile(`(?s)^#\s*(\w*)\s*(.*)`)

func (s *scanner) directive(span Span) {
	parts := directivePattern.FindStringSubmatch(string(s.masked[span.Start:span.End]))
	d := Directive{span, parts[1], strings.TrimSpace(parts[2])}
	blank(s.masked, span)
	if !s.branch().dead {
		s.file.Directives = append(s.file.Directives, d)
	}
	switch inGroup := len(s.open) > 1; {
	case strings.HasPrefix(d.Name, "if"):
		s.openBranch(d, branch{})
	case strings.HasPrefix(d.Name, "el") && inGroup:
		s.openBranch(d, s.closeBranch(span.Start))
	case d.Name == "endif" && inGroup:
		s.closeBranch(span.Start)
	}
}

// HasDirective reports whether a preprocessor line lies in the span.
func (f *File) HasDirective(span Span) bool {
	i, _ := slices.BinarySearchFunc(f.Directives, span.Start, func(d Directive, at int) int { return d.Start - at })
	return i < len(f.Directives) && f.Directives[i].Start < span.End
}

// CommentsIn returns the comments that start in the span.
func (f *File) CommentsIn(span Span) []Span {
	byStart := func(comment Span, at int) int { return comment.Start - at }
	first, _ := slices.BinarySearchFunc(f.Comments, span.Start, byStart)
	end, _ := slices.BinarySearchFunc(f.Comments, span.End, byStart)
	return f.Comments[first:max(first, end)]
}

// Includes reports whether the file includes a header whose path has the text.
func (f *File) Includes(text string) bool {
	return slices.ContainsFunc(f.Directives, func(d Directive) bool { return d.Name == "include" && strings.Contains(d.Argument, text) })
}
