package ir

import (
	"math/big"
	"slices"
)

// Fold returns what LLVM makes of a constant expression as it creates it, which needs no data
// layout: casts of plain values, offsets of zero, integer sums and vector operations. Otherwise it returns e.
func Fold(e *ConstExpr) Constant {
	var folded Constant
	switch {
	case e.Op.IsCast():
		folded = foldCast(e.Op, e.Operands[0], e.Typ)
	case e.Op == OpGetElementPtr:
		folded = foldGEP(e)
	case e.Op == OpAdd || e.Op == OpSub || e.Op == OpXor:
		folded = foldBinary(e)
	case e.Op == OpExtractElement:
		folded = laneAt(e.Operands[0], e.Operands[1])
	case e.Op == OpInsertElement:
		folded = foldInsert(e)
	case e.Op == OpShuffleVector:
		folded = foldShuffle(e)
	}
	if folded == nil {
		return e
	}
	return folded
}

func foldCast(op Opcode, c Constant, to *Type) Constant {
	switch {
	case op == OpBitCast && c.Type().Equal(to):
		return c
	case op >= OpZExt && op <= OpFPExt:
		// Only older releases have these, and they stay as written.
		return nil
	case is[*Poison](c):
		return &Poison{Typ: to}
	case is[*Undef](c):
		return &Undef{Typ: to}
	case IsZero(c) && op != OpAddrSpaceCast && to.Kind != X86AMXKind:
		return Zero(to)
	}
	switch c := c.(type) {
	case *ConstInt:
		if op == OpTrunc {
			return NewBigInt(to, c.Signed)
		}
		if op == OpBitCast && to.IsFloat() && to.Bits <= 64 {
			return &ConstFloat{Typ: to, Bits: c.Uint64()}
		}
	case *ConstFloat:
		if op == OpBitCast && to.IsInt() && to.Bits <= 64 {
			return NewInt(to, int64(c.Bits))
		}
	case *ConstExpr:
		return foldCastPair(op, c, to)
	case *ConstSplat, *ConstAggregate:
		return foldLanes(op, c, to)
	}
	return nil
}

func castOf(op Opcode, c Constant, to *Type) Constant {
	return Fold(&ConstExpr{Op: op, Typ: to, Operands: []Constant{c}})
}

func foldCastPair(op Opcode, inner *ConstExpr, to *Type) Constant {
	source := inner.Operands[0]
	switch {
	case op == OpAddrSpaceCast && inner.Op == op && source.Type().Equal(to):
		return source
	case op == inner.Op && (op == OpBitCast || op == OpTrunc):
		return castOf(op, source, to)
	case op == OpTrunc && inner.Op == OpPtrToInt:
		return castOf(OpPtrToInt, source, to)
	}
	return nil
}

func foldLanes(op Opcode, c Constant, to *Type) Constant {
	if !to.IsVector() || to.Len != c.Type().Len {
		return nil
	}
	var lanes []Constant
	for _, lane := range Parts(c) {
		lanes = append(lanes, castOf(op, lane, to.Elem))
	}
	if is[*ConstSplat](c) {
		return NewSplat(to, lanes[0])
	}
	return NewAggregate(to, lanes)
}

func foldGEP(e *ConstExpr) Constant {
	base := e.Operands[0]
	moves := slices.ContainsFunc(e.Operands[1:], func(c Constant) bool {
		return !IsZero(c) && !isBlank(c)
	})
	switch {
	case is[*Poison](base):
		return &Poison{Typ: e.Typ}
	case is[*Undef](base):
		return &Undef{Typ: e.Typ}
	case moves || e.InRange != nil:
		return nil
	case base.Type().Equal(e.Typ):
		return base
	case base.Type().Equal(e.Typ.Scalar()):
		return NewSplat(e.Typ, base)
	}
	return nil
}

func foldBinary(e *ConstExpr) Constant {
	x, y := e.Operands[0], e.Operands[1]
	a, isIntA := x.(*ConstInt)
	b, isIntB := y.(*ConstInt)
	switch {
	case IsZero(y):
		return x
	case IsZero(x) && e.Op != OpSub:
		return y
	case is[*Poison](x) || is[*Poison](y):
		return &Poison{Typ: e.Typ}
	case isIntA && isIntB:
		operate := map[Opcode]func(z, x, y *big.Int) *big.Int{OpAdd: (*big.Int).Add, OpSub: (*big.Int).Sub, OpXor: (*big.Int).Xor}
		return NewBigInt(e.Typ, operate[e.Op](new(big.Int), a.Signed, b.Signed))
	case isIntA && e.Op != OpSub:
		return &ConstExpr{Op: e.Op, Typ: e.Typ, Operands: []Constant{y, x}}
	}
	return nil
}

// maxFoldedLanes bounds the work that a short expression can cause.
const maxFoldedLanes = 1024

func isBlank(c Constant) bool { return is[*Undef](c) || is[*Poison](c) }

// laneIndex returns an index that lies within a vector of fixed length.
func laneIndex(vector *Type, index Constant) (int, bool) {
	n, ok := index.(*ConstInt)
	if !ok || n.Typ.Bits > 64 || vector.Scalable || n.Uint64() >= uint64(vector.Len) {
		return 0, false
	}
	return int(n.Uint64()), true
}

func laneAt(vector, index Constant) Constant {
	if i, ok := laneIndex(vector.Type(), index); ok {
		return Element(vector, i)
	}
	return nil
}

// vectorOf builds a vector lane by lane. It returns nil if a lane is nil.
func vectorOf(t *Type, lane func(int) Constant) Constant {
	if t.Scalable || t.Len > maxFoldedLanes {
		return nil
	}
	lanes := make([]Constant, t.Len)
	for i := range lanes {
		if lanes[i] = lane(i); lanes[i] == nil {
			return nil
		}
	}
	return NewAggregate(t, lanes)
}

func foldInsert(e *ConstExpr) Constant {
	at, ok := laneIndex(e.Typ, e.Operands[2])
	if !ok {
		return nil
	}
	return vectorOf(e.Typ, func(i int) Constant {
		if i == at {
			return e.Operands[1]
		}
		return Element(e.Operands[0], i)
	})
}

func foldShuffle(e *ConstExpr) Constant {
	mask := e.Operands[2]
	// This is how a scalable splat was written before LLVM 18.
	if first, ok := e.Operands[0].(*ConstExpr); ok && first.Op == OpInsertElement &&
		isBlank(first.Operands[0]) && IsZero(first.Operands[2]) && isBlank(e.Operands[1]) && IsZero(mask) {
		return NewSplat(e.Typ, first.Operands[1])
	}
	if isBlank(mask) {
		return &Poison{Typ: e.Typ}
	}
	width := e.Operands[0].Type().Len
	return vectorOf(e.Typ, func(i int) Constant {
		lane, ok := Element(mask, i).(*ConstInt)
		if !ok {
			return &Undef{Typ: e.Typ.Elem}
		}
		return Element(e.Operands[int(lane.Uint64())/width], int(lane.Uint64())%width)
	})
}
