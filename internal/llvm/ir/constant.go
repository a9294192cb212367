package ir

import (
	"math/big"
	"slices"
)

// Constant is a *ConstInt, *ConstFloat, *ConstNull, *ConstZero, *Undef, *Poison,
// *ConstAggregate, *ConstSplat, *ConstString, *ConstExpr, *ConstSpecial, *Global or *Function.
type Constant interface {
	Value
	isConstant()
}

// ConstInt is a scalar integer, or a scalar of a byte type that holds one.
type ConstInt struct {
	Typ *Type
	// Signed is the two's-complement reading, so i1 true is -1. It must not be modified.
	Signed *big.Int
}

// ConstFloat is a scalar floating-point number, as the bits of its own format.
type ConstFloat struct {
	Typ *Type
	// Bits holds the low 64 bits, and High any others.
	Bits, High uint64
	// newerLiteral carries along a spelling that LLVM 22 lacks.
	newerLiteral string
}

// ConstNull is a null pointer, or the token none.
type ConstNull struct{ Typ *Type }

// ConstZero is the zeroinitializer of a vector, aggregate or target extension type.
type ConstZero struct{ Typ *Type }

// Undef is undef.
type Undef struct{ Typ *Type }

// Poison is poison.
type Poison struct{ Typ *Type }

// ConstAggregate is a vector, array or struct given member by member. Make one with [NewAggregate].
type ConstAggregate struct {
	Typ   *Type
	Elems []Constant
}

// ConstSplat is a fixed or scalable vector with one value in every lane.
type ConstSplat struct {
	Typ  *Type
	Elem Constant
}

// ConstString is an array of i8 or b8.
type ConstString struct {
	Typ   *Type
	Bytes string
}

// ConstExpr is a constant expression, of today or of an older release.
// Its fields mean what they do in an [Instruction].
type ConstExpr struct {
	Op       Opcode
	Typ      *Type
	Operands []Constant
	Flags    Flags
	Pred     Predicate
	ElemType *Type
	Indices  []int
	// InRange is a getelementptr's inrange, or nil.
	InRange *Range
}

// ConstSpecial is blockaddress, dso_local_equivalent, no_cfi or ptrauth, as Keyword says.
type ConstSpecial struct {
	Keyword  string
	Typ      *Type
	Operands []Constant
	// Block is the target of a blockaddress.
	Block *Block
}

// Type implements [Value].
func (c *ConstInt) Type() *Type { return c.Typ }

// Type implements [Value].
func (c *ConstFloat) Type() *Type { return c.Typ }

// Type implements [Value].
func (c *ConstNull) Type() *Type { return c.Typ }

// Type implements [Value].
func (c *ConstZero) Type() *Type { return c.Typ }

// Type implements [Value].
func (c *Undef) Type() *Type { return c.Typ }

// Type implements [Value].
func (c *Poison) Type() *Type { return c.Typ }

// Type implements [Value].
func (c *ConstAggregate) Type() *Type { return c.Typ }

// Type implements [Value].
func (c *ConstSplat) Type() *Type { return c.Typ }

// Type implements [Value].
func (c *ConstString) Type() *Type { return c.Typ }

// Type implements [Value].
func (c *ConstExpr) Type() *Type { return c.Typ }

// Type implements [Value].
func (c *ConstSpecial) Type() *Type { return c.Typ }

func (*ConstInt) isConstant()       {}
func (*ConstFloat) isConstant()     {}
func (*ConstNull) isConstant()      {}
func (*ConstZero) isConstant()      {}
func (*Undef) isConstant()          {}
func (*Poison) isConstant()         {}
func (*ConstAggregate) isConstant() {}
func (*ConstSplat) isConstant()     {}
func (*ConstString) isConstant()    {}
func (*ConstExpr) isConstant()      {}
func (*ConstSpecial) isConstant()   {}

// NewInt returns v, wrapped to the scalar integer type t.
func NewInt(t *Type, v int64) *ConstInt { return NewBigInt(t, big.NewInt(v)) }

// NewBigInt returns v, wrapped to the scalar integer type t. It may keep v.
func NewBigInt(t *Type, v *big.Int) *ConstInt {
	if v.BitLen() < t.Bits {
		return &ConstInt{Typ: t, Signed: v}
	}
	modulus := powerOfTwo(t.Bits)
	wrapped := new(big.Int).Mod(v, modulus)
	if wrapped.Bit(t.Bits-1) == 1 {
		wrapped.Sub(wrapped, modulus)
	}
	return &ConstInt{Typ: t, Signed: wrapped}
}

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// Int64 returns the value sign-extended or truncated to 64 bits.
func (c *ConstInt) Int64() int64 {
	if c.Signed.IsInt64() {
		return c.Signed.Int64()
	}
	return NewBigInt(I64, c.Signed).Signed.Int64()
}

// Uint64 returns the value zero-extended or truncated to 64 bits.
func (c *ConstInt) Uint64() uint64 {
	if c.Typ.Bits >= 64 {
		return uint64(c.Int64())
	}
	return uint64(c.Int64()) & (1<<c.Typ.Bits - 1)
}

// Zero returns the all-zero constant of a type.
func Zero(t *Type) Constant {
	switch {
	case t.IsInt() || t.IsByte():
		return NewInt(t, 0)
	case t.IsFloat():
		return &ConstFloat{Typ: t}
	case t.IsPointer() || t.Kind == TokenKind:
		return &ConstNull{Typ: t}
	}
	return &ConstZero{Typ: t}
}

