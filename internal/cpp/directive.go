package cpp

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

// conditional is one branch of an #if. The tree holds the code of all
// branches but those of #if 0, one after the other.
type conditional struct {
	Span
	condition string // of this branch and of the earlier ones in its group
	dead      bool
}

var directivePattern = regexp.MustCompile(`(?s)^#\s*(\w*)\s*(.*)`)

func (s *scanner) directive(span Span) {
	parts := directivePattern.FindStringSubmatch(string(s.masked[span.Start:span.End]))
	name, argument := parts[1], strings.TrimSpace(parts[2])
	blank(s.masked, span)
	if s.dead == 0 {
		s.file.Directives = append(s.file.Directives, Directive{span, name, argument})
	}
	switch name {
	case "if", "ifdef", "ifndef":
		s.openBranch(span.End, argument, name == "if" && argument == "0")
	case "else", "elif", "elifdef", "elifndef":
		if len(s.open) > 0 {
			const longestCondition = 1 << 10
			earlier := s.closeBranch(span.Start)
			s.openBranch(span.End, argument+" "+earlier[:min(len(earlier), longestCondition)], false)
		}
	case "endif":
		if len(s.open) > 0 {
			s.closeBranch(span.Start)
		}
	}
}

func (s *scanner) openBranch(start int, condition string, dead bool) {
	s.open = append(s.open, conditional{Span{Start: start}, condition, dead})
	if dead {
		s.dead++
	}
}

func (s *scanner) closeBranch(end int) (condition string) {
	branch := s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	if branch.dead {
		s.dead--
	}
	branch.End = end
	s.file.conditionals = append(s.file.conditionals, branch)
	return branch.condition
}

// ConditionalOn reports whether n is in any branch of an #if whose condition matches.
func (n *Node) ConditionalOn(macros *regexp.Regexp) bool {
	n.file.spend(len(n.file.conditionals))
	return slices.ContainsFunc(n.file.conditionals, func(branch conditional) bool {
		return branch.Contains(n.Span) && macros.MatchString(branch.condition)
	})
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

func includesNamesakes(d Directive) bool {
	return d.Name == "include" && (strings.Contains(d.Argument, "mlir/") || strings.Contains(d.Argument, "VPlan"))
}

// MayBeNamesake reports whether the file uses MLIR or VPlan, whose blocks and
// types have methods of the same names as LLVM IR's.
func (n *Node) MayBeNamesake() bool { return n != nil && n.file.hasNamesakes }
