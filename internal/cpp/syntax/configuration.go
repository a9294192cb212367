package syntax

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// configuration says which conditions of #if hold. One that it does not name is
// settled where it first occurs, in favour of that branch.
type configuration map[string]bool

// assumption is one link of what a configuration must say to reach a branch.
type assumption struct {
	condition string
	holds     bool
	earlier   *assumption
}

// branch is one branch of an #if.
type branch struct {
	Span
	conditions string // of this branch and of the earlier ones in its group
	// needs leads to this branch, and passing to the next of its group.
	needs, passing *assumption
	// settled is set once the group has taken a branch, or if it lies in one not taken.
	taken, settled bool
	dead           bool // under #if 0
	hasCode        bool
}

var definedMacro = regexp.MustCompile(`^defined\s*\(?\s*(\w+)\s*\)?$`)

// normalise gives one spelling to the tests of a single macro, so that they agree throughout a file.
func normalise(directive, argument string) (condition string, holds bool) {
	switch {
	case directive == "else":
		return "1", true
	case strings.HasSuffix(directive, "def"):
		return argument, !strings.HasSuffix(directive, "ndef")
	case strings.ContainsAny(argument, "&|=<>"):
		return argument, true
	}
	condition, negated := strings.CutPrefix(argument, "!")
	return definedMacro.ReplaceAllString(condition, "$1"), !negated
}

// openBranch starts a branch that follows another in its group, or for an #if follows the zero branch.
func (s *scanner) openBranch(d Directive, previous branch) {
	const longestConditions = 1 << 10
	outer := s.branch()
	if previous.passing == nil {
		previous.passing, previous.settled = outer.needs, !outer.taken
	}
	condition, holds := normalise(d.Name, d.Argument)
	b := branch{
		Span:       Span{Start: d.End},
		conditions: d.Argument + " " + previous.conditions[:min(len(previous.conditions), longestConditions)],
		needs:      &assumption{condition, holds, previous.passing},
		passing:    &assumption{condition, !holds, previous.passing},
		dead:       outer.dead || condition == "0" && holds,
	}
	if !previous.settled {
		b.taken = s.file.configuration.assume(condition, holds)
	}
	b.settled = previous.settled || b.taken
	s.open = append(s.open, b)
}

func (s *scanner) closeBranch(end int) branch {
	b := *s.branch()
	s.open = s.open[:len(s.open)-1]
	b.End = end
	s.file.branches = append(s.file.branches, b)
	return b
}

// branch returns the innermost branch around the current offset. The first stands for the whole file.
func (s *scanner) branch() *branch { return &s.open[len(s.open)-1] }

func newConfiguration() configuration { return configuration{"0": false, "1": true} }

// assume settles a condition unless it is settled, and reports whether it is as asked.
func (c configuration) assume(condition string, holds bool) bool {
	if _, settled := c[condition]; !settled {
		c[condition] = holds
	}
	return c[condition] == holds
}

// reaching returns the configuration with all that a branch needs, or false if they contradict each other.
func (c configuration) reaching(b branch) (configuration, bool) {
	c = maps.Clone(c)
	for a := b.needs; a != nil; a = a.earlier {
		if !c.assume(a.condition, a.holds) {
			return nil, false
		}
	}
	return c, true
}

// maxConfigurations bounds how often one source is parsed, and maxBranches how many branches one parse tries to add.
const (
	maxConfigurations = 6
	maxBranches       = 200
)

// ParseAll is [Parse] for as many configurations as it takes to read each wanted
// branch of an #if. All but the first hold only the functions that differ. It
// also returns the branches that are left unread at the limit.
func ParseAll(source string, wanted func(firstLine, lastLine int) bool) (files []*File, unread []Span, err error) {
	first, err := Parse(source, wanted)
	if err != nil {
		return nil, nil, err
	}
	files = []*File{first}
	left := slices.DeleteFunc(slices.Clone(first.branches), func(b branch) bool {
		return b.taken || b.dead || !b.hasCode || !wanted(first.Line(b.Start), first.Line(b.End))
	})
	for len(left) > 0 && len(files) < maxConfigurations {
		var reached []branch
		next := newConfiguration()
		next, reached, left = next.cover(left)
		if len(reached) == 0 {
			continue
		}
		file, err := parse(source, next, func(firstLine, lastLine int) bool {
			return wanted(firstLine, lastLine) && slices.ContainsFunc(reached, func(b branch) bool {
				return first.Line(b.Start) <= lastLine && firstLine <= first.Line(b.End)
			})
		})
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file)
	}
	for _, b := range left {
		unread = append(unread, b.Span)
	}
	return files, unread, nil
}

// cover extends a configuration to reach as many of the branches as agree. It drops those that none reaches.
func (c configuration) cover(branches []branch) (extended configuration, reached, left []branch) {
	tried := min(len(branches), maxBranches)
	for _, b := range branches[:tried] {
		if wider, ok := c.reaching(b); ok {
			c, reached = wider, append(reached, b)
		} else if _, possible := newConfiguration().reaching(b); possible {
			left = append(left, b)
		}
	}
	return c, reached, append(left, branches[tried:]...)
}

// ConditionalOn reports whether n is in any branch of an #if whose condition matches.
func (n *Node) ConditionalOn(macros *regexp.Regexp) bool {
	n.file.Spend(len(n.file.branches))
	return slices.ContainsFunc(n.file.branches, func(b branch) bool { return b.Contains(n.Span) && macros.MatchString(b.conditions) })
}

// Whole returns the same configuration with the body of every function. That may
// take another parse, so a rule asks about other functions only when it must.
func (f *File) Whole() *File {
	if f.whole == nil {
		f.whole = f
		if whole, err := parse(f.Source, f.configuration, func(int, int) bool { return true }); err == nil {
			f.whole, whole.budget = whole, f.budget
		}
	}
	return f.whole
}
