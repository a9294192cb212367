package encode

import (
	"fmt"
	"maps"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/smt/term"
)

// environment is what both functions share: their input, and the callers and callees behind it.
type environment struct {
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

func newEnvironment(source, target *ir.Function, onlyDefined bool) *environment {
	env := &environment{Builder: term.NewBuilder(room), source: source, layout: source.Module.Layout, onlyDefined: onlyDefined}
	require(source.Sig.Equal(target.Sig), "different types")
	require(env.layout.String() == target.Module.Layout.String() && len(env.layout.Unknown()) == 0, "the data layout")
	env.nullIsValid = source.Attrs.Has("null_pointer_is_valid")
	require(env.nullIsValid == target.Attrs.Has("null_pointer_is_valid"), "null_pointer_is_valid")

	known := builtins(source)
	require(maps.Equal(known, builtins(target)), "a call to an intrinsic or library function that is added or dropped")
	env.hasBuiltins = len(known) > 0

	env.given = map[*term.Term]*memory{}
	used := map[ir.Value]bool{}
	for _, f := range []*ir.Function{source, target} {
		admitFunction(f)
		for in := range f.Instructions {
			for operand := range in.Uses {
				used[*operand] = true
			}
			env.survey(in)
		}
	}
	for i, param := range source.Params {
		other := target.Params[i]
		var argument value
		if used[param] || used[other] || len(param.Attrs)+len(other.Attrs) > 0 {
			env.surveyType(param.Typ)
			require(sameLanes(param.Typ, other.Typ), "different types")
			argument = env.input(fmt.Sprint("argument ", i), param.Typ)
		}
		env.arguments = append(env.arguments, argument)
	}
	require(sameLanes(source.Sig.Result, target.Sig.Result), "different types")
	env.separateArguments()
	return env
}

// input is any value of a type but undef. It is the same for the same name and keys.
func (env *environment) input(name string, t *ir.Type, keys ...*term.Term) value {
	var v value
	for i, scalar := range laneTypes(t) {
		unknown := func(part string, width int) *term.Term {
			return env.Unknown(fmt.Sprint(name, " lane ", i, " ", part), width, keys...)
		}
		l := env.lane(unknown("bits", env.width(scalar)), env.False)
		if !env.onlyDefined {
			l.poison = unknown("poison", 0)
		}
		if scalar.IsPointer() {
			l.object = unknown("object", objectWidth)
		}
		v = append(v, l)
	}
	return v
}

func (env *environment) assume(fact *term.Term) { env.facts = append(env.facts, fact) }
