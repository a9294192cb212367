package machine

import (
	"cmp"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

// Boundary is the calling convention alone. It serves Machine IR, which has blocks and values of its own,
// and names the machine's registers only just after its entry, around a call, and just before a return.
type Boundary struct {
	b   *Builder
	own assignment
}

// LiftWithin is [Lift] for code that body lifts. It must give the target its blocks, and start with [Boundary.Enter].
func LiftWithin(t *Target, f *ir.Function, body func(c *Boundary, source, target *ir.Function)) (lifted *Lifted, why finding.Text) {
	why = Refused(func() {
		b, own := begin(t, f, Listing{})
		body(&Boundary{b, own}, b.lifted.Source, b.lifted.Target)
		b.finish()
		lifted = b.lifted
	})
	return lifted, why
}

// At says where the IR goes that is written next.
func (c *Boundary) At(block *ir.Block, line int) *Boundary {
	c.b.Block, c.b.Line = block, line
	return c
}

// Enter puts the arguments in their places.
func (c *Boundary) Enter() {
	c.b.makeStack()
	c.b.receive(c.own)
}

// outgoing is where the stack pointer stands at a call.
func (c *Boundary) outgoing() Value { return c.b.arguments.Plus(-argumentBytes) }

func (c *Boundary) register(name string) Register {
	r, known := c.b.target.PhysicalRegister(name)
	if !known {
		Refuse("the register %s is not modelled", "$"+name)
	}
	return r
}

// Read returns the low bits of a register that holds an argument or a call's result, or of the stack pointer.
func (c *Boundary) Read(name string, t *ir.Type) ir.Value {
	r := c.register(name)
	v, isSet := c.b.current.registers[r]
	switch {
	case r == c.b.target.StackPointer:
		v.Value = c.outgoing()
	case !isSet:
		Refuse("no argument or result is known to be in %s", "$"+name)
	}
	if c.b.SizeOf(t) > r.Bits {
		Refuse("%s does not fit in %s", t, "$"+name)
	}
	return v.Low(c.b.SizeOf(t)).As(t).IR
}

// Clear forgets what the registers hold, before those of a call or a return are written.
func (c *Boundary) Clear() { clear(c.b.current.registers) }

// Write sets the low bits of a register, and leaves garbage above them.
func (c *Boundary) Write(name string, v ir.Value) {
	r, x := c.register(name), c.b.Of(v)
	if above := r.Bits - x.Bits(); above > 0 {
		x = build.Concat(x, c.b.Garbage(above, finding.Textf("the bits above %s", "$"+name)))
	}
	c.b.Write(r, x)
}

// StackArgument returns the address of one of so many objects among the function's own arguments. LLVM numbers them from the last.
func (c *Boundary) StackArgument(number, objects int) ir.Value {
	var slots []Slot
	for _, param := range c.own.params {
		slots = append(slots, slices.DeleteFunc(param.slots(), func(s Slot) bool { return !s.onStack() })...)
	}
	if objects != len(slots) || number >= objects {
		Refuse("the function's objects on the stack are not the slots that its convention gives its arguments")
	}
	c.b.lifted.Caveat = cmp.Or(c.b.lifted.Caveat, "the offsets of arguments on the stack are not shown, and were not checked")
	return c.b.arguments.Plus(int64(slots[len(slots)-1-number].Offset)).As(ir.Ptr).IR
}

// requireWritten refuses to take a value from a register that was not set, as the convention may not be the code's.
func (c *Boundary) requireWritten(transfers ...transfer) {
	for _, t := range transfers {
		for _, slot := range t.slots() {
			if _, isSet := c.b.current.registers[slot.Register]; !isSet && !slot.onStack() {
				Refuse("nothing is put in %s, where the convention has a value", slot.Register.Name)
			}
		}
	}
}

// Call calls a function by its name in the IR, or else at an address.
func (c *Boundary) Call(name string, address ir.Value) {
	site := c.b.site(name)
	c.requireWritten(append([]transfer{site.hidden}, site.params...)...)
	c.b.callAt(site, c.b.Of(address), c.outgoing(), func(string) { c.Clear() })
}

// Return ends the block with the result that the registers hold.
func (c *Boundary) Return() {
	c.requireWritten(c.b.result)
	c.b.Emit(ir.NewInstruction(ir.OpRet, ir.Void, c.b.takeResult()...))
}
