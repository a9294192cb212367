// Package interp gives LLVM IR its meaning: it runs a source and a target
// function on one input, and says whether the target's behaviour is one that
// the source allows. It does not choose inputs.
//
// Wherever the semantics leave a choice (undef, freeze, NaN payloads, the sign of a
// zero, the address of a local), the two sides err in opposite directions. The
// source is over-approximated: a value has free bits, a branch on one is taken both
// ways in separate runs, and what might be poison or undefined is. The target is
// under-approximated: it makes each choice one concrete way. So a difference is always real.
package interp

import (
	"slices"
	"strings"
	"unsafe"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
)

// Settings holds the age of the semantics, and the memory budget.
type Settings struct {
	// Legacy also accepts the semantics of LLVM 15 and before.
	Legacy bool
	// Memory is the number of bytes for each function's registers, and again for its memory.
	Memory int
}

// Pair is two functions, compiled for one value of vscale. It is not safe for concurrent use.
type Pair struct {
	Settings
	// Scalable says that the functions depend on vscale.
	Scalable bool
	// Comparisons counts the comparisons in both functions.
	Comparisons int

	vscale         int
	source, target *machine
	world          world
	arguments      []argument
	result         *shape

	callees map[string]*callee
	// effects is what the source's attributes let it do to memory.
	effects ir.MemoryEffects
	// scoped holds the allocas whose lifetime starts at a marker.
	scoped map[*ir.Instruction]bool
	// usesMemory says that either function reads, writes or allocates; tagged, that the source has aliasing metadata;
	// hidesFromCalls, that this may keep any memory from a callee.
	usesMemory, tagged, hidesFromCalls bool
	// rewritten says that the source has one of the rewrites; rounded, that the target has a constant which is not short.
	rewritten, rounded bool
	// accessWidth is that of every lane in memory, or else negative.
	accessWidth int
	// deniedToTarget is what only the target's memory attribute rules out.
	deniedToTarget ir.Access
	// sampled says that no search is exhaustive, as when one address stands for all.
	sampled bool
	// loadedPointer is the type of some pointer that the source loads, or nil.
	loadedPointer *ir.Type

	// On the current input, the source has the first allowed behaviours, and the target has observed.
	behaviours [maxSourceRuns]behaviour
	allowed    int
	observed   behaviour
	comparer   comparer
	trial      Trial
}

type argument struct {
	param *ir.Param
	shape *shape
	lanes []lane
	// idle says that neither function uses or constrains it.
	idle bool
	// deniedToTarget is what only the target's attributes forbid to be done through it.
	deniedToTarget ir.Access
}

// NewPair compiles two verified definitions, or says why they cannot be compared at all.
func NewPair(source, target *ir.Function, settings Settings, vscale int) (*Pair, finding.Text) {
	p := &Pair{
		Settings: settings, vscale: vscale, effects: source.Attrs.Memory(),
		callees: map[string]*callee{}, scoped: map[*ir.Instruction]bool{},
	}
	p.world = world{
		pair: p, globalNamed: map[string]*object{}, calls: map[callKey]*callEffects{},
		flat: object{id: anywhere, exposed: true, writable: true},
	}
	p.comparer.pair = p
	p.source, p.target = p.newMachine(source, true), p.newMachine(target, false)
	if stopped := attempt(p.compile); stopped != nil {
		return nil, stopped.why
	}
	return p, ""
}

func (p *Pair) newMachine(f *ir.Function, source bool) *machine {
	m := &machine{pair: p, world: &p.world, source: source, fn: f, layout: f.Module.Layout}
	m.registers, m.blocks, m.shapes = map[ir.Value][]lane{}, map[*ir.Block]*block{}, map[*ir.Type]*shape{}
	m.lanesLeft = p.Memory / int(unsafe.Sizeof(lane{}))
	return m
}

