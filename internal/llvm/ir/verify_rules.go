package ir

import (
	"math/bits"
	"slices"
	"strings"
)

func (v *verifier) global(g *Global) {
	v.linkage(&g.Symbol, g.Init == nil)
	if g.Init == nil {
		return
	}
	v.constant(g.Init, g.Pos)
	switch {
	case g.Kind != Variable:
		if !g.Init.Type().IsPointer() {
			failAt(g.Pos, "%s must point to a global", v.operand(g))
		}
	case !g.Init.Type().Equal(g.ValueType):
		failAt(g.Pos, "the initializer of %s has type %s, not %s", v.operand(g), g.Init.Type(), g.ValueType)
	case !v.isSized(g.ValueType) || g.ValueType.Scalable:
		failAt(g.Pos, "global %s needs a type of fixed size", v.operand(g))
	case g.Linkage == "common" && (!IsZero(g.Init) || g.Constant):
		failAt(g.Pos, "common global %s must be zero and not constant", v.operand(g))
	case g.Linkage == "appending" && g.ValueType.Kind != ArrayKind:
		failAt(g.Pos, "appending global %s must be an array", v.operand(g))
	}
}

func (v *verifier) linkage(s *Symbol, isDeclaration bool) {
	switch {
	case s.Linkage != "" && isDeclaration != (s.Linkage == "extern_weak"):
		failAt(s.Pos, "@%s cannot have %s linkage", s.Name, s.Linkage)
	case s.hasLocalLinkage() && s.Visibility != "":
		failAt(s.Pos, "@%s is %s, so it cannot be %s", s.Name, s.Linkage, s.Visibility)
	}
}

func (v *verifier) header(f *Function) {
	v.linkage(&f.Symbol, f.IsDeclaration())
	if f.isIntrinsic() && !f.IsDeclaration() {
		failAt(f.Pos, "intrinsic %s cannot be defined", v.operand(f))
	}
	v.attributes(f.RetAttrs, f.Sig.Result, f.Pos)
	for _, param := range f.Params {
		v.attributes(param.Attrs, param.Typ, f.Pos)
		if kind := param.Typ.Kind; kind == FunctionKind || kind == LabelKind || kind == MetadataKind && !f.isIntrinsic() {
			failAt(f.Pos, "a parameter cannot have type %s", param.Typ)
		}
	}
}

// attributes checks that those of a parameter or result suit its type.
func (v *verifier) attributes(attrs Attributes, t *Type, pos Pos) {
	for _, a := range attrs {
		ok := true
		switch a.Name {
		case "zeroext", "signext", "allocalign":
			ok = t.IsInt()
		case "range":
			ok = t.Scalar().Equal(a.Type)
		case "nofpclass":
			ok = holdsFloats(t)
		case "align":
			ok = t.Scalar().IsPointer()
		case "noundef":
			ok = !t.IsVoid()
		case "noalias", "nonnull", "readnone", "readonly", "dereferenceable", "dereferenceable_or_null", "writable",
			"dead_on_unwind", "initializes", "captures", "nest", "swifterror", "byval", "byref", "sret", "inalloca", "elementtype":
			ok = t.IsPointer()
		}
		if !ok && !a.Quoted {
			failAt(pos, "attribute %s does not apply to %s", a, t)
		}
	}
}

func (v *verifier) isSized(t *Type) bool {
	switch t.Kind {
	case VoidKind, FunctionKind, LabelKind, MetadataKind, TokenKind:
		return false
	case ArrayKind:
		return v.isSized(t.Elem)
	case StructKind:
		sized, known := v.sized[t]
		if !known {
			sized = !t.Opaque && all(t.Fields, v.isSized)
			v.sized[t] = sized
		}
		return sized
	}
	return true
}

func (v *verifier) requireSized(inst *Instruction, t *Type) {
	if !v.isSized(t) {
		failAt(inst.Pos, "%s needs a sized type, not %s", inst.Op, t)
	}
}

