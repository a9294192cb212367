package ops

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Limits on one value. Past them, an instruction is not modelled.
const (
	maxWidth = 4096
	MaxLanes = 4096
	// MaxBytes also bounds one access, and one constant global.
	MaxBytes = 1 << 16
)

// Shape is a type, flattened into lanes and laid out in memory.
type Shape struct {
	typ   *ir.Type
	Lanes []witness.Type
	Units []Unit
	// Size is the number of bytes that a store covers.
	Size int
}

// Unit is a run of whole bytes: one lane, or a vector whose lanes do not fill bytes.
type Unit struct {
	Offset, Width int
	First, Count  int
}

// Size returns the number of bytes.
func (u Unit) Size() int { return (u.Width + 7) / 8 }

// Whole returns the unit's type as one lane, given that of its lanes.
func (u Unit) Whole(t witness.Type) witness.Type {
	if u.Count > 1 {
		return witness.Type{Width: u.Width}
	}
	return t
}

// ShapeOf flattens a type.
func (e *Evaluator) ShapeOf(t *ir.Type) *Shape {
	if s, ok := e.shapes[t]; ok {
		return s
	}
	s := &Shape{typ: t}
	if !t.IsVoid() && t.Kind != ir.MetadataKind && t.Kind != ir.TokenKind {
		s.Size = int(e.Scaled(t, e.Layout.StoreSize(t)))
		if s.Size < 0 || s.Size > MaxBytes {
			e.Unsupported(limit.LargeValue, t)
		}
		e.flatten(s, t, 0)
	}
	e.shapes[t] = s
	return s
}

func (e *Evaluator) flatten(s *Shape, t *ir.Type, offset int) {
	if t.IsAggregate() && e.Layout.AllocSize(t) == 0 {
		return // it has no lanes, however many members it has
	}
	switch t.Kind {
	case ir.StructKind:
		for i, field := range t.Fields {
			e.flatten(s, field, offset+int(e.FieldOffset(t, i)))
		}
	case ir.ArrayKind:
		stride := int(e.AllocSize(t.Elem))
		for i := range t.Len {
			e.flatten(s, t.Elem, offset+i*stride)
		}
	case ir.VectorKind:
		elem, count := e.LaneType(t.Elem), int(e.Scaled(t, uint64(t.Len)))
		count *= lanesPerElement(t)
		if elem.Width%8 != 0 {
			e.addUnit(s, elem, count, offset)
			return
		}
		for i := range count {
			e.addUnit(s, elem, 1, offset+i*elem.Width/8)
		}
	case ir.ByteKind:
		// Each byte is a lane, as it may be poison on its own.
		elem := e.LaneType(t)
		for i := range t.Bits / elem.Width {
			e.addUnit(s, elem, 1, offset+i)
		}
	default:
		e.addUnit(s, e.storedType(t), 1, offset)
	}
}

// lanesPerElement is more than one for a type of several bytes, or a vector of such.
func lanesPerElement(t *ir.Type) int {
	if t := t.Scalar(); t.IsByte() {
		return max(t.Bits/8, 1)
	}
	return 1
}

func (e *Evaluator) addUnit(s *Shape, elem witness.Type, count, offset int) {
	if len(s.Lanes)+count > MaxLanes {
		e.Unsupported(limit.LargeValue, s.typ)
	}
	s.Units = append(s.Units, Unit{Offset: offset, Width: elem.Width * count, First: len(s.Lanes), Count: count})
	for range count {
		s.Lanes = append(s.Lanes, elem)
	}
}

// storedType guesses that a target's own type, or a pointer that has no plain address, is plain bits. Those can be moved, but not used.
func (e *Evaluator) storedType(t *ir.Type) witness.Type {
	width := e.Layout.SizeInBits(t)
	if (t.Kind == ir.TargetKind || t.IsPointer() && !e.isAddress(t)) && width <= maxWidth {
		e.Ctx.Ignore(limit.Reason{Kind: limit.Type, Subject: t.String()})
		return witness.Type{Width: int(width)}
	}
	return e.LaneType(t)
}