// IsZero reports whether v is a constant whose bits are all zero.
func IsZero(v Value) bool {
	switch c := v.(type) {
	case *ConstInt:
		return c.Signed.Sign() == 0
	case *ConstFloat:
		return c.Bits == 0 && c.High == 0
	case *ConstNull, *ConstZero:
		return true
	}
	return false
}

// NewSplat returns the vector of type t with elem in every lane, in LLVM's canonical form.
func NewSplat(t *Type, elem Constant) Constant {
	switch elem.(type) {
	case *Undef:
		return &Undef{Typ: t}
	case *Poison:
		return &Poison{Typ: t}
	}
	if IsZero(elem) {
		return &ConstZero{Typ: t}
	}
	return &ConstSplat{Typ: t, Elem: elem}
}

// NewAggregate returns a vector, array or struct in LLVM's canonical form: zeroinitializer,
// undef, poison, a splat or a string where the members allow it.
func NewAggregate(t *Type, elems []Constant) Constant {
	switch {
	case all(elems, func(c Constant) bool { return IsZero(c) }):
		return &ConstZero{Typ: t}
	case all(elems, is[*Undef]):
		return &Undef{Typ: t}
	case all(elems, is[*Poison]):
		return &Poison{Typ: t}
	case t.IsVector() && all(elems, func(c Constant) bool { return SameValue(c, elems[0]) }):
		return &ConstSplat{Typ: t, Elem: elems[0]}
	case t.Kind == ArrayKind && t.Elem.Equal(I8) && all(elems, is[*ConstInt]):
		bytes := make([]byte, len(elems))
		for i, elem := range elems {
			bytes[i] = byte(elem.(*ConstInt).Int64())
		}
		return &ConstString{Typ: t, Bytes: string(bytes)}
	}
	return &ConstAggregate{Typ: t, Elems: elems}
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func is[T Constant](c Constant) bool {
	_, ok := c.(T)
	return ok
}

// Element returns member i of a vector, array or struct constant of any form.
// It is nil for a constant expression, a scalar, or an index out of range.
func Element(c Constant, i int) Constant {
	t := c.Type()
	if i < 0 || i >= t.NumElements() && !t.Scalable {
		return nil
	}
	switch c := c.(type) {
	case *ConstAggregate:
		return c.Elems[i]
	case *ConstSplat:
		return c.Elem
	case *ConstString:
		return NewInt(t.Elem, int64(c.Bytes[i]))
	case *ConstZero:
		return Zero(t.Element(i))
	case *Undef:
		return &Undef{Typ: t.Element(i)}
	case *Poison:
		return &Poison{Typ: t.Element(i)}
	}
	return nil
}

// IntValue returns the integer that v is, or that it holds in every lane.
func IntValue(v Value) (*ConstInt, bool) {
	switch c := v.(type) {
	case *ConstSplat:
		v = c.Elem
	case *ConstZero:
		v = Zero(c.Typ.Scalar())
	}
	n, ok := v.(*ConstInt)
	return n, ok
}

// Instruction returns a new instruction, in no block, that computes the expression.
func (c *ConstExpr) Instruction() *Instruction {
	return &Instruction{
		Op: c.Op, Typ: c.Typ, Operands: values(c.Operands),
		Flags: c.Flags, Pred: c.Pred, ElemType: c.ElemType, Indices: c.Indices,
	}
}

func values[T Value](items []T) []Value {
	list := make([]Value, len(items))
	for i, item := range items {
		list[i] = item
	}
	return list
}

// Parts returns the constants that c is directly made of. A global has none.
func Parts(c Constant) []Constant {
	switch c := c.(type) {
	case *ConstAggregate:
		return c.Elems
	case *ConstSplat:
		return []Constant{c.Elem}
	case *ConstExpr:
		return c.Operands
	case *ConstSpecial:
		return c.Operands
	}
	return nil
}

// SameValue reports whether a and b are one value, or equal constants.
func SameValue(a, b Value) bool {
	if a == b {
		return true
	}
	x, ok := a.(Constant)
	y, ok2 := b.(Constant)
	return ok && ok2 && sameHead(x, y) && x.Type().Equal(y.Type()) &&
		slices.EqualFunc(Parts(x), Parts(y), func(p, q Constant) bool { return SameValue(p, q) })
}

// sameHead compares two constants in all but their types and parts.
func sameHead(a, b Constant) bool {
	switch x := a.(type) {
	case *ConstInt:
		y, ok := b.(*ConstInt)
		return ok && x.Signed.Cmp(y.Signed) == 0
	case *ConstFloat:
		y, ok := b.(*ConstFloat)
		return ok && x.Bits == y.Bits && x.High == y.High
	case *ConstString:
		y, ok := b.(*ConstString)
		return ok && x.Bytes == y.Bytes
	case *ConstExpr:
		y, ok := b.(*ConstExpr)
		return ok && x.Op == y.Op && x.Flags == y.Flags && x.Pred == y.Pred &&
			x.ElemType.Equal(y.ElemType) && slices.Equal(x.Indices, y.Indices) && x.InRange.equal(y.InRange)
	case *ConstSpecial:
		y, ok := b.(*ConstSpecial)
		return ok && x.Keyword == y.Keyword && x.Block == y.Block
	case *ConstNull, *ConstZero:
		return IsZero(b)
	case *Undef:
		return is[*Undef](b)
	case *Poison:
		return is[*Poison](b)
	case *ConstAggregate:
		return is[*ConstAggregate](b)
	case *ConstSplat:
		return is[*ConstSplat](b)
	}
	return false
}
