package machine

import (
	"strconv"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

// Updates holds what each atomic read-modify-write stores, by its name in the IR.
var Updates = map[string]func(old, operand Value) Value{
	"xchg": func(_, y Value) Value { return y },
	"add":  Value.Add, "sub": Value.Sub, "and": Value.And, "or": Value.Or, "xor": Value.Xor,
	"nand": func(x, y Value) Value { return x.And(y).Not() },
	"min":  Intrinsic("smin"), "max": Intrinsic("smax"), "umin": Intrinsic("umin"), "umax": Intrinsic("umax"),
}

// Intrinsic returns the operation that an intrinsic of two operands is.
func Intrinsic(name string) func(x, y Value) Value {
	return func(x, y Value) Value { return x.Call(name, y.As(x.Type())) }
}

// Update replaces the integer at an address by a function of it and an operand, and returns what it was.
func (b *Builder) Update(address, operand Value, update func(old, operand Value) Value) Value {
	old := b.Load(address, operand.Bits()).Int()
	b.Store(address, update(old, operand))
	return old
}

// CompareAndSwap stores a value at an address that holds the expected one, and returns what it held.
func (b *Builder) CompareAndSwap(address, expected, desired Value) Value {
	return b.Update(address, desired.Int(), func(old, desired Value) Value { return old.Eq(expected).Select(desired, old) })
}

// addAtomics leaves out the trailing arguments, which give the ordering.
func (table routines) addAtomics(t *ir.Type) {
	size := "_" + strconv.Itoa(t.Bits/8)
	for name, update := range Updates {
		r := routine{t, []*ir.Type{ir.Ptr, t}, func(b *Builder, args []Value) Value { return b.Update(args[0], args[1], update) }}
		if name == "xchg" {
			table["__atomic_exchange"+size], table["__sync_lock_test_and_set"+size] = r, r
		} else {
			table["__atomic_fetch_"+name+size], table["__sync_fetch_and_"+name+size] = r, r
		}
	}
	table["__atomic_load"+size] = routine{t, []*ir.Type{ir.Ptr}, func(b *Builder, args []Value) Value { return b.Load(args[0], t.Bits).Int() }}
	table["__atomic_store"+size] = routine{ir.Void, []*ir.Type{ir.Ptr, t}, func(b *Builder, args []Value) Value {
		return b.access(ir.NewStore(args[1].As(build.Bits(t.Bits)).IR, args[0].IR, 1))
	}}
	table["__sync_val_compare_and_swap"+size] = routine{t, []*ir.Type{ir.Ptr, t, t}, func(b *Builder, args []Value) Value {
		return b.CompareAndSwap(args[0], args[1], args[2])
	}}
	table["__atomic_compare_exchange"+size] = routine{ir.I1, []*ir.Type{ir.Ptr, ir.Ptr, t}, func(b *Builder, args []Value) Value {
		expected := b.Load(args[1], t.Bits)
		old := b.CompareAndSwap(args[0], expected, args[2])
		b.Store(args[1], old)
		return old.Eq(expected)
	}}
}

// addOutlinedAtomics holds AArch64's, which take their operands as the instructions of LSE do.
func (table routines) addOutlinedAtomics(t *ir.Type) {
	updates := map[string]func(old, operand Value) Value{
		"swp": Updates["xchg"], "ldadd": Value.Add, "ldclr": Value.AndNot, "ldeor": Value.Xor, "ldset": Value.Or,
	}
	for _, ordering := range []string{"_relax", "_acq", "_rel", "_acq_rel"} {
		suffix := strconv.Itoa(t.Bits/8) + ordering
		table["__aarch64_cas"+suffix] = routine{t, []*ir.Type{t, t, ir.Ptr}, func(b *Builder, args []Value) Value {
			return b.CompareAndSwap(args[2], args[0], args[1])
		}}
		for name, update := range updates {
			table["__aarch64_"+name+suffix] = routine{t, []*ir.Type{t, ir.Ptr}, func(b *Builder, args []Value) Value {
				return b.Update(args[1], args[0], update)
			}}
		}
	}
}
