package exec

import (
	"cmp"
	"slices"
	"strconv"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/witness"
)

// Environment is the caller and the callees of a source and its target, compiled for one
// value of vscale. Both run in it on the same input. It is not safe for concurrent use.
type Environment struct {
	Ctx            *ops.Context
	Shared         *memory.Shared
	Source, Target *Machine
	SourceSide     *ops.EveryChoice
	TargetSide     *ops.OneChoice
	arguments      []argument
	// Result is the shape of what both return.
	Result *ops.Shape

	callees map[string]*callee
	// scoped holds the allocas whose lifetime starts at a marker.
	scoped map[*ir.Instruction]bool
	// usesMemory says that either function reads, writes or allocates; HidesFromCalls,
	// that the source's aliasing metadata may keep any memory from a callee.
	usesMemory, HidesFromCalls bool

	// On the current input, calls holds what the callees do, and quietCallees those that the source has called.
	calls        map[callKey]*callEffects
	quietCallees []*callee
}

type argument struct {
	param *ir.Param
	shape *ops.Shape
	lanes []lane.Lane
	// idle says that neither function uses or constrains it.
	idle bool
	// deniedToTarget is what only the target's attributes forbid to be done through it.
	deniedToTarget ir.Access
	// keptFromTarget says that only they forbid capturing it.
	keptFromTarget bool
}

// NewEnvironment compiles two verified definitions, or says why they cannot be compared at all.
func NewEnvironment(source, target *ir.Function, settings ops.Settings) (*Environment, limit.Reason) {
	env := &Environment{
		Ctx:     &ops.Context{Settings: settings},
		Shared:  memory.NewShared(memory.Usage{Effects: effectsOf(source.Attrs), NullIsValid: source.Attrs.Has("null_pointer_is_valid")}),
		callees: map[string]*callee{}, scoped: map[*ir.Instruction]bool{}, calls: map[callKey]*callEffects{},
	}
	var e *ops.Evaluator
	e, env.SourceSide = ops.NewSource(env.Ctx, source)
	env.Source = env.newMachine(e)
	e, env.TargetSide = ops.NewTarget(env.Ctx, target)
	env.Target = env.newMachine(e)
	if stopped := ops.Attempt(env.compile); stopped != nil {
		return nil, stopped.Limit
	}
	return env, limit.Reason{}
}

func effectsOf(attrs ir.Attributes) ir.MemoryEffects {
	if attrs.Has("speculatable") {
		return 0
	}
	return attrs.Memory()
}

func (env *Environment) newMachine(e *ops.Evaluator) *Machine {
	m := &Machine{Frame: memory.NewFrame(e, env.Shared), env: env}
	e.Constant = m.evaluate
	return m
}

func (env *Environment) compile() {
	source, target := env.Source, env.Target
	switch {
	case !source.Func.Sig.Equal(target.Func.Sig):
		source.GiveUp(limit.DifferentTypes)
	case source.Layout.BigEndian != target.Layout.BigEndian:
		source.GiveUp(limit.DifferentLayouts)
	}
	for _, m := range []*Machine{source, target} {
		if reason := cmp.Or(attribute.OpaqueInSignature(m.Func), opaqueInLayout(m, source)); reason.Kind != "" {
			env.Ctx.Ignore(reason)
		}
	}
	// The floating-point environment is taken to be the default one.
	env.Ctx.NeverConclusive = env.Ctx.NeverConclusive || source.Func.Attrs.Has("strictfp")
	used := env.survey()
	env.Result = env.sharedShape(source.Func.Sig.Result, target.Func.Sig.Result)
	for i, param := range source.Func.Params {
		other := target.Func.Params[i]
		env.arguments = append(env.arguments, argument{
			param: param, shape: env.sharedShape(param.Typ, other.Typ), lanes: source.Register(ir.Zero(param.Typ)),
			idle:           !used[param] && !used[other] && len(param.Attrs)+len(other.Attrs) == 0,
			deniedToTarget: memory.AllowedAccess(param.Attrs) &^ memory.AllowedAccess(target.declaration().Params[i].Attrs),
			keptFromTarget: !memory.LimitsCapture(param.Attrs) && memory.ForbidsCapture(target.declaration().Params[i].Attrs),
		})
	}
	env.Shared.DeniedToTarget = env.Shared.Effects.Any() &^ target.declaration().Attrs.Memory().Any()
	source.compile()
	target.compile()
	env.Shared.CloseGlobals()
	env.Ctx.NeverConclusive = env.Ctx.NeverConclusive || env.Ctx.Inconclusive
}

