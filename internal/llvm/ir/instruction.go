package ir

// Instruction is any instruction. Operands are in the order of the text:
//
//	ret            nothing, or the value
//	br             the target; or condition, true target, false target
//	switch         value, default target, then a constant and a target for each case
//	indirectbr     address, targets
//	call           arguments (the callee is in Call)
//	invoke         arguments (the callee and both targets are in Call); callbr likewise
//	phi            incoming values (their blocks are in Incoming)
//	alloca         nothing, or the element count
//	store          value, pointer
//	getelementptr  base, indices
//	shufflevector  both vectors, the mask (see ShuffleMask)
//	landingpad     clauses: an array is a filter, anything else a catch
//	catchswitch    parent pad, handlers, and any unwind target (see HasUnwind)
//	cleanupret     pad, and any unwind target
//	catchpad       parent pad, arguments; cleanuppad likewise
type Instruction struct {
	Op       Opcode
	Pred     Predicate
	Flags    Flags
	Name     string
	Typ      *Type
	Operands []Value
	// ElemType is a getelementptr's source element type, or what an alloca allocates.
	ElemType *Type
	// Align is in bytes. The parser sets it on every alloca, load, store, cmpxchg and atomicrmw.
	Align uint64
	// AlignDefaulted says that no align was written, so Align comes from the data layout.
	AlignDefaulted bool
	// HasUnwind says that the last operand of a catchswitch or cleanupret is its unwind target.
	HasUnwind bool
	// Incoming holds a phi's blocks, one for each operand.
	Incoming []*Block
	// Indices are those of extractvalue and insertvalue.
	Indices []int
	// Call is set on call, invoke and callbr.
	Call *Call
	// Atomic is set on fence, cmpxchg, atomicrmw, and atomic loads and stores.
	Atomic *Atomic
	// UnknownFlags are keywords after the opcode that LLVM 22 does not have there.
	UnknownFlags []string
	Metadata     Attachments
	// Records are the debug records that stand before the instruction.
	Records []*DebugRecord
	Block   *Block
	Pos     Pos
}

// Call holds what is particular to a call, invoke or callbr.
type Call struct {
	Callee Value
	// Sig is the function type that the call uses, which need not be the callee's.
	Sig *Type
	// Tail is empty, "tail", "musttail" or "notail".
	Tail string
	// CallConv is empty for the C convention.
	CallConv string
	// Attrs are the function attributes, with those of any group merged in.
	Attrs, RetAttrs Attributes
	// ArgAttrs may be shorter than the arguments; read it with [Call.ArgAttr].
	ArgAttrs []Attributes
	// UndefinedGroup says that the call named an attribute group that the text does not define.
	UndefinedGroup bool
	Bundles        []Bundle
	// Targets are an invoke's normal and unwind blocks, or a callbr's default and indirect ones.
	Targets []*Block
}

// Bundle is an operand bundle.
type Bundle struct {
	Tag    string
	Inputs []Value
}

// Atomic holds what is particular to an atomic operation, as LLVM's keywords.
type Atomic struct {
	Ordering string
	// FailureOrdering is a cmpxchg's second ordering.
	FailureOrdering string
	// Scope is the syncscope; empty for the whole system.
	Scope string
	// Operation is an atomicrmw's: "xchg", "add" and so on.
	Operation string
}

// DebugRecord is a line such as #dbg_value(…).
type DebugRecord struct {
	// Kind is "dbg_value", "dbg_declare" and so on.
	Kind string
	Args []Metadata
}

// Type implements [Value].
func (i *Instruction) Type() *Type { return i.Typ }

// ArgAttr returns the attributes that the call puts on argument n.
func (c *Call) ArgAttr(n int) Attributes {
	if n < len(c.ArgAttrs) {
		return c.ArgAttrs[n]
	}
	return nil
}

// Callee returns the function that i calls directly, or nil.
func (i *Instruction) Callee() *Function {
	if i.Call == nil {
		return nil
	}
	f, _ := i.Call.Callee.(*Function)
	return f
}

// Successors returns a terminator's targets in the order of the text, with repeats.
func (i *Instruction) Successors() []*Block {
	if i.Call != nil {
		return i.Call.Targets
	}
	var targets []*Block
	for _, operand := range i.Operands {
		if b, ok := operand.(*Block); ok {
			targets = append(targets, b)
		}
	}
	return targets
}

// ShuffleMask returns the lanes that a shufflevector picks, with -1 for undef or poison.
// For a scalable vector it has the minimum length, and all lanes are alike.
func (i *Instruction) ShuffleMask() []int {
	mask := i.Operands[2].(Constant)
	lanes := make([]int, mask.Type().Len)
	for n := range lanes {
		lanes[n] = -1
		if lane, ok := Element(mask, n).(*ConstInt); ok {
			lanes[n] = int(lane.Uint64())
		}
	}
	return lanes
}

// IncomingFrom returns the value that a phi takes from a block, or nil.
func (i *Instruction) IncomingFrom(from *Block) Value {
	for n, b := range i.Incoming {
		if b == from {
			return i.Operands[n]
		}
	}
	return nil
}

// Uses yields the place of every value that i uses: its operands, callee and bundle inputs.
// Values wrapped in metadata are not uses.
func (i *Instruction) Uses(yield func(*Value) bool) {
	for n := range i.Operands {
		if !yield(&i.Operands[n]) {
			return
		}
	}
	if i.Call == nil {
		return
	}
	for _, bundle := range i.Call.Bundles {
		for n := range bundle.Inputs {
			if !yield(&bundle.Inputs[n]) {
				return
			}
		}
	}
	yield(&i.Call.Callee)
}
