package refinement

import (
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
)

// whyNotIsolated is empty if a pass on the whole module knows no more of a function than its own
// text says: it may have callers elsewhere, and all that it refers to may be used or defined elsewhere.
func whyNotIsolated(f *ir.Function) finding.Text {
	if f.Linkage != "" {
		return finding.Textf("it is %s", f.Linkage)
	}
	var pending []ir.Value
	for inst := range f.Instructions {
		for use := range inst.Uses {
			pending = append(pending, *use)
		}
	}
	seen := map[ir.Value]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		c, isConstant := pending[0].(ir.Constant)
		if !isConstant || seen[c] {
			continue
		}
		seen[c] = true
		switch c := c.(type) {
		case *ir.Function:
			if !c.IsDeclaration() {
				return finding.Textf("it refers to %s, which the test defines", "@"+c.Name)
			}
		case *ir.Global:
			if c.Linkage != "" {
				return finding.Textf("it refers to %s, which is %s", "@"+c.Name, c.Linkage)
			}
			pending = append(pending, c.Init)
		}
		for _, part := range ir.Parts(c) {
			pending = append(pending, part)
		}
	}
	return ""
}
