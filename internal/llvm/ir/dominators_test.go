package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"reviewbot/internal/llvm/ir"
)

func randomGraph(random *rand.Rand) *ir.Function {
	f := ir.NewFunction("f", ir.FunctionType(ir.Void))
	for range 2 + random.IntN(12) {
		f.AddBlock("b")
	}
	for _, b := range f.Blocks {
		b.Append(ir.NewInstruction(ir.OpBr, ir.Void, ir.Zero(ir.I1), pick(random, f.Blocks[1:]), pick(random, f.Blocks[1:])))
	}
	return f
}

// reaches reports whether a path leads from one block to another without touching a third.
func reaches(from, to, avoiding *ir.Block) bool {
	seen := map[*ir.Block]bool{avoiding: true}
	var walk func(*ir.Block) bool
	walk = func(b *ir.Block) bool {
		if seen[b] {
			return false
		}
		seen[b] = true
		return b == to || slices.ContainsFunc(b.Successors(), walk)
	}
	return walk(from)
}

func TestDominanceMatchesItsDefinition(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(9, 10))
	for range 200 {
		f := randomGraph(random)
		dom, order := ir.NewDomTree(f), f.ReversePostOrder()
		for _, a := range f.Blocks {
			for _, b := range f.Blocks {
				want := !reaches(f.Blocks[0], b, a)
				if dom.Dominates(a, b) != want {
					t.Fatalf("%s dominates %s is not %v in\n%s", a.Name, b.Name, want, f)
				}
				if want && dom.Reachable(b) && slices.Index(order, a) > slices.Index(order, b) {
					t.Fatalf("%s comes before its dominator %s in\n%s", b.Name, a.Name, f)
				}
			}
		}
	}
}

func TestLoopsMatchTheirDefinition(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(11, 12))
	for range 200 {
		f := randomGraph(random)
		dom, loops, preds := ir.NewDomTree(f), ir.FindLoops(f), f.Predecessors()
		for _, header := range f.Blocks {
			loop := loops.Innermost(header)
			for _, b := range f.Blocks {
				want := dom.Reachable(b) && slices.ContainsFunc(preds[header], func(latch *ir.Block) bool {
					return dom.Reachable(latch) && dom.Dominates(header, latch) && (b == header || reaches(b, latch, header))
				})
				if got := loop != nil && loop.Header == header && loop.Contains(b); got != want {
					t.Fatalf("%s is in the loop of %s is not %v in\n%s", b.Name, header.Name, want, f)
				}
			}
		}
	}
}