// opaqueInLayout finds a specification that is not understood, or a type that m lays out otherwise than the source.
func opaqueInLayout(m, source *Machine) limit.Reason {
	if unknown := m.Layout.Unknown(); len(unknown) > 0 {
		return limit.Reason{Kind: limit.Layout, Subject: unknown[0]}
	}
	if m.Ctx.Machine || m.Layout.String() == source.Layout.String() {
		return limit.Reason{}
	}
	for in := range source.Func.Instructions {
		if t := in.ElemType; t != nil && m.Layout.AllocSize(t) != source.Layout.AllocSize(t) {
			return limit.Reason{Kind: limit.DifferentLayouts}
		}
	}
	return limit.Reason{}
}

// sharedShape makes sure that two types of one name are alike in both modules.
func (env *Environment) sharedShape(source, target *ir.Type) *ops.Shape {
	s := env.Source.ShapeOf(source)
	if !slices.Equal(s.Lanes, env.Target.ShapeOf(target).Lanes) {
		env.Source.GiveUp(limit.DifferentTypes)
	}
	return s
}

// Begin draws the arguments of a new input. Like a run, it may stop.
func (env *Environment) Begin(input ops.Input) {
	env.Ctx.Begin(input)
	env.Shared.Begin()
	env.quietCallees = env.quietCallees[:0]
	if len(env.calls) > 0 {
		clear(env.calls)
	}
	for i := range env.arguments {
		arg := &env.arguments[i]
		if arg.idle {
			continue
		}
		for n, t := range arg.shape.Lanes {
			env.Source.Draw(&arg.lanes[n], env.Ctx.Question(witness.Argument, t, i, n), arg.param.Attrs)
		}
		if l := arg.lanes; len(l) == 1 && l[0].Object >= lane.FirstInput {
			o := env.Shared.Object(l[0].Object)
			o.DeniedToTarget, o.KeptFromTarget = arg.deniedToTarget, arg.keptFromTarget
		}
		if env.Ctx.Record != nil {
			env.Ctx.Note(witness.Fact{Kind: witness.ArgumentIs, Name: paramName(arg.param), Value: env.Source.DescribeValue(arg.param.Typ, arg.lanes), Index: i})
		}
	}
}

// InputWeakness returns what is unusual about the current input, if anything is.
func (env *Environment) InputWeakness() witness.Weakness {
	weakness := witness.NotWeak
	if env.Shared.HoldsPoison {
		weakness = witness.NeedsPoisonInMemory
	}
	for key, effects := range env.calls {
		if effects.exits && !key.callee.noReturn {
			weakness = witness.NeedsExit
		}
	}
	for _, arg := range env.arguments {
		if slices.ContainsFunc(arg.lanes, func(l lane.Lane) bool { return l.State == lane.Undef }) {
			return witness.NeedsUndef
		}
	}
	return weakness
}

// paramName returns a parameter's name or number, with its sigil.
func paramName(p *ir.Param) string {
	if p.Name != "" {
		return "%" + p.Name
	}
	earlier := p.Func.Params[:slices.Index(p.Func.Params, p)]
	return "%" + strconv.Itoa(len(slices.DeleteFunc(slices.Clone(earlier), func(q *ir.Param) bool { return q.Name != "" })))
}
