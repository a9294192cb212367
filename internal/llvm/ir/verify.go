package ir

import (
	"cmp"
	"slices"
)

// Verify checks every global and every readable function, and returns the first fault, which may be
// one of [Module.Faults], as an *[Error].
func Verify(m *Module) error {
	v := newVerifier(m)
	return asError(catch(func() {
		if len(m.Faults) > 0 {
			panic(m.Faults[0])
		}
		for _, g := range m.Globals {
			v.global(g)
		}
		for _, f := range m.Functions {
			if f.Err == nil {
				v.function(f)
			}
		}
	}))
}

// VerifyFunction checks a function's types, terminators, phis and dominance, and returns
// the first fault as an *[Error]. That of an unreadable function is its [Function.Err].
func VerifyFunction(f *Function) error {
	return asError(catch(func() { newVerifier(f.Module).function(f) }))
}

func asError(err *Error) error {
	if err == nil {
		return nil
	}
	return err
}

// verifier reports a fault as the parser does, by panicking with an *Error.
type verifier struct {
	module *Module
	sized  map[*Type]bool

	// The rest describes the function being checked.
	f     *Function
	dom   *DomTree
	index map[*Instruction]int
	pads  map[*Block]bool
	// edges caches whether an invoke's normal edge is the only way into its target.
	edges map[*Instruction]bool
}

func newVerifier(m *Module) *verifier { return &verifier{module: m, sized: map[*Type]bool{}} }

func (v *verifier) function(f *Function) {
	if f.Err != nil {
		panic(f.Err)
	}
	v.header(f)
	if f.IsDeclaration() {
		return
	}
	if v.index == nil || len(v.index) > maxReusedMap {
		v.index = map[*Instruction]int{}
	}
	clear(v.index)
	v.f, v.pads, v.edges = f, map[*Block]bool{}, map[*Instruction]bool{}
	for _, b := range f.Blocks {
		v.structure(b)
	}
	v.dom = NewDomTree(f)
	if entry := f.Blocks[0]; len(v.dom.preds[entry]) > 0 {
		failAt(entry.Pos, "the entry block has a predecessor")
	}
	for inst := range f.Instructions {
		v.instruction(inst)
	}
}

func (v *verifier) structure(b *Block) {
	if b.Terminator() == nil {
		failAt(b.Pos, "block %s has no terminator", v.operand(b))
	}
	phis := len(b.Phis())
	for i, inst := range b.Instrs {
		v.index[inst] = i
		switch {
		case inst.Block != b:
			failAt(inst.Pos, "%s does not know its block", inst.Op)
		case inst.Op == OpPhi && i >= phis:
			failAt(inst.Pos, "PHI nodes not grouped at top of basic block: %s", v.operand(inst))
		case inst.Op.IsTerminator() && i != len(b.Instrs)-1:
			failAt(inst.Pos, "terminator in the middle of block %s", v.operand(b))
		case inst.isPad() && i != phis:
			failAt(inst.Pos, "%s must be the first instruction after the PHI nodes", inst.Op)
		case inst.isPad():
			v.pads[b] = true
		}
	}
	for _, next := range b.Successors() {
		if next.Func != b.Func {
			failAt(b.Terminator().Pos, "branch to a block of another function")
		}
	}
}

func (i *Instruction) isPad() bool {
	return i.Op == OpLandingPad || i.Op == OpCatchPad || i.Op == OpCleanupPad || i.Op == OpCatchSwitch
}

func (v *verifier) operand(value Value) string { return NewPrinter(v.module, 0).Operand(value) }

func (v *verifier) instruction(inst *Instruction) {
	t, err := resultType(inst)
	switch {
	case err != nil:
		failAt(inst.Pos, "%v", err)
	case !t.Equal(inst.Typ):
		failAt(inst.Pos, "%s has type %s, but its operands give %s", v.operand(inst), inst.Typ, t)
	}
	if inst.Op == OpPhi {
		v.phi(inst)
	} else {
		for use := range inst.Uses {
			v.use(*use, inst, nil)
		}
	}
	v.rules(inst)
}

func (v *verifier) phi(phi *Instruction) {
	preds := v.dom.preds[phi.Block]
	if len(preds) != len(phi.Incoming) {
		failAt(phi.Pos, "PHI node %s has %d entries for %d incoming edges", v.operand(phi), len(phi.Incoming), len(preds))
	}
	edges := make(map[*Block]int, len(preds))
	for _, pred := range preds {
		edges[pred]++
	}
	taken := make(map[*Block]Value, len(preds))
	for i, from := range phi.Incoming {
		if edges[from]--; edges[from] < 0 {
			failAt(phi.Pos, "PHI node %s has an entry for %s that matches no edge", v.operand(phi), v.operand(from))
		}
		if earlier := taken[from]; earlier != nil && !SameValue(earlier, phi.Operands[i]) {
			failAt(phi.Pos, "PHI node %s has different values for %s", v.operand(phi), v.operand(from))
		}
		taken[from] = phi.Operands[i]
		v.use(phi.Operands[i], phi, from)
	}
}

// use checks one operand. For a phi, from is the block that it comes from.
func (v *verifier) use(operand Value, user *Instruction, from *Block) {
	switch def := operand.(type) {
	case Constant:
		v.constant(def, user.Pos)
		if f, ok := def.(*Function); ok && f.isIntrinsic() && user.Callee() != f && (user.Call == nil || len(user.Call.Bundles) == 0) {
			failAt(user.Pos, "the address of intrinsic %s is taken", v.operand(f))
		}
	case *Param:
		if def.Func != v.f {
			failAt(user.Pos, "use of a parameter of another function")
		}
	case *Instruction:
		if _, ok := v.index[def]; !ok {
			failAt(user.Pos, "%s uses %s, which is not in the function", user.Op, v.operand(def))
		}
		if !v.dominates(def, user, from) {
			failAt(user.Pos, "instruction %s does not dominate all uses", v.operand(def))
		}
	}
}

// dominates counts a phi's use at the end of the block that it comes from.
func (v *verifier) dominates(def, user *Instruction, from *Block) bool {
	at := cmp.Or(from, user.Block)
	switch {
	case !v.dom.Reachable(at):
		return true
	case def.Op == OpInvoke:
		// The result exists only on the edge to the normal target.
		normal := def.Call.Targets[0]
		return from == def.Block && user.Block == normal || v.isOnlyWayIn(def) && v.dom.Dominates(normal, at)
	case at == def.Block:
		return from != nil || v.index[def] < v.index[user]
	}
	return v.dom.Dominates(def.Block, at)
}

func (v *verifier) isOnlyWayIn(invoke *Instruction) bool {
	only, known := v.edges[invoke]
	if !known {
		normal := invoke.Call.Targets[0]
		only = !slices.ContainsFunc(v.dom.preds[normal], func(pred *Block) bool {
			return pred != invoke.Block && !v.dom.Dominates(normal, pred)
		})
		v.edges[invoke] = only
	}
	return only
}

// constant finds uses of removed globals, and ill-typed expressions.
func (v *verifier) constant(c Constant, pos Pos) {
	switch c := c.(type) {
	case GlobalValue:
		if c.Sym().Module == nil {
			failAt(pos, "use of %s, which is not in the module", v.operand(c))
		}
	case *ConstExpr:
		if t, err := resultType(c.Instruction()); err != nil || !t.Equal(c.Typ) {
			failAt(pos, "ill-typed constant %s", v.operand(c))
		}
	}
	for _, part := range Parts(c) {
		v.constant(part, pos)
	}
}
