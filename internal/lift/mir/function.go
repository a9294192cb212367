package mir

import (
	"slices"
	"strings"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// boundary is how a function meets its caller: through the physical registers that
// a test in Machine IR happens to name, or by a calling convention.
type boundary interface {
	// enter starts the entry block.
	enter(l *lifter)
	// input returns what a physical register holds on entry. t is nil if the reader has no type.
	input(l *lifter, register string, t *ir.Type) ir.Value
	// address returns that of a global, or of an argument on the stack.
	address(l *lifter, name string, t *ir.Type) ir.Value
	// output takes the writes of a block that no call has consumed.
	output(l *lifter)
	// call lifts a call, which consumes the writes of its arguments.
	call(x *machineInstr)
	// leave ends a block that returns. If explicit is false, the block merely has no successor.
	leave(l *lifter, explicit bool)
}

// write is a value that is put in a physical register, or kept alive by an implicit use.
type write struct {
	// register is empty for an implicit use.
	register string
	value    ir.Value
	line     int
}

// register is a virtual register. Its value may have another type of the same shape: floats stay floats.
type register struct {
	typ   *ir.Type
	value ir.Value
}

// lifter turns one machine function into IR.
type lifter struct {
	emitter
	policy
	boundary boundary
	function *ir.Function

	registers map[string]register
	stack     map[string]ir.Value
	blocks    map[string]*ir.Block
	phis      []phi
	// writes are those of the current block, and results what its last call has set.
	writes, results []write
}

// policy settles what Machine IR leaves open.
type policy struct {
	booleans booleanContents
	// isOutput says that the function is the one under judgement. Where a value is unspecified it then
	// has an arbitrary one. In the input, it may have any.
	isOutput bool
	// confinesPoison makes poison in the output an arbitrary value. Passes pack lanes and halves into one
	// register as the hardware does, without letting poison in one spoil the others.
	confinesPoison bool
	// dropsVolatile is set if the pass has split volatile accesses.
	dropsVolatile bool
	// stackBytes is the size of each stack object, as CHECK lines do not give it.
	stackBytes int
}

type phi struct {
	*instruction
	lifted *ir.Instruction
}

func newLifter(f *ir.Function, b boundary, p policy) *lifter {
	return &lifter{
		emitter: emitter{module: f.Module}, policy: p, boundary: b, function: f,
		registers: map[string]register{}, stack: map[string]ir.Value{}, blocks: map[string]*ir.Block{},
	}
}

// lift fills the function. An entry block of its own holds what all others share.
func (l *lifter) lift(body []*block) {
	entry := l.function.AddBlock("")
	l.block, l.line, l.function.Pos.Line = entry, body[0].line, body[0].line
	l.boundary.enter(l)
	for _, b := range body {
		if l.blocks[b.label] != nil {
			machine.Refuse("%s is defined twice", "bb."+b.label)
		}
		l.blocks[b.label] = l.function.AddBlock("bb." + b.label)
	}
	for n, b := range body {
		var next *ir.Block
		if n+1 < len(body) && !b.endsFunction {
			next = l.blocks[body[n+1].label]
		}
		l.liftBlock(b, next)
	}
	for _, p := range l.phis {
		l.completePhi(p)
	}
	l.block, l.line = entry, body[0].line
	l.cast(ir.OpBr, ir.Void, l.blocks[body[0].label])
}

// atEntry returns an emitter whose instructions dominate all others.
func (l *lifter) atEntry() *emitter {
	return &emitter{module: l.module, block: l.function.Blocks[0], line: l.line}
}

func (l *lifter) liftBlock(b *block, next *ir.Block) {
	l.block, l.line, l.writes, l.results = l.blocks[b.label], b.line, nil, nil
	var condition ir.Value
	var taken *ir.Block
	returns := false
	for _, in := range b.instructions {
		x := &machineInstr{lifter: l, instruction: in}
		l.line = in.line
		switch {
		case slices.Contains(jumps, in.opcode):
			next = x.target(0)
		case in.opcode == "G_BRCOND" && taken == nil:
			// Unlike IR's, a machine's branch on an undefined value just goes either way.
			condition, taken = l.freeze(x.condition(0)), x.target(1)
		case isReturn(in.opcode):
			x.keepAlive()
			next, returns = nil, true
		case taken != nil || returns:
			machine.Refuse("%s follows the end of its block", in.opcode)
		case slices.Contains(tailCalls, in.opcode):
			l.boundary.call(x)
			next, returns = nil, true
		default:
			x.lift()
		}
	}
	l.boundary.output(l)
	switch {
	case taken != nil && next == nil:
		machine.Refuse("a conditional branch falls out of the function")
	case taken != nil:
		l.cast(ir.OpBr, ir.Void, condition, taken, next)
	case next != nil:
		l.cast(ir.OpBr, ir.Void, next)
	default:
		l.boundary.leave(l, returns)
	}
}

func (l *lifter) blockAt(o operand) *ir.Block {
	name, ok := strings.CutPrefix(o.text, "%bb.")
	label, _, _ := strings.Cut(name, ".")
	if !ok || l.blocks[label] == nil {
		machine.Refuse("the block %s is not there", o.text)
	}
	return l.blocks[label]
}

func startPhi(x *machineInstr) ir.Value {
	p := phi{x.instruction, x.cast(ir.OpPhi, x.resultType(0))}
	x.phis = append(x.phis, p)
	return p.lifted
}

func (l *lifter) completePhi(p phi) {
	l.line = p.line
	for n := 0; n+1 < len(p.uses); n += 2 {
		l.block = l.blockAt(p.uses[n+1])
		branch := l.block.Terminator()
		branch.Erase()
		v := l.as(l.virtual(p.uses[n]).value, p.lifted.Typ)
		l.block.Append(branch)
		p.lifted.AddIncoming(v, l.block)
	}
}

func (l *lifter) virtual(o operand) register {
	r, ok := l.registers[o.text]
	if !ok {
		machine.Refuse("the definition of %s is not known", o.text)
	}
	return r
}

// physical returns what a register holds: the block's last write, a call's result, or else the caller's value.
func (l *lifter) physical(name string, t *ir.Type) ir.Value {
	for _, w := range slices.Backward(slices.Concat(l.results, l.writes)) {
		if w.register == name {
			return w.value
		}
	}
	return l.boundary.input(l, name, t)
}

// unspecified returns a value that may have any bits.
func (l *lifter) unspecified(t *ir.Type) ir.Value {
	if l.isOutput {
		return l.freeze(&ir.Undef{Typ: t})
	}
	return &ir.Undef{Typ: t}
}

// anyExtend gives each lane of v a width. Any new bits are unspecified.
func (l *lifter) anyExtend(v ir.Value, bits int) ir.Value {
	from, wide := l.laneBits(v.Type()), l.resize(ir.OpZExt, v, bits)
	if bits <= from {
		return wide
	}
	t := wide.Type()
	return l.op(ir.OpOr, wide, l.op(ir.OpAnd, l.unspecified(t), bigNumber(t, ones(from, bits-from))))
}

// mayBePoison is applied to the result of each operation that can make poison.
func (l *lifter) mayBePoison(v ir.Value) ir.Value {
	if l.confinesPoison && l.isOutput {
		return l.freeze(v)
	}
	return v
}

// poisonUnless returns v where a condition holds.
func (l *lifter) poisonUnless(condition, v ir.Value) ir.Value {
	return l.mayBePoison(l.choose(condition, v, &ir.Poison{Typ: v.Type()}))
}
