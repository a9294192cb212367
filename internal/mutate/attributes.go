package mutate

import (
	"math/big"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

const (
	classNaN      = ir.ClassSNaN | ir.ClassQNaN
	classInf      = ir.ClassNegInf | ir.ClassPosInf
	classZero     = ir.ClassNegZero | ir.ClassPosZero
	classNegative = ir.ClassNegInf | ir.ClassNegNormal | ir.ClassNegSubnormal | ir.ClassNegZero
	classPositive = ir.ClassPosInf | ir.ClassPosNormal | ir.ClassPosSubnormal | ir.ClassPosZero
)

// classSets are the sets of floats that value tracking reasons about.
var classSets = []ir.FPClass{
	classNaN, classInf, classZero, classNegative, classNaN | classInf, classNegative | classNaN, classPositive, ir.ClassNegZero,
	ir.ClassPosZero, ir.ClassNegInf, ir.ClassPosInf, ir.ClassNegSubnormal | ir.ClassPosSubnormal, classNegative &^ ir.ClassNegZero,
	ir.ClassNegNormal | ir.ClassPosNormal,
}

func memory(where ir.Location, access ir.Access) ir.Attribute {
	return ir.Attribute{Name: "memory", Int: uint64(access) << (2 * where)}
}

// readsMemory is memory(read).
var readsMemory = func() ir.Attribute {
	const readBits = 0x5555555555555555
	return ir.Attribute{Name: "memory", Int: uint64(ir.Attributes(nil).Memory()) & readBits}
}()

// ranges returns intervals of an integer type that are neither empty nor full, the most telling first.
func (s *subject) ranges(t *ir.Type) []ir.Range {
	zero, one, width := new(big.Int), big.NewInt(1), big.NewInt(int64(t.Bits))
	candidates := []ir.Range{
		{Lo: one, Hi: zero}, {Lo: zero, Hi: signedMin(t.Bits)}, {Lo: zero, Hi: width}, {Lo: one, Hi: width},
		{Lo: zero, Hi: big.NewInt(2)}, {Lo: big.NewInt(-1), Hi: big.NewInt(2)}, {Lo: signedMin(t.Bits), Hi: zero},
	}
	for _, c := range s.integers() {
		candidates = append(candidates, ir.Range{Lo: zero, Hi: c}, ir.Range{Lo: c, Hi: signedMin(t.Bits)})
	}
	var ranges []ir.Range
	for _, r := range candidates {
		r.Lo, r.Hi = ir.NewBigInt(t, r.Lo).Signed, ir.NewBigInt(t, r.Hi).Signed
		isRepeat := slices.ContainsFunc(ranges, func(o ir.Range) bool { return o.Lo.Cmp(r.Lo) == 0 && o.Hi.Cmp(r.Hi) == 0 })
		if r.Lo.Cmp(r.Hi) != 0 && !isRepeat {
			ranges = append(ranges, r)
		}
	}
	return ranges
}

// byPosition gives the first of a list the best odds.
func byPosition(n int) odds {
	const likelyCount, usualCount = 2, 6
	if n < usualCount {
		return likelyIf(n < likelyCount, usual)
	}
	return rare
}

// promises returns attributes that say what a value of a type can be, the most telling first.
func (s *subject) promises(t *ir.Type) []ir.Attribute {
	attrs := []ir.Attribute{{Name: "noundef"}}
	switch scalar := t.Scalar(); {
	case scalar.IsInt():
		for _, r := range s.ranges(scalar) {
			attrs = append(attrs, ir.Attribute{Name: "range", Type: scalar, Ranges: []ir.Range{r}})
		}
	case scalar.IsFloat():
		for _, classes := range classSets {
			attrs = append(attrs, ir.Attribute{Name: "nofpclass", Int: uint64(classes)})
		}
	case t.IsPointer():
		attrs = append(attrs, ir.Attribute{Name: "nonnull"}, ir.Attribute{Name: "dereferenceable", Int: 8}, ir.Attribute{Name: "align", Int: 16},
			ir.Attribute{Name: "dereferenceable", Int: 64}, ir.Attribute{Name: "dereferenceable_or_null", Int: 8},
			ir.Attribute{Name: "dereferenceable", Int: 1}, ir.Attribute{Name: "align", Int: 2})
	case !t.IsAggregate():
		return nil
	}
	return attrs
}

// holder is somewhere that attributes of a value stand.
type holder struct {
	words phrase
	typ   *ir.Type
	attrs ir.Attributes
	set   func(ir.Attributes)
	// isArgument marks a parameter or an argument, as against a result.
	isArgument bool
}

// holders lists where attributes of values stand at a place. Those of a call are on the call, as a declaration is shared.
func holders(at ir.Value) []holder {
	switch at := at.(type) {
	case *ir.Function:
		return []holder{{say("the result"), at.Sig.Result, at.RetAttrs, func(as ir.Attributes) { at.RetAttrs = as }, false}}
	case *ir.Param:
		return []holder{{say("%s", at), at.Typ, at.Attrs, func(as ir.Attributes) { at.Attrs = as }, true}}
	}
	inst := at.(*ir.Instruction)
	call := inst.Call
	if call == nil {
		return nil
	}
	all := []holder{{say("%s", inst), inst.Typ, call.RetAttrs, func(as ir.Attributes) { call.RetAttrs = as }, false}}
	for _, arg := range operands(inst) {
		all = append(all, holder{say("argument %s of %s", arg.n+1, inst), arg.value().Type(), call.ArgAttr(arg.n), func(as ir.Attributes) {
			call.ArgAttrs = append(call.ArgAttrs, make([]ir.Attributes, len(inst.Operands)-len(call.ArgAttrs))...)
			call.ArgAttrs[arg.n] = as
		}, true})
	}
	return all
}

func (s *subject) offerAttribute(odds odds, h holder, a ir.Attribute) {
	if old, ok := h.attrs.Get(a.Name); s.hasAttribute(a.Name) && (!ok || old.String() != a.String()) {
		s.offer(odds, say("with %s on %s", a, h.words), func() { h.set(h.attrs.With(a)) })
	}
}

func addAttribute(s *subject, at ir.Value) {
	_, isCall := at.(*ir.Instruction)
	for _, h := range holders(at) {
		promises := s.promises(h.typ)
		for n, a := range promises {
			if isCall && h.isArgument {
				n *= 3
			}
			s.offerAttribute(byPosition(n), h, a)
		}
		// With noundef a broken promise is undefined behaviour, so the call may not be speculated.
		if len(promises) > 1 && len(h.attrs) == 0 && s.hasAttribute(promises[1].Name) {
			s.offer(usual, say("with %s %s on %s", promises[0], promises[1], h.words), func() { h.set(slices.Clone(promises[:2])) })
		}
		if h.isArgument && h.typ.IsPointer() {
			s.offerAccessAttributes(h, !isCall)
		}
	}
}

// exclusive lists the attributes of a pointer of which LLVM's verifier allows few pairs.
var exclusive = []string{"readonly", "readnone", "writeonly", "writable", "byval", "byref", "sret", "inreg", "nest", "initializes"}

func (s *subject) offerAccessAttributes(h holder, isParam bool) {
	s.offerAttribute(likelyIf(isParam, rare), h, ir.Attribute{Name: "noalias"})
	s.offerAttribute(usual, h, ir.Attribute{Name: "captures", Value: "(none)"})
	if slices.ContainsFunc(exclusive, h.attrs.Has) {
		return
	}
	s.offerAttribute(usual, h, ir.Attribute{Name: "readonly"})
	s.offerAttribute(rare, h, ir.Attribute{Name: "writeonly"})
	if !isParam {
		return
	}
	if h.typ.Elem == nil && !strings.HasPrefix(s.f.CallConv, "amdgpu_") {
		s.offerAttribute(usual, h, ir.Attribute{Name: "byval", Type: ir.ArrayType(4, ir.I64)})
	}
	s.offerAttribute(rare, h, ir.Attribute{Name: "dead_on_unwind"})
	if s.hasAttribute("writable") && !s.f.Attrs.Has("memory") {
		s.offer(usual, say("with `noalias writable dereferenceable(64)` on %s", h.words), func() {
			h.set(h.attrs.With(ir.Attribute{Name: "noalias"}).With(ir.Attribute{Name: "writable"}).With(ir.Attribute{Name: "dereferenceable", Int: 64}))
		})
	}
}

// droppable reports whether the IR stays valid without an attribute.
func droppable(a ir.Attribute) bool {
	return a.Name != "elementtype" && a.Name != "noinline" && !a.Quoted
}

// ownHolder returns where the attributes of a function or call itself stand.
func ownHolder(at ir.Value) (holder, bool) {
	if f, ok := at.(*ir.Function); ok {
		return holder{words: say("the function"), attrs: f.Attrs, set: func(as ir.Attributes) { f.Attrs = as }}, true
	}
	if inst, ok := at.(*ir.Instruction); ok && inst.Call != nil {
		return holder{words: say("%s", inst), attrs: inst.Call.Attrs, set: func(as ir.Attributes) { inst.Call.Attrs = as }}, true
	}
	return holder{}, false
}

func dropAttribute(s *subject, at ir.Value) {
	all := holders(at)
	if own, ok := ownHolder(at); ok {
		all = append(all, own)
	}
	for _, h := range all {
		for _, a := range h.attrs {
			if droppable(a) {
				s.offer(usual, say("without %s on %s", a, h.words), func() { h.set(h.attrs.Without(a.Name)) })
			}
		}
	}
}

// addEffects says what a function or a call may do, which lets passes move and delete more.
func addEffects(s *subject, at ir.Value) {
	h, ok := ownHolder(at)
	inst, isCall := at.(*ir.Instruction)
	if !ok || isCall && intrinsicOf(inst) != "" {
		return
	}
	nounwind, willreturn := ir.Attribute{Name: "nounwind"}, ir.Attribute{Name: "willreturn"}
	sets := []ir.Attributes{{{Name: "mustprogress"}}, {{Name: "null_pointer_is_valid"}}, {{Name: "nofree"}, {Name: "nosync"}}}
	if !isCall && !h.attrs.Has("optnone") && !h.attrs.Has("optdebug") {
		sets = append(sets, ir.Attributes{{Name: "optsize"}})
	}
	if !isCall && len(s.scalarTypes((*ir.Type).IsFloat)) > 0 && !h.attrs.Has("denormal_fpenv") {
		sets = append(sets, ir.Attributes{{Name: "denormal-fp-math", Quoted: true, Value: "preserve-sign,preserve-sign"}})
	}
	if isCall {
		sets = []ir.Attributes{{nounwind}, {willreturn}, {nounwind, willreturn}}
	}
	if isCall && !slices.ContainsFunc(inst.Call.ArgAttrs, func(as ir.Attributes) bool { return as.Has("writable") }) {
		for _, effects := range []ir.Attribute{memory(ir.ArgMem, ir.NoAccess), readsMemory, memory(ir.ArgMem, ir.ReadWrite), memory(ir.ArgMem, ir.Write)} {
			sets = append(sets, ir.Attributes{effects}, ir.Attributes{effects, nounwind}, ir.Attributes{effects, nounwind, willreturn})
		}
	}
	for _, set := range sets {
		if !slices.ContainsFunc(set, func(a ir.Attribute) bool { return h.attrs.Has(a.Name) }) {
			s.offer(usual, say("with %s on %s", attributeList(set), h.words), func() { h.set(slices.Concat(h.attrs, set)) })
		}
	}
}
