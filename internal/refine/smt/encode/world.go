package encode

import (
	"fmt"
	"maps"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/smt/term"
)

// world is what both functions share: their input, and the callers and callees behind it.
type world struct {
	*term.Builder
	source      *ir.Function
	layout      *ir.DataLayout
	onlyDefined bool
	// arguments has no lanes for a parameter that neither function uses or constrains.
	arguments []value
	// facts hold in every real execution.
	facts []*term.Term

	objects
	memories
	// callResults holds every result that a callee has been asked for.
	callResults []callResult
	// hasUndef says that either function has an undef constant.
	hasUndef bool
	// hasBuiltins says that they call what the interpreter knows more of.
	hasBuiltins bool
}

func newWorld(source, target *ir.Function, onlyDefined bool) *world {
	w := &world{Builder: term.NewBuilder(room), source: source, layout: source.Module.Layout, onlyDefined: onlyDefined}
	require(source.Sig.Equal(target.Sig), "different types")
	require(w.layout.String() == target.Module.Layout.String() && len(w.layout.Unknown()) == 0, "the data layout")
	w.nullIsValid = source.Attrs.Has("null_pointer_is_valid")
	require(w.nullIsValid == target.Attrs.Has("null_pointer_is_valid"), "null_pointer_is_valid")

	known := builtins(source)
	require(maps.Equal(known, builtins(target)), "a call to an intrinsic or library function that is added or dropped")
	w.hasBuiltins = len(known) > 0

	w.given = map[*term.Term]*memory{}
	used := map[ir.Value]bool{}
	for _, f := range []*ir.Function{source, target} {
		admitFunction(f)
		for in := range f.Instructions {
			for operand := range in.Uses {
				used[*operand] = true
			}
			w.survey(in)
		}
	}
	for i, param := range source.Params {
		other := target.Params[i]
		var argument value
		if used[param] || used[other] || len(param.Attrs)+len(other.Attrs) > 0 {
			w.surveyType(param.Typ)
			require(sameLanes(param.Typ, other.Typ), "different types")
			argument = w.input(fmt.Sprint("argument ", i), param.Typ)
		}
		w.arguments = append(w.arguments, argument)
	}
	require(sameLanes(source.Sig.Result, target.Sig.Result), "different types")
	w.separateArguments()
	return w
}

// input is any value of a type but undef. It is the same for the same name and keys.
func (w *world) input(name string, t *ir.Type, keys ...*term.Term) value {
	var v value
	for i, scalar := range laneTypes(t) {
		unknown := func(part string, width int) *term.Term {
			return w.Unknown(fmt.Sprint(name, " lane ", i, " ", part), width, keys...)
		}
		l := w.lane(unknown("bits", w.width(scalar)), w.False)
		if !w.onlyDefined {
			l.poison = unknown("poison", 0)
		}
		if scalar.IsPointer() {
			l.object = unknown("object", objectWidth)
		}
		v = append(v, l)
	}
	return v
}

func (w *world) assume(fact *term.Term) { w.facts = append(w.facts, fact) }
