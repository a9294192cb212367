package cpprules

import (
	"regexp"
	"slices"

	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/rules/internal/engine"
)

// atMergeBase returns the function around n as it was before the change, if the change removes text that matches.
func (p *pass) atMergeBase(n *syntax.Node, removed *regexp.Regexp) *syntax.Node {
	diff, err := p.File.Diff()
	if p.AtBase || err != nil || !removed.MatchString(diff.RemovedText) {
		return nil
	}
	return engine.Once(p.Review, "changed functions of "+p.Path, func() map[string]*syntax.Node {
		functions := map[string]*syntax.Node{}
		text, _ := p.File.Base() // The diff was made from it.
		if base, err := syntax.Parse(text, diff.BaseTouched.Overlaps); err == nil {
			for function := range base.Root.All(syntax.Function) {
				if function.Field("body").Child(0) != nil {
					functions[scopeOf(function)] = function
				}
			}
		}
		return functions
	})[scopeOf(n)]
}

// phiGuard matches the ways in which code keeps clear of PHIs.
var phiGuard = regexp.MustCompile(`getFirstInsertionPt|getFirstNonP[Hh][Ii]|SkipPHIs|getInsertionPointAfterDef|isa<PHINode>|\bisP[Hh][Ii]\(`)

// lostPHIGuard tells whether the change leaves the function around n with fewer such guards than it had.
func (p *pass) lostPHIGuard(n *syntax.Node) bool {
	count := func(function *syntax.Node) int { return len(phiGuard.FindAllString(function.Text(), -1)) }
	return count(p.atMergeBase(n, phiGuard)) > count(n.Body())
}

var condition = regexp.MustCompile(`\bif\b|&&|\|\|`)

// lostItsTest tells whether the change leaves a call as it is, and removes a null test of the variable that holds its result.
func (p *pass) lostItsTest(result *flow.Value) bool {
	if result.Var == nil || result.Type().Builtin && !result.Type().Pointer || p.isChanged(result.Node.Span) {
		return false
	}
	return p.atMergeBase(result.Node, condition).Has(func(call *syntax.Node) bool {
		v := call.Initializes()
		return v != nil && v.Name.Text() == result.Var.Name.Text() && call.Code() == result.Node.Code() && nullTestsOf(v) > nullTestsOf(result.Var)
	})
}

func nullTestsOf(v *syntax.Var) int {
	return len(slices.DeleteFunc(slices.Clone(v.Uses), func(use *syntax.Node) bool { return !isNullTest(use) }))
}
