package x86

import (
	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
)

func parityOf(v value) value { return v.Low(8).Call("ctpop").Bit(0).Not() }

// setResultFlags sets those that depend on the result alone.
func (x *instruction) setResultFlags(v value) {
	x.Write(zero, v.IsZero())
	x.Write(sign, v.IsNegative())
	x.Write(parity, parityOf(v))
}

func (x *instruction) clear(flags ...machine.Register) {
	for _, f := range flags {
		x.Write(f, x.Bool(false))
	}
}

// undefined returns what the manual leaves open for a flag.
func (x *instruction) undefined(f machine.Register) value {
	return x.Garbage(1, finding.Textf("%s after %s", f.Name, x.in.Mnemonic))
}

func (x *instruction) spoil(flags ...machine.Register) {
	for _, f := range flags {
		x.Write(f, x.undefined(f))
	}
}

// setTestFlags is what the tests of vectors and masks do.
func (x *instruction) setTestFlags(isZero, carries value) {
	x.Write(zero, isZero)
	x.Write(carry, carries)
	x.clear(sign, overflow, parity)
}

// condition is a test of the flags, with the name of its opposite.
type condition struct {
	name, opposite string
	holds          func(x *instruction) value
}

func isSet(f machine.Register) func(*instruction) value {
	return func(x *instruction) value { return x.Read(f) }
}

func isLess(x *instruction) value { return x.Read(sign).Xor(x.Read(overflow)) }

var conditions = []condition{
	{"o", "no", isSet(overflow)}, {"b", "ae", isSet(carry)}, {"e", "ne", isSet(zero)},
	{"s", "ns", isSet(sign)}, {"p", "np", isSet(parity)}, {"l", "ge", isLess},
	{"be", "a", func(x *instruction) value { return x.Read(carry).Or(x.Read(zero)) }},
	{"le", "g", func(x *instruction) value { return isLess(x).Or(x.Read(zero)) }},
}

func conditionalRows() []row {
	var rows []row
	add := func(name string, holds func(*instruction) value) {
		rows = append(rows,
			row{"set" + name, bare, func(x *instruction) { x.set(x.operands(1)[0], holds(x).ZExt(8)) }},
			row{"cmov" + name, "w l q", func(x *instruction) { x.set(x.operands(2)[0], holds(x).Select(x.get(x.ops[1]), x.get(x.ops[0]))) }},
			row{"j" + name, bare, func(x *instruction) { x.jumpIf(holds(x)) }})
	}
	for _, c := range conditions {
		add(c.name, c.holds)
		add(c.opposite, func(x *instruction) value { return c.holds(x).Not() })
	}
	return rows
}