func (p *Pair) compile() {
	source, target := p.source, p.target
	switch {
	case !source.fn.Sig.Equal(target.fn.Sig):
		source.giveUp("the functions have different types")
	case source.layout.BigEndian != target.layout.BigEndian:
		source.giveUp("the functions have different data layouts")
	case source.fn.Attrs.Has("strictfp"), source.fn.Attrs.Has("naked"), source.fn.Attrs.Has("presplitcoroutine"):
		source.giveUp("`strictfp`, `naked` and coroutine functions are not modelled")
	}
	if i := slices.IndexFunc(source.fn.Attrs, isNovel); i >= 0 {
		source.unsupported("the attribute %s is not modelled", source.fn.Attrs[i].String())
	}
	used := map[ir.Value]bool{}
	for _, m := range []*machine{source, target} {
		for in := range m.fn.Instructions {
			p.survey(in, m.source)
			for use := range in.Uses {
				if param, ok := (*use).(*ir.Param); ok {
					used[param] = true
				}
			}
		}
	}
	p.result = p.sharedShape(source.fn.Sig.Result, target.fn.Sig.Result)
	for i, param := range source.fn.Params {
		other := target.fn.Params[i]
		p.arguments = append(p.arguments, argument{
			param: param, shape: p.sharedShape(param.Typ, other.Typ), lanes: source.register(ir.Zero(param.Typ)),
			idle:           !used[param] && !used[other] && len(param.Attrs)+len(other.Attrs) == 0,
			deniedToTarget: allowedAccess(param.Attrs) &^ allowedAccess(target.declaration().Params[i].Attrs),
		})
	}
	p.deniedToTarget = p.effects.Any() &^ target.declaration().Attrs.Memory().Any()
	source.compile()
	target.compile()
	p.world.namedGlobals = len(p.world.globals)
}

// sharedShape makes sure that two types of one name are alike in both modules.
func (p *Pair) sharedShape(source, target *ir.Type) *shape {
	s := p.source.shapeOf(source)
	if !slices.Equal(s.lanes, p.target.shapeOf(target).lanes) {
		p.source.giveUp("the functions have different types")
	}
	return s
}

// survey notes what compiling any instruction needs to know about all the others.
func (p *Pair) survey(in *ir.Instruction, inSource bool) {
	if tags := tagsOf(in); inSource && tags != (aliasTags{}) {
		p.tagged = true
		p.hidesFromCalls = p.hidesFromCalls || tags.invariant || in.Call != nil && (in.Callee() == nil || baseName(in.Callee()) == "")
	}
	if inSource {
		p.rewritten = p.rewritten || p.source.fastMath(in)&rewrites != 0
	} else if p.rewritten {
		p.rounded = p.rounded || slices.ContainsFunc(in.Operands, hasLongNumber)
	}
	p.noteAccessWidth(in)
	switch in.Op {
	case ir.OpAlloca:
		p.usesMemory = true
	case ir.OpLoad, ir.OpStore, ir.OpAtomicRMW, ir.OpCmpXchg:
		if p.usesMemory = true; inSource && in.Typ.IsPointer() {
			p.loadedPointer = in.Typ
		}
	case ir.OpCall, ir.OpInvoke:
		p.noteCall(in, inSource)
		name := calleeName(in)
		p.usesMemory = p.usesMemory || callsIntoMemory(in)
		if strings.HasPrefix(name, "@llvm.lifetime.start") && len(in.Operands) > 0 {
			p.scoped[allocaOf(in.Operands[len(in.Operands)-1])] = true
		}
	}
}

func (p *Pair) noteAccessWidth(in *ir.Instruction) {
	width := -1
	switch {
	case in.Op == ir.OpLoad:
		width = p.laneWidth(in.Typ)
	case in.Op == ir.OpStore:
		width = p.laneWidth(in.Operands[0].Type())
	case in.Op != ir.OpAlloca && !callsIntoMemory(in):
		return
	}
	if p.accessWidth != 0 && p.accessWidth != width {
		width = -1
	}
	p.accessWidth = width
}

// laneWidth is negative for a type whose lanes are not plain numbers or pointers that fill their bytes.
func (p *Pair) laneWidth(t *ir.Type) int {
	if t = t.Scalar(); t.IsPointer() || t.IsFloat() || t.IsInt() && t.Bits%8 == 0 {
		return int(p.source.layout.SizeInBits(t))
	}
	return -1
}

func (p *Pair) newComparisons(n int) (first int) {
	p.Comparisons += n
	return p.Comparisons - n
}

// forbiddenElsewhere returns what the source may not do to an object that it reaches other than by an argument.
func (p *Pair) forbiddenElsewhere(o *object) ir.Access {
	if o.constant {
		return ir.NoAccess
	}
	return ir.ReadWrite &^ p.effects.On(ir.OtherMem)
}

// IsBigEndian reports the byte order of both functions.
func (p *Pair) IsBigEndian() bool { return p.source.layout.BigEndian }
