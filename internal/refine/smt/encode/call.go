package encode

import (
	"fmt"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec"
	library "reviewbot/internal/refine/exec/intrinsic"
	"reviewbot/internal/refine/exec/libc"
	"reviewbot/internal/refine/smt/term"
)

// call is one to a function that is only declared. The target must make the source's calls, in their order.
type call struct {
	// callee has the name and the types. An indirect call's pointer is its first argument.
	callee string
	args   value
	before state
	// reads says that the callee may read memory.
	reads bool
}

// callResult is what the callee of the call with some number returns.
type callResult struct {
	number, returns *term.Term
	value           value
}

func (r *run) call(in *ir.Instruction) value {
	f := in.Callee()
	if f != nil && strings.HasPrefix(f.Name, "llvm.dbg.") {
		return nil
	}
	admitCall(in)
	declared := new(ir.Function)
	if f != nil {
		declared = f
	}
	args := make([]value, len(in.Operands))
	for i, operand := range in.Operands {
		attrs := in.Call.ArgAttr(i)
		if i < len(declared.Params) {
			attrs = slices.Concat(attrs, declared.Params[i].Attrs)
		}
		args[i] = r.constrain(r.value(operand), operand.Type(), attrs)
	}
	var result value
	if encode := intrinsics[library.Name(declared)]; encode != nil {
		require(ir.HasIntrinsic(f.Intrinsic(), f.Sig), f.Intrinsic())
		result = encode(r, in, args)
	} else {
		result = r.relaxAll(in, r.unknownCall(in, declared, args))
	}
	r.demand(r.Bool(!in.Call.Attrs.Has("noreturn") && !declared.Attrs.Has("noreturn")))
	return r.constrain(result, in.Typ, slices.Concat(in.Call.RetAttrs, declared.RetAttrs, metadataAttributes(in)))
}

// builtins counts the calls whose meaning LLVM knows and the encoding does not. They are taken as any other
// call, so where a target adds or drops one, a solver could only find a difference that is none.
func builtins(f *ir.Function) map[string]int {
	counts := map[string]int{}
	for in := range f.Instructions {
		callee := in.Callee()
		if callee == nil || strings.HasPrefix(callee.Name, "llvm.dbg.") {
			continue
		}
		if name := library.Name(callee); name != "" && intrinsics[name] == nil || libc.IsKnown(callee.Name) {
			counts[callee.Name]++
		}
	}
	return counts
}

// unknownCall gives the nth call of either function the same result and effects, which is right if they make it alike.
func (r *run) unknownCall(in *ir.Instruction, declared *ir.Function, args []value) value {
	require(declared.Name != exec.Unchecked, "a part that is not known")
	effects := (in.Call.Attrs.Memory() & declared.Attrs.Memory()).Any()
	// Fast-math flags speak of the arguments too, so calls that differ in them are not alike.
	callee := fmt.Sprintf("%q %s %s %v", declared.Name, in.Call.CallConv, in.Flags, laneTypes(in.Typ))
	c := call{callee: callee, before: r.now, reads: effects != ir.NoAccess}
	if declared.Name == "" {
		c.args = slices.Clone(r.value(in.Call.Callee))
		r.demand(c.args[0].isDefined())
	}
	for i, arg := range args {
		c.callee, c.args = c.callee+fmt.Sprint(laneTypes(in.Operands[i].Type())), append(c.args, arg...)
		c.reads = c.reads || in.Call.ArgAttr(i).Has("byval")
	}
	r.calls, r.shown = append(r.calls, c), append(r.shown, args...)

	number, has := r.now.calls, func(name string) bool { return in.Call.Attrs.Has(name) || declared.Attrs.Has(name) }
	returns := r.Bool(has("willreturn") && has("nounwind")).Or(r.Unknown("returns", 0, number))
	r.now.reached, r.now.calls = r.now.reached.And(returns), number.Add(number.Int(1))
	if effects&ir.Write != 0 {
		r.now.epoch, r.now.memory = r.now.calls, r.givenMemory(r.now.calls)
	}
	result := r.input(fmt.Sprint("result of type ", laneTypes(in.Typ)), in.Typ, number)
	r.callResults = append(r.callResults, callResult{number, returns, result})
	return result
}

// callsRefine holds if each call that the target makes is allowed by the source's call of that number.
func (env *environment) callsRefine(source, target []call) *term.Term {
	var all []*term.Term
	for _, made := range target {
		var matches []*term.Term
		for _, wanted := range source {
			if sameTurn := wanted.before.calls.Eq(made.before.calls); wanted.callee == made.callee && sameTurn != env.False {
				matches = append(matches, env.All(wanted.before.reached, sameTurn, env.callRefines(wanted, made)))
			}
		}
		all = append(all, made.before.reached.Implies(env.Any(matches...)))
	}
	return env.All(all...)
}

func (env *environment) callRefines(source, target call) *term.Term {
	same := env.valueRefines(source.args, target.args)
	if source.reads || target.reads {
		same = same.And(env.memoryRefines(source.before.memory, target.before.memory))
	}
	return same
}
