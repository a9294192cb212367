// Package mir lifts generic Machine IR, as GlobalISel's passes read and print it, to LLVM IR.
//
// The meaning of an opcode is a row of one of the tables that [opcodes] merges.
package mir

import (
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/refine"
)

// Lifted is a machine function before and after a pass. Each instruction has the line that it came from.
type Lifted struct {
	Source, Target *ir.Function
	// Results names the fields of the struct that both return. The parameters are named as their registers.
	Results []Port
	// Options say how to compare them.
	Options refine.Options
}

// Lift lifts a machine function and what a pass made of it. The module gives the target, and is
// the one that the test embeds, if any. If it cannot, it says what is not modelled.
func Lift(module *ir.Module, input, output Function) (lifted *Lifted, why finding.Text) {
	why = machine.Refused(func() { lifted = lift(module, input, output) })
	return lifted, why
}

func lift(module *ir.Module, input, output Function) *Lifted {
	before, after := parseBody(input.Body), parseBody(output.Body)
	policy := policyFor(module, before, after)
	p := new(ports)
	lifted := &Lifted{Source: newFunction(module, input.Name), Target: newFunction(module, input.Name)}
	lifted.Options.Machine = policy.confinesPoison
	p.lift(lifted.Source, before, policy)
	policy.isOutput = true
	p.lift(lifted.Target, after, policy)
	lifted.Results = p.outputs
	if len(p.outputs) == 0 && !writesMemory(lifted.Source) {
		machine.Refuse("the function has no result")
	}
	requireSameSpaces(lifted)
	verify(lifted.Source)
	verify(lifted.Target)
	return lifted
}

// newFunction returns an empty function in a module of its own. It has those attributes
// of its namesake that tell a pass what it may assume of floating-point numbers.
func newFunction(module *ir.Module, name string) *ir.Function {
	f := ir.NewFunction(name, ir.FunctionType(ir.Void))
	if declared := module.Function(name); declared != nil {
		f.Attrs = slices.DeleteFunc(slices.Clone(declared.Attrs), func(a ir.Attribute) bool {
			return !strings.Contains(a.Name, "fp-math") && !strings.Contains(a.Name, "denormal") && a.Name != "strictfp"
		})
	}
	own := ir.NewModule()
	own.Triple, own.Layout = module.Triple, module.Layout
	own.Add(f)
	return f
}

func verify(f *ir.Function) {
	if err := ir.VerifyFunction(f); err != nil {
		machine.Refuse("the function is not well formed: %s", err)
	}
}

func writesMemory(f *ir.Function) bool {
	for in := range f.Instructions {
		if in.Op == ir.OpStore || in.Op == ir.OpAtomicRMW || in.Op == ir.OpCmpXchg || in.Op == ir.OpCall && in.Typ.IsVoid() {
			return true
		}
	}
	return false
}

// requireSameSpaces refuses an access that has moved to another address space, as only the target knows which overlap.
func requireSameSpaces(lifted *Lifted) {
	known := map[int]bool{lifted.Source.Module.Layout.AllocaAddrSpace: true}
	for _, f := range []*ir.Function{lifted.Source, lifted.Target} {
		for in := range f.Instructions {
			if in.Op != ir.OpLoad && in.Op != ir.OpStore && in.Op != ir.OpCall {
				continue
			}
			for _, operand := range in.Operands {
				switch t := operand.Type(); {
				case t.IsPointer() && f == lifted.Source:
					known[t.AddrSpace] = true
				case t.IsPointer() && !known[t.AddrSpace]:
					machine.Refuse("an access that moves to address space %d is not modelled", t.AddrSpace)
				}
			}
		}
	}
}

// packing are the opcodes that show that scalars share a register.
var packing = []string{"G_MERGE_VALUES", "G_UNMERGE_VALUES", "G_INSERT", "G_EXTRACT"}

func policyFor(module *ir.Module, before, after []*block) policy {
	p := policy{
		booleans:      booleansByBackend[lit.Backend(module.Triple)],
		dropsVolatile: countVolatiles(after) > countVolatiles(before),
		stackBytes:    2 * maxBits / 8,
	}
	for _, in := range slices.Concat(instructions(before), instructions(after)) {
		hasVector := slices.ContainsFunc(in.defs, func(o operand) bool { return strings.HasPrefix(o.typ, "<") })
		p.confinesPoison = p.confinesPoison || hasVector || slices.Contains(packing, in.opcode)
	}
	return p
}

func instructions(body []*block) []*instruction {
	var all []*instruction
	for _, b := range body {
		all = append(all, b.instructions...)
	}
	return all
}

func countVolatiles(body []*block) (n int) {
	for _, in := range instructions(body) {
		if len(in.accesses) > 0 && strings.Contains(in.accesses[0], "volatile ") {
			n++
		}
	}
	return n
}
