package mir

import (
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// convention is the [boundary] of a translated function.
type convention struct {
	*machine.Boundary
	// stackArguments counts the objects with a fixed place on the stack. It is zero if some may be others, as those of a tail call are.
	stackArguments int
}

func (c convention) in(l *lifter) *machine.Boundary { return c.At(l.block, l.line) }

func (c convention) enter(l *lifter) { c.in(l).Enter() }

func (c convention) input(l *lifter, name string, t *ir.Type) ir.Value {
	if t == nil {
		machine.Refuse("%s is read without a type", name)
	}
	return c.in(l).Read(name[1:], t)
}

func (c convention) address(l *lifter, name string, _ *ir.Type) ir.Value {
	if n, err := strconv.ParseUint(strings.TrimPrefix(name, "%fixed-stack."), 10, 16); err == nil && c.stackArguments > 0 {
		return c.in(l).StackArgument(int(n), c.stackArguments)
	}
	global := l.module.Lookup(symbolName(name))
	if global == nil {
		machine.Refuse("the address %s is not modelled", name)
	}
	return global
}

// symbolName reads "@f", or "target-flags(riscv-call) &memcpy".
func symbolName(operand string) string {
	return strings.Trim(operand[strings.IndexAny(operand, "@&")+1:], `"`)
}

// output hands the writes to the machine. After a tail call there are none, and the registers hold its result.
func (c convention) output(l *lifter) {
	if len(l.writes) > 0 {
		c.Clear()
	}
	for _, w := range l.writes {
		if w.register != "" {
			c.At(l.block, w.line).Write(w.register[1:], w.value)
		}
	}
	l.writes = nil
}

func (c convention) call(x *machineInstr) {
	c.Clear()
	c.output(x.lifter)
	if callee := x.use(0); callee.isVirtual() {
		c.in(x.lifter).Call("", x.value(0))
	} else {
		c.in(x.lifter).Call(symbolName(callee.text), nil)
	}
}

func (c convention) leave(l *lifter, explicit bool) {
	if explicit {
		c.in(l).Return()
	} else {
		l.cast(ir.OpUnreachable, ir.Void)
	}
}

// globalISel is a convention without the values that GlobalISel passes otherwise than SelectionDAG.
type globalISel struct{ machine.Convention }

// Arguments implements [machine.Convention].
func (g globalISel) Arguments(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	return agreed(leaves, g.Convention.Arguments(call, leaves))
}

// Results implements [machine.Convention].
func (g globalISel) Results(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	return agreed(leaves, g.Convention.Results(call, leaves))
}

func agreed(leaves []machine.Leaf, passings []machine.Passing) []machine.Passing {
	for i, p := range passings {
		switch t := leaves[i].Type; {
		case t.IsVector() && (p.LaneBits > t.Elem.Bits && !t.Elem.IsPointer() || t.Len != machine.PowerOfTwo(t.Len)):
			machine.Refuse("passing %s is not modelled in Machine IR", t)
		case leaves[i].Fill != machine.AnyBits && !slices.Contains([]int{1, 8, 16, 32, 64}, t.Bits):
			machine.Refuse("extending %s for a call is not modelled in Machine IR", t)
		}
	}
	return passings
}
