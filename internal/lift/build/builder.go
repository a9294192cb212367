// Package build writes the IR that gives machine instructions their meaning. A [Value] is a string of
// bits that may be read as any type of its size, and no operation on one makes poison.
package build

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// Builder appends instructions to a block. It folds constants, and sees through
// the packing and unpacking of registers, so much of what it writes is dead.
type Builder struct {
	Block *ir.Block
	// Line is the position of every instruction written.
	Line int
	// parts holds what each concatenation was made of, lowest first.
	parts map[ir.Value][]Value
}

// New returns a builder at the end of a block, whose function is in a module.
func New(block *ir.Block) *Builder { return &Builder{Block: block, parts: map[ir.Value][]Value{}} }

// Value is an IR value, with the builder that operations on it write to.
type Value struct {
	IR ir.Value
	b  *Builder
}

// Of wraps an IR value.
func (b *Builder) Of(v ir.Value) Value { return Value{v, b} }

// Type returns the type that x is being read as.
func (x Value) Type() *ir.Type { return x.IR.Type() }

// Bits returns the size of x.
func (x Value) Bits() int { return x.b.SizeOf(x.Type()) }

// LaneBits returns the size of a lane of x, which is all of a scalar.
func (x Value) LaneBits() int { return x.b.SizeOf(x.Type().Scalar()) }

// Len counts the lanes of x. A scalar has one.
func (x Value) Len() int { return x.Bits() / x.LaneBits() }

// SizeOf returns the bits of a scalar or vector type.
func (b *Builder) SizeOf(t *ir.Type) int {
	switch {
	case t.IsVector():
		return t.Len * b.SizeOf(t.Elem)
	case t.IsPointer():
		return b.Block.Func.Module.Layout.PointerBits(t.AddrSpace)
	}
	return t.Bits
}

// Emit appends an instruction as it is.
func (b *Builder) Emit(in *ir.Instruction) Value {
	in.Pos.Line, in.Block = b.Line, b.Block
	b.Block.Instrs = append(b.Block.Instrs, in)
	return b.Of(in)
}

// Op appends an instruction that needs only a type and operands.
func (b *Builder) Op(op ir.Opcode, t *ir.Type, operands ...Value) Value {
	return b.Emit(ir.NewInstruction(op, t, unwrap(operands)...))
}

func unwrap(values []Value) []ir.Value {
	unwrapped := make([]ir.Value, len(values))
	for i, v := range values {
		unwrapped[i] = v.IR
	}
	return unwrapped
}

// Intrinsic calls one of LLVM's functions, named without "llvm." and its types.
func (b *Builder) Intrinsic(name string, result *ir.Type, args ...Value) Value {
	sig := ir.FunctionType(result)
	for _, arg := range args {
		sig.Params = append(sig.Params, arg.Type())
	}
	return b.Emit(ir.NewCall(sig, b.Block.Func.Module.DeclareIntrinsic("llvm."+name, sig), unwrap(args)...))
}

// Call applies an intrinsic whose result has the type of its first argument, x.
func (x Value) Call(name string, more ...Value) Value {
	return x.b.Intrinsic(name, x.Type(), append([]Value{x}, more...)...)
}

// Member returns a part of a struct or an array.
func (x Value) Member(i int) Value {
	in := ir.NewInstruction(ir.OpExtractValue, x.Type().Element(i), x.IR)
	in.Indices = []int{i}
	return x.b.Emit(in)
}

// WithMember returns a struct or an array with one part replaced.
func (x Value) WithMember(i int, member Value) Value {
	in := ir.NewInstruction(ir.OpInsertValue, x.Type(), x.IR, member.IR)
	in.Indices = []int{i}
	return x.b.Emit(in)
}

// Freeze fixes any bits of x that are undef or poison.
func (x Value) Freeze() Value { return x.b.Op(ir.OpFreeze, x.Type(), x) }

// made returns the instruction that computes x if it has this opcode, or else nil.
func (x Value) made(op ir.Opcode) *ir.Instruction {
	if in, ok := x.IR.(*ir.Instruction); ok && in.Op == op {
		return in
	}
	return nil
}

// RemoveDead erases the instructions that have no effect and no use, and returns the values that are used.
func RemoveDead(f *ir.Function) map[ir.Value]bool {
	live := map[ir.Value]bool{}
	var work []*ir.Instruction
	for in := range f.Instructions {
		if hasEffect(in) {
			live[in], work = true, append(work, in)
		}
	}
	for len(work) > 0 {
		in := work[len(work)-1]
		work = work[:len(work)-1]
		for use := range in.Uses {
			if operand, ok := (*use).(*ir.Instruction); ok && !live[operand] {
				work = append(work, operand)
			}
			live[*use] = true
		}
	}
	for _, block := range f.Blocks {
		block.Instrs = slices.DeleteFunc(block.Instrs, func(in *ir.Instruction) bool { return !live[in] })
	}
	return live
}

func hasEffect(in *ir.Instruction) bool {
	if in.Call != nil && (in.Callee() == nil || !strings.HasPrefix(in.Callee().Name, "llvm.")) {
		return true
	}
	return in.Typ.IsVoid() || in.Atomic != nil || in.Flags.Has(ir.Volatile)
}
