package gisel

import (
	"fmt"
	"math/big"
	"slices"

	"reviewbot/internal/llvm/ir"
)

// address is a GEP under translation.
type address struct {
	*translator
	out *block
	gep *ir.Instruction
	// flags are those that the machine instructions may inherit.
	flags      ir.Flags
	base       register
	offsetType *ir.Type
	// pending sums the constant offsets that are not yet added to base. LLVM lets it wrap.
	pending *big.Int
}

// translateGEP adds a GEP's offsets to its base. A constant expression passes on no flags.
func (t *translator) translateGEP(out *block, gep *ir.Instruction, isConstant bool) {
	a := &address{
		translator: t, out: out, gep: gep, base: t.registerOf(gep.Operands[0]),
		offsetType: gep.Typ.WithScalar(ir.I64), pending: new(big.Int),
	}
	if !isConstant {
		a.flags = gep.Flags
	}
	a.base = a.widen(a.base)
	a.walkIndices()
	switch offset := a.takePending(); {
	case offset != 0:
		amount := a.constant(offset)
		a.add(t.registerOf(gep), a.lastFlags(offset), amount)
	case t.reusesBase && !isConstant:
		t.registers[gep] = a.base
	default:
		out.define(t.registerOf(gep), 0, opCopy, a.base.typed())
	}
}

func (a *address) walkIndices() {
	layout, indices := a.unit.Module.Layout, a.gep.Operands[1:]
	// The first index steps over the source type as over an array's elements.
	outer := ir.ArrayType(0, a.gep.ElemType)
	for _, index := range indices {
		if outer.Kind == ir.StructKind {
			field, _ := ir.IntValue(index)
			a.pending.Add(a.pending, new(big.Int).SetUint64(layout.Struct(outer).Offsets[field.Int64()]))
			outer = outer.Fields[field.Int64()]
			continue
		}
		outer = outer.Elem
		stride := layout.AllocSize(outer)
		if c, ok := index.(*ir.ConstInt); ok {
			a.pending.Add(a.pending, new(big.Int).Mul(c.Signed, new(big.Int).SetUint64(stride)))
		} else {
			a.addVariable(index, stride)
		}
	}
}

func (a *address) addVariable(index ir.Value, stride uint64) {
	if offset := a.takePending(); offset != 0 {
		amount := a.constant(offset)
		a.add(a.newRegister(a.base.typ), a.inherited(constantFlags(a.flags, offset)), amount)
	}
	amount := a.widen(a.registerOf(index))
	if !amount.typ.Equal(a.offsetType) {
		amount = a.out.define(a.newRegister(a.offsetType), 0, opcodes[ir.OpSExt], amount.typed())
	} else if !index.Type().Equal(a.offsetType) {
		amount = a.out.define(a.newRegister(a.offsetType), 0, opCopy, amount.typed())
	}
	if stride != 1 {
		scaleFlags := a.flags & ir.NUW
		if a.flags.Has(ir.NUSW) {
			scaleFlags |= ir.NSW
		}
		size := a.constant(int64(stride))
		amount = a.out.define(a.newRegister(a.offsetType), a.inherited(scaleFlags), opcodes[ir.OpMul], amount.String(), size.String())
	}
	a.add(a.newRegister(a.base.typ), a.inherited(a.flags), amount)
}

// constantFlags adds nuw where a signed addition of a non-negative offset is known not to wrap.
func constantFlags(flags ir.Flags, offset int64) ir.Flags {
	if flags.Has(ir.NUSW) && offset >= 0 {
		return flags | ir.NUW
	}
	return flags
}

// inherited returns the flags of an operation that is not the last constant offset.
func (a *address) inherited(flags ir.Flags) ir.Flags {
	if a.allFlags {
		return flags
	}
	return 0
}

func (a *address) lastFlags(offset int64) ir.Flags {
	if a.allFlags {
		return constantFlags(a.flags, offset)
	}
	flags := a.flags &^ ir.InBounds
	if a.gep.Flags.Has(ir.InBounds) && offset >= 0 {
		flags |= ir.NUW
	}
	return flags
}

// takePending returns the sum of the constant offsets so far, and starts a new one.
func (a *address) takePending() int64 {
	sum := a.pending
	a.pending = new(big.Int)
	offset := ir.NewBigInt(ir.I64, sum).Int64()
	if sum.Sign() < 0 && offset > 0 && a.allFlags && a.flags.Has(ir.NUSW) && !a.flags.Has(ir.NUW) {
		a.unit.Violate(a.f, a.gep.Pos, "This GEP's negative constant offsets wrap to a positive sum, from which `G_PTR_ADD` "+
			"gets `nuw`: it is then poison where the GEP is not. Infer `nuw` only if the sum did not overflow.")
	}
	return offset
}

func (a *address) add(result register, flags ir.Flags, amount register) {
	a.base = a.out.define(result, flags, opcodes[ir.OpGetElementPtr], a.base.String(), amount.typed())
}

// constant returns an offset in the shape of the GEP's result.
func (a *address) constant(value int64) register {
	text := fmt.Sprintf("i64 %d", value)
	if _, known := a.out.constants[text]; !known {
		a.out.constants[text] = a.out.define(a.newRegister(ir.I64), 0, opConstant, text)
	}
	return a.widen(a.out.constants[text])
}

// widen puts a scalar in every lane, if the GEP's result is a vector.
func (a *address) widen(r register) register {
	if !a.offsetType.IsVector() || r.typ.IsVector() {
		return r
	}
	return a.out.define(a.newRegister(a.offsetType.WithScalar(r.typ)), 0, opBuildVector, slices.Repeat([]string{r.typed()}, a.offsetType.Len)...)
}
