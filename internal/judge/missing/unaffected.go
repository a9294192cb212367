package missing

import (
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/report"
)

// unaffectedFunctions names those that had their present CHECK lines before the change's first commit of C++.
func unaffectedFunctions(t *judge.Test) map[string]bool {
	if t.Change.BeforeCode == nil {
		return nil
	}
	raw, err := t.Change.BeforeCode(t.File.Path)
	if err != nil {
		return nil
	}
	text, err := change.Decode(raw)
	if err != nil {
		return nil
	}
	earlier := testfile.Parse(t.File.Path, text).Bodies()
	unaffected := map[string]bool{}
	for _, body := range t.Head.Bodies() {
		soFar, seen := unaffected[body.Function]
		unaffected[body.Function] = (soFar || !seen) && slices.ContainsFunc(earlier, func(old testfile.Body) bool {
			return old.Function == body.Function && old.Prefix == body.Prefix &&
				slices.EqualFunc(old.Directives, body.Directives, func(a, b filecheck.Directive) bool { return a.Text == b.Text })
		})
	}
	return unaffected
}

// remarkUnaffected speaks once for the new functions of a test that were folded without the fix.
func (r *review) remarkUnaffected(folds []*fold) {
	if len(folds) == 0 {
		return
	}
	var names []string
	for _, f := range folds {
		names = append(names, "@"+f.Name)
	}
	first := folds[0]
	r.remark(first.test, unaffectedTest, finding.Finding{
		Rule: report.RuleUnaffectedTest, Severity: finding.Nit, Line: first.Input.First, Scope: first.Name,
		Message: finding.Textf("The output for %s was the same before the commit that edits the C++. Something else folds that input, so it does not test the new code.",
			finding.List(names, 3)),
	})
}
