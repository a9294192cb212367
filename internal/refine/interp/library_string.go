package interp

import (
	"math"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// stringCall is a call to a function of string.h. Where C lets one stop early and LLVM
// does not rely on it, the source must still own all the bytes that it offers.
type stringCall struct {
	site
	m                *machine
	reading, writing *access
	// comparison guides the search.
	comparison int
	// onlySignMatters says that the result is only compared with zero, and onlyZeroMatters, for equality.
	onlySignMatters, onlyZeroMatters bool
}

const unbounded = math.MaxInt

func stringLibrary() map[string]libraryFunction {
	define := func(types string, access ir.Access, run func(c *stringCall)) libraryFunction {
		return libraryFunction{types, func(m *machine, s site) func() {
			c := m.newStringCall(s)
			return func() {
				c.requireDefinedArguments()
				run(c)
			}
		}, access}
	}
	copier := func(mayOverlap bool) func(m *machine, s site) func() {
		return func(m *machine, s site) func() { return sequence(m.copyMemory(s, mayOverlap), move(s.dst, s.args[0])) }
	}
	return map[string]libraryFunction{
		"strlen":  define("zp", ir.Read, func(c *stringCall) { c.giveCount(c.length(0, unbounded)) }),
		"strnlen": define("zpz", ir.Read, func(c *stringCall) { c.giveCount(c.length(0, c.count(1))) }),
		"strcmp":  define("ipp", ir.Read, func(c *stringCall) { c.giveOrder(c.compare(unbounded, true), true) }),
		"strncmp": define("ippz", ir.Read, func(c *stringCall) { c.giveOrder(c.compare(c.count(2), true), true) }),
		"memcmp":  define("ippz", ir.Read, func(c *stringCall) { c.giveOrder(c.compareBlocks(), true) }),
		"bcmp":    define("ippz", ir.Read, func(c *stringCall) { c.giveOrder(c.compareBlocks(), false) }),
		"strchr":  define("ppi", ir.Read, func(c *stringCall) { c.find(c.length(0, unbounded)+1, false) }),
		"strrchr": define("ppi", ir.Read, func(c *stringCall) { c.find(c.length(0, unbounded)+1, true) }),
		"memchr":  define("ppiz", ir.Read, func(c *stringCall) { c.find(c.m.blockLength(c.args[2][0]), false) }),
		"memrchr": define("ppiz", ir.Read, func(c *stringCall) { c.find(c.m.blockLength(c.args[2][0]), true) }),
		"strcpy":  define("ppp", ir.ReadWrite, func(c *stringCall) { c.copyString(0); c.givePointer(0) }),
		"stpcpy":  define("ppp", ir.ReadWrite, func(c *stringCall) { c.givePointer(c.copyString(0)) }),
		"strcat":  define("ppp", ir.ReadWrite, func(c *stringCall) { c.copyString(c.length(0, unbounded)); c.givePointer(0) }),
		"strncpy": define("pppz", ir.ReadWrite, func(c *stringCall) { c.copyPadded(); c.givePointer(0) }),
		"stpncpy": define("pppz", ir.ReadWrite, func(c *stringCall) { c.givePointer(c.copyPadded()) }),
		"memset": define("ppiz", ir.Write, func(c *stringCall) {
			c.m.fillMemory(c.writing, c.args[0][0], c.m.blockLength(c.args[2][0]), defined(c.character()))
			c.givePointer(0)
		}),
		"memcpy":  {"pppz", copier(false), ir.ReadWrite},
		"memmove": {"pppz", copier(true), ir.ReadWrite},
	}
}

func (m *machine) newStringCall(s site) *stringCall {
	c := &stringCall{
		site: s, m: m, comparison: m.pair.newComparisons(1), onlySignMatters: true, onlyZeroMatters: true,
		reading: m.access(s.Instruction, s.argType(0), ir.Read, 1), writing: m.access(s.Instruction, s.argType(0), ir.Write, 1),
	}
	for _, user := range m.usersOf(s.Instruction) {
		zero, isConstant := user.Operands[len(user.Operands)-1].(ir.Constant)
		isTest := user.Op == ir.OpICmp && user.Flags == 0 && isConstant && ir.IsZero(zero)
		c.onlySignMatters = c.onlySignMatters && isTest
		c.onlyZeroMatters = c.onlyZeroMatters && isTest && (user.Pred == ir.IntEQ || user.Pred == ir.IntNE)
	}
	return c
}

func (m *machine) usersOf(in *ir.Instruction) []*ir.Instruction {
	if m.users == nil {
		m.users = map[ir.Value][]*ir.Instruction{}
		for user := range m.fn.Instructions {
			for _, operand := range user.Operands {
				if used, ok := operand.(*ir.Instruction); ok && used.Call != nil {
					m.users[used] = append(m.users[used], user)
				}
			}
		}
	}
	return m.users[in]
}

// requireDefinedArguments holds the source to C, where even an argument that goes unused has a value.
func (c *stringCall) requireDefinedArguments() {
	if c.m.source && slices.ContainsFunc(c.args, func(arg []lane) bool { return arg[0].kind != Defined }) {
		c.m.mayBeUndefined()
	}
}

func (c *stringCall) number(l lane) num.Int {
	return c.m.actedOn(l, "poison in a string function is not modelled")
}

func (c *stringCall) count(argument int) int { return c.m.length(c.args[argument][0]) }

func (c *stringCall) character() num.Int { return c.number(c.args[1][0]).Resize(8, false) }

func (c *stringCall) byteAt(argument, i int) num.Int {
	return c.number(c.m.byteAt(c.m.locate(c.reading, advanced(c.args[argument][0], uint64(i)), 1)))
}

func (c *stringCall) length(argument, limit int) (n int) {
	for n < limit && !c.byteAt(argument, n).IsZero() {
		n++
	}
	return n
}

// compare returns the difference of the first bytes that differ.
func (c *stringCall) compare(limit int, endsAtZero bool) int64 {
	for i := range limit {
		a, b := c.byteAt(0, i), c.byteAt(1, i)
		if c.m.world.observe(c.comparison, a, b, a.Eq(b)); !a.Eq(b) || endsAtZero && a.IsZero() {
			return int64(a.Uint64()) - int64(b.Uint64())
		}
	}
	return 0
}

func (c *stringCall) compareBlocks() int64 {
	size := c.m.blockLength(c.args[2][0])
	c.requireBlock(0, size)
	c.requireBlock(1, size)
	return c.compare(size, false)
}

// requireBlock has the source read every byte, as LLVM may load them all at once.
func (c *stringCall) requireBlock(argument, size int) {
	if size == 0 {
		return
	}
	c.m.locate(c.reading, c.args[argument][0], size)
	for i := 0; c.m.source && i < size; i++ {
		c.byteAt(argument, i)
	}
}

// giveOrder leaves the magnitude of a difference open, and for bcmp its sign.
func (c *stringCall) giveOrder(difference int64, signed bool) {
	result := num.NewSigned(32, difference)
	switch {
	case !c.m.source || difference == 0 || c.onlyZeroMatters || signed && c.onlySignMatters:
		c.m.pair.trial.Sampled = true
		c.dst[0] = defined(result)
	case signed:
		c.m.out.approximate = true // the free bits of a positive result also spell zero
		c.dst[0] = partly(unknown, result, num.MaxSigned(32))
	default:
		c.m.out.approximate = true
		c.dst[0] = anything(unknown, 32)
	}
}

func (c *stringCall) giveCount(n int) { c.dst[0] = defined(num.New(c.dst[0].width(), uint64(n))) }

func (c *stringCall) givePointer(offset int) { c.dst[0] = advanced(c.args[0][0], uint64(offset)) }

func (c *stringCall) find(size int, last bool) {
	if c.m.source {
		c.requireBlock(0, size)
	}
	c.giveCount(0)
	for i := range size {
		if last {
			i = size - 1 - i
		}
		have, want := c.byteAt(0, i), c.character()
		if c.m.world.observe(c.comparison, have, want, have.Eq(want)); have.Eq(want) {
			c.givePointer(i)
			return
		}
	}
}

func (c *stringCall) copyString(offset int) (length int) {
	length = c.length(1, unbounded)
	c.copyBytes(offset, length+1, length+1)
	return length
}

func (c *stringCall) copyPadded() (length int) {
	size := c.m.blockLength(c.args[2][0])
	length = c.length(1, size)
	c.copyBytes(0, min(length+1, size), size)
	return length
}

// copyBytes writes size bytes at an offset: some of the second argument's, then zeros.
func (c *stringCall) copyBytes(offset, copied, size int) {
	if size == 0 {
		return
	}
	from, start := c.m.locate(c.reading, c.args[1][0], copied)
	cells := slices.Concat(c.m.readBytes(from, start, copied), make([]cell, size-copied))
	to, end := c.m.locate(c.writing, advanced(c.args[0][0], uint64(offset)), size)
	if c.m.source && to == from && start < end+int64(size) && end-int64(offset) < start+int64(copied) {
		c.m.undefined(witness.OverlappingCopy)
	}
	c.m.write(cells, to, end)
}