// isAddress is true of a pointer whose index bits are an address. Any other bits of it are taken to be zero.
func (e *Evaluator) isAddress(pointer *ir.Type) bool {
	width, indexWidth := e.Layout.PointerBits(pointer.AddrSpace), e.Layout.IndexBits(pointer.AddrSpace)
	return indexWidth <= 64 && indexWidth%8 == 0 && width%8 == 0 && width <= maxWidth && !e.Layout.NullIsAllOnes(pointer.AddrSpace)
}

// LaneType returns the type of a scalar, or of a vector's lanes.
func (e *Evaluator) LaneType(t *ir.Type) witness.Type {
	t = t.Scalar()
	switch {
	case t.IsPointer() && e.isAddress(t):
		return witness.Type{Width: e.Layout.PointerBits(t.AddrSpace), Pointer: true, AddrSpace: int32(t.AddrSpace)}
	case t.IsInt() && t.Bits <= maxWidth:
		return witness.Type{Width: t.Bits}
	case t.IsByte() && (t.Bits < 8 || t.Bits%8 == 0):
		return witness.Type{Width: min(t.Bits, 8), Raw: true}
	case t.IsFloat():
		return witness.Type{Width: t.Bits, Format: num.AnyFormatOf(t.String())}
	}
	e.Unsupported(limit.Type, t)
	return witness.Type{}
}

// Format is [Evaluator.ExactFormat] for an operation that computes in a float64, and so only guesses at a wide number.
func (e *Evaluator) Format(t *ir.Type) num.Format {
	f := e.ExactFormat(t)
	if f.IsWide() {
		e.Ctx.Ignore(limit.Reason{Kind: limit.Arithmetic, Subject: f.String()})
	}
	return f
}

// ExactFormat returns that of a float, or of the floats that a vector or a uniform aggregate is made of.
func (e *Evaluator) ExactFormat(t *ir.Type) num.Format {
	for t.Kind == ir.ArrayKind || len(t.Fields) > 0 && !slices.ContainsFunc(t.Fields, func(field *ir.Type) bool { return !field.Equal(t.Fields[0]) }) {
		t = t.Element(0)
	}
	s := e.LaneType(t)
	if !s.IsFloat() {
		e.Unsupported(limit.Arithmetic, t.Scalar())
	}
	return s.Format
}

// Scaled multiplies a size by vscale if it is that of a scalable type.
func (e *Evaluator) Scaled(t *ir.Type, size uint64) uint64 {
	for t.Kind == ir.ArrayKind || len(t.Fields) > 0 {
		t = t.Element(0) // the verifier allows no mixture
	}
	if t.Scalable {
		return size * e.VScale()
	}
	return size
}

// VScale returns vscale, and notes that the function depends on it.
func (e *Evaluator) VScale() uint64 {
	e.Ctx.Scalable = true
	return uint64(e.Ctx.VScale)
}

// AllocSize returns the distance between elements of an array of t.
func (e *Evaluator) AllocSize(t *ir.Type) uint64 { return e.Scaled(t, e.Layout.AllocSize(t)) }

// FieldOffset returns where field i of a struct starts.
func (e *Evaluator) FieldOffset(t *ir.Type, i int) uint64 {
	return e.Scaled(t, e.Layout.Struct(t).Offsets[i])
}

// member returns the first lane of the member that extractvalue's indices select.
func (e *Evaluator) member(t *ir.Type, indices []int) (first int) {
	for _, index := range indices {
		if t.Kind == ir.ArrayKind {
			first += index * len(e.ShapeOf(t.Elem).Lanes)
		} else {
			for _, field := range t.Fields[:index] {
				first += len(e.ShapeOf(field).Lanes)
			}
		}
		t = t.Element(index)
	}
	return first
}
