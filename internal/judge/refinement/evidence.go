package refinement

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
)

// maxPairSize leaves room in a comment, and is more than anyone would read.
const maxPairSize = 30_000

func evidenceOf(input, output *ir.Function) []finding.Evidence {
	text := PrintPair(input, output)
	if len(text) > maxPairSize {
		return nil
	}
	return []finding.Evidence{{Title: "The input and the checked output, for `reviewbot ir refine` or Alive2", Language: "llvm", Content: text, Folded: true}}
}

// PrintPair returns a module that holds two functions as @src and @tgt, with all that they refer to.
func PrintPair(input, output *ir.Function) string {
	p := pairModule{Module: ir.NewModule(), seen: map[ir.Value]bool{}}
	p.Triple, p.Layout = input.Module.Triple, input.Module.Layout
	p.define("src", input)
	p.define("tgt", output)
	// The module shares its parts with the test's.
	module := p.Clone()
	for _, f := range module.Functions {
		removeClutter(f)
	}
	return strings.TrimSpace(printedComment.ReplaceAllString(module.String(), ""))
}

var printedComment = regexp.MustCompile(`(?m)^; .*\n| +; (preds = .*|No predecessors!)$`)

type pairModule struct {
	*ir.Module
	seen map[ir.Value]bool
}

func (p *pairModule) define(name string, f *ir.Function) {
	for inst := range f.Instructions {
		for use := range inst.Uses {
			p.include(*use)
		}
	}
	p.include(f.Personality)
	renamed := *f
	renamed.Symbol = ir.Symbol{Name: name, AddrSpace: f.AddrSpace, Attrs: f.Attrs}
	p.Functions = append(p.Functions, &renamed)
}

// include adds the globals and functions that a value refers to.
func (p *pairModule) include(v ir.Value) {
	c, ok := v.(ir.Constant)
	if !ok || p.seen[v] {
		return
	}
	p.seen[v] = true
	switch c := c.(type) {
	case *ir.Global:
		p.Globals = append(p.Globals, c)
		p.include(c.Init)
	case *ir.Function:
		p.Functions = append(p.Functions, declarationOf(c))
	}
	for _, part := range ir.Parts(c) {
		p.include(part)
	}
}

func declarationOf(f *ir.Function) *ir.Function {
	if f.IsDeclaration() {
		return f
	}
	return &ir.Function{
		Symbol: ir.Symbol{Name: f.Name, AddrSpace: f.AddrSpace, Attrs: f.Attrs, UnnamedAddr: f.UnnamedAddr},
		Sig:    f.Sig, Params: f.Params, CallConv: f.CallConv, RetAttrs: f.RetAttrs,
	}
}

// removeClutter drops debug information, and the attributes that every reader of IR gives an intrinsic anyway.
func removeClutter(f *ir.Function) {
	if strings.HasPrefix(f.Name, "llvm.") {
		f.Attrs = nil
	}
	f.Metadata = nil
	for inst := range f.Instructions {
		inst.Records = nil
		inst.Metadata = slices.DeleteFunc(inst.Metadata, func(a ir.Attachment) bool { return a.Kind == "dbg" || a.Kind == "DIAssignID" })
	}
}
