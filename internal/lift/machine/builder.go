package machine

import (
	"reviewbot/internal/finding"
	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

// Value is the bits in a register, or on their way to one.
type Value = build.Value

// Builder is the state of the machine while one function is lifted.
type Builder struct {
	*build.Builder
	target *Target
	lifted *Lifted
	flow
	frame
	symbols
	calls callSites
	// result says how the function hands back its own result.
	result transfer
}

// Garbage returns bits that may be anything. They are a parameter of both functions, so the
// search varies them. where completes "… in", as "the upper bits of `x0`" does.
func (b *Builder) Garbage(bits int, where finding.Text) Value {
	f := b.lifted.Target
	param := &ir.Param{Typ: build.Bits(bits), Func: f}
	f.Params, b.lifted.Garbage[param] = append(f.Params, param), where
	return b.Of(param)
}

// Require makes it a fault for a condition to be false. otherwise completes "this code …".
func (b *Builder) Require(condition Value, otherwise finding.Text) {
	if holds, _ := condition.Constant(); holds == 0 {
		b.lifted.Faults[b.Intrinsic("assume", ir.Void, condition).IR.(*ir.Instruction)] = otherwise
	}
}

// Read returns all of a register, in the type that [build.Bits] gives.
func (b *Builder) Read(r Register) Value { return b.readIn(b.current, r).As(build.Bits(r.Bits)) }

// Write sets all of a register.
func (b *Builder) Write(r Register, v Value) {
	if v.Bits() != r.Bits {
		Refuse("%d bits do not fill %s", v.Bits(), r.Name)
	}
	b.current.registers[r], b.written[r] = content{v, b.Line}, true
}

// WordBits is the width of an address.
func (b *Builder) WordBits() int { return b.target.StackPointer.Bits }

func (b *Builder) partName(r Register, bits int) string {
	if b.target.PartName == nil {
		return r.Name
	}
	return b.target.PartName(r, bits)
}