// rules checks what is particular to an opcode, beyond the types of its operands.
func (v *verifier) rules(inst *Instruction) {
	switch inst.Op {
	case OpRet:
		got := Void
		if len(inst.Operands) > 0 {
			got = inst.operandType(0)
		}
		if want := v.f.Sig.Result; !got.Equal(want) {
			failAt(inst.Pos, "ret returns %s, but the function returns %s", got, want)
		}
	case OpAlloca, OpGetElementPtr:
		v.requireSized(inst, inst.ElemType)
	case OpBitCast:
		from, layout := inst.operandType(0), v.module.Layout
		if from.Scalar().IsPointer() != inst.Typ.Scalar().IsPointer() && layout.SizeInBits(from) != layout.SizeInBits(inst.Typ) {
			failAt(inst.Pos, "bitcast cannot turn %s into %s", from, inst.Typ)
		}
	case OpLoad:
		v.access(inst, inst.Typ, "release", "acq_rel")
	case OpStore:
		v.access(inst, inst.operandType(0), "acquire", "acq_rel")
	case OpCmpXchg, OpAtomicRMW:
		v.access(inst, inst.operandType(1), "unordered")
	case OpFence:
		v.ordering(inst, inst.Atomic.Ordering, "unordered", "monotonic")
	case OpCall, OpInvoke, OpCallBr:
		v.call(inst)
	}
	if inst.isPad() || inst.Op == OpResume || inst.Op == OpInvoke {
		v.exceptionHandling(inst)
	}
}

func (v *verifier) ordering(inst *Instruction, ordering string, forbidden ...string) {
	if slices.Contains(forbidden, ordering) {
		failAt(inst.Pos, "%s cannot be %s", inst.Op, ordering)
	}
}

func (v *verifier) access(inst *Instruction, t *Type, forbiddenOrderings ...string) {
	v.requireSized(inst, t)
	if inst.Atomic == nil {
		return
	}
	v.ordering(inst, inst.Atomic.Ordering, forbiddenOrderings...)
	v.ordering(inst, inst.Atomic.FailureOrdering, "unordered", "release", "acq_rel")
	ok := !t.IsAggregate() && !t.Scalable
	if inst.Flags.Has(Elementwise) {
		if !ok || !t.IsVector() {
			failAt(inst.Pos, "elementwise needs a fixed vector, not %s", t)
		}
		t = t.Elem
	}
	switch operation := inst.Atomic.Operation; {
	case inst.Op == OpCmpXchg:
		ok = t.IsInt() || t.IsPointer()
	case operation == "xchg":
		ok = ok && !t.IsVector()
	case strings.HasPrefix(operation, "f"):
		ok = ok && t.Scalar().IsFloat()
	case operation != "":
		ok = t.IsInt()
	}
	if size := v.module.Layout.SizeInBits(t); !ok || size < 8 || bits.OnesCount64(size) != 1 {
		failAt(inst.Pos, "this atomic operation cannot have type %s", t)
	}
}

func (v *verifier) call(inst *Instruction) {
	v.attributes(inst.Call.RetAttrs, inst.Typ, inst.Pos)
	for i, arg := range inst.Operands {
		v.attributes(inst.Call.ArgAttr(i), arg.Type(), inst.Pos)
	}
	callee := inst.Callee()
	if callee == nil || !callee.isIntrinsic() || callee.Err != nil {
		return
	}
	if !callee.Sig.Equal(inst.Call.Sig) || callee.contradictsIntrinsic() {
		failAt(inst.Pos, "intrinsic %s cannot have type %s", v.operand(callee), inst.Call.Sig)
	}
	for i, param := range callee.Params {
		c, _ := inst.Operands[i].(Constant)
		if param.Attrs.Has("immarg") && !is[*ConstInt](c) && !is[*ConstFloat](c) {
			failAt(inst.Pos, "argument %d of %s must be a number", i+1, v.operand(callee))
		}
	}
}

func (v *verifier) exceptionHandling(inst *Instruction) {
	if inst.Op == OpInvoke {
		if unwind := inst.Call.Targets[1]; !v.pads[unwind] {
			failAt(inst.Pos, "the unwind target %s does not start with a pad", v.operand(unwind))
		}
		return
	}
	if v.f.Personality == nil {
		failAt(inst.Pos, "%s needs a function with a personality", inst.Op)
	}
	if inst.Op != OpLandingPad {
		return
	}
	if len(inst.Operands) == 0 && !inst.Flags.Has(Cleanup) {
		failAt(inst.Pos, "landingpad needs a clause or cleanup")
	}
	for _, clause := range inst.Operands {
		if t := clause.Type(); !t.IsPointer() && t.Kind != ArrayKind {
			failAt(inst.Pos, "a landingpad catches a pointer, or filters an array")
		}
	}
	for _, pred := range v.dom.preds[inst.Block] {
		if from := pred.Terminator(); from.Op != OpInvoke || from.Call.Targets[0] == inst.Block {
			failAt(inst.Pos, "only an invoke's unwind edge may lead to a landingpad")
		}
	}
}
