package libc

import (
	"math"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
)

// stringCall is a call to a function of string.h. Where C lets one stop early and LLVM
// does not rely on it, the source must still own all the bytes that it offers.
type stringCall struct {
	ops.Instr
	m *memory.Frame
	// reading has an entry for each argument, as their address spaces may differ.
	reading []*memory.Access
	writing *memory.Access
	// comparison guides the search.
	comparison int
	// onlySignMatters says that the result is only compared with zero, and onlyZeroMatters, for equality.
	onlySignMatters, onlyZeroMatters bool
}

const unbounded = math.MaxInt

func stringLibrary() map[string]function {
	copier := func(mayOverlap bool) func(m *memory.Frame, s ops.Instr) func() {
		return func(m *memory.Frame, s ops.Instr) func() {
			return ops.Sequence(m.CopyMemory(s, mayOverlap), ops.Move(s.Dst, s.Args[0]))
		}
	}
	return map[string]function{
		"strlen":  define("zp", ir.Read, func(c *stringCall) { c.giveCount(c.length(0, unbounded)) }),
		"strnlen": define("zpz", ir.Read, func(c *stringCall) { c.giveCount(c.length(0, c.count(1))) }),
		"strcmp":  define("ipp", ir.Read, func(c *stringCall) { c.giveOrder(c.compare(unbounded, true), true) }),
		"strncmp": define("ippz", ir.Read, func(c *stringCall) { c.giveOrder(c.compare(c.count(2), true), true) }),
		"memcmp":  define("ippz", ir.Read, func(c *stringCall) { c.giveOrder(c.compareBlocks(), true) }),
		"bcmp":    define("ippz", ir.Read, func(c *stringCall) { c.giveOrder(c.compareBlocks(), false) }),
		"strchr":  define("ppi", ir.Read, func(c *stringCall) { c.find(c.length(0, unbounded)+1, false) }),
		"strrchr": define("ppi", ir.Read, func(c *stringCall) { c.find(c.length(0, unbounded)+1, true) }),
		"memchr":  define("ppiz", ir.Read, func(c *stringCall) { c.find(c.m.BlockLength(c.Args[2][0]), false) }),
		"memrchr": define("ppiz", ir.Read, func(c *stringCall) { c.find(c.m.BlockLength(c.Args[2][0]), true) }),
		"strcpy":  define("ppp", ir.ReadWrite, func(c *stringCall) { c.copyString(0); c.givePointer(0) }),
		"stpcpy":  define("ppp", ir.ReadWrite, func(c *stringCall) { c.givePointer(c.copyString(0)) }),
		"strcat":  define("ppp", ir.ReadWrite, func(c *stringCall) { c.copyString(c.length(0, unbounded)); c.givePointer(0) }),
		"strncpy": define("pppz", ir.ReadWrite, func(c *stringCall) { c.copyPadded(); c.givePointer(0) }),
		"stpncpy": define("pppz", ir.ReadWrite, func(c *stringCall) { c.givePointer(c.copyPadded()) }),
		"memset": define("ppiz", ir.Write, func(c *stringCall) {
			c.m.FillMemory(c.writing, c.Args[0][0], c.m.BlockLength(c.Args[2][0]), lane.Of(c.character()))
			c.givePointer(0)
		}),
		"memcpy": {"pppz", copier(false), ir.ReadWrite},
		"mempcpy": {"pppz", func(m *memory.Frame, s ops.Instr) func() {
			return ops.Sequence(m.CopyMemory(s, false), func() { s.Dst[0] = lane.Advanced(s.Args[0][0], s.Args[2][0].Bits.Uint64()) })
		}, ir.ReadWrite},
		"memmove": {"pppz", copier(true), ir.ReadWrite},
	}
}

func newStringCall(m *memory.Frame, s ops.Instr) *stringCall {
	c := &stringCall{
		Instr: s, m: m, comparison: m.Ctx.NewComparisons(1), onlySignMatters: true, onlyZeroMatters: true,
		reading: make([]*memory.Access, len(s.Args)), writing: m.NewAccess(s.Instruction, s.ArgType(0), ir.Write, 1),
	}
	for i := range s.Args {
		if t := s.ArgType(i); t.IsPointer() {
			c.reading[i] = m.NewAccess(s.Instruction, t, ir.Read, 1)
		}
	}
	for user := range m.Func.Instructions {
		if !slices.Contains(user.Operands, ir.Value(s.Instruction)) {
			continue
		}
		zero, isConstant := user.Operands[len(user.Operands)-1].(ir.Constant)
		isTest := user.Op == ir.OpICmp && user.Flags == 0 && isConstant && ir.IsZero(zero)
		c.onlySignMatters = c.onlySignMatters && isTest
		c.onlyZeroMatters = c.onlyZeroMatters && isTest && (user.Pred == ir.IntEQ || user.Pred == ir.IntNE)
	}
	return c
}

// requireDefinedArguments holds the source to C, where even an argument that goes unused has a value.
func (c *stringCall) requireDefinedArguments() {
	if slices.ContainsFunc(c.Args, func(arg []lane.Lane) bool { return !lane.AllDefined(arg) }) {
		c.m.Side.MayBeUndefined()
	}
}

func (c *stringCall) number(l lane.Lane) num.Int {
	return c.m.ActedOn(l, limit.PoisonString)
}

func (c *stringCall) count(argument int) int { return c.m.Length(c.Args[argument][0]) }

func (c *stringCall) character() num.Int { return c.number(c.Args[1][0]).Resize(8, false) }

func (c *stringCall) byteAt(argument, i int) num.Int {
	return c.number(c.m.ByteAt(c.m.Locate(c.reading[argument], lane.Advanced(c.Args[argument][0], uint64(i)), 1)))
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
		c.m.Ctx.Observe(c.comparison, a, b, a.Eq(b))
		if !a.Eq(b) || endsAtZero && a.IsZero() {
			return int64(a.Uint64()) - int64(b.Uint64())
		}
	}
	return 0
}

func (c *stringCall) compareBlocks() int64 {
	size := c.m.BlockLength(c.Args[2][0])
	c.requireBlock(0, size)
	c.requireBlock(1, size)
	return c.compare(size, false)
}

// requireBlock has the source read every byte, as LLVM may load them all at once.
func (c *stringCall) requireBlock(argument, size int) {
	if size == 0 {
		return
	}
	c.m.Locate(c.reading[argument], c.Args[argument][0], size)
	for i := 0; c.m.Side.Lenient() && i < size; i++ {
		c.byteAt(argument, i)
	}
}

// giveOrder leaves the magnitude of a difference open, and for bcmp its sign.
func (c *stringCall) giveOrder(difference int64, signed bool) {
	result := num.NewSigned(32, difference)
	c.m.Ctx.Inconclusive = true
	switch {
	case difference == 0 || c.onlyZeroMatters || signed && c.onlySignMatters:
		c.Dst[0] = lane.Of(result)
	case signed:
		// The free bits of a positive result also spell zero.
		c.Dst[0] = c.m.Side.Roughly(lane.Partly(lane.Unknown, result, num.MaxSigned(32)), lane.Of(result))
	default:
		c.Dst[0] = c.m.Side.Roughly(lane.Anything(lane.Unknown, 32), lane.Of(result))
	}
}

func (c *stringCall) giveCount(n int) { c.Dst[0] = lane.Of(num.New(c.Dst[0].Width(), uint64(n))) }

func (c *stringCall) givePointer(offset int) { c.Dst[0] = lane.Advanced(c.Args[0][0], uint64(offset)) }

func (c *stringCall) find(size int, last bool) {
	if c.m.Side.Lenient() {
		c.requireBlock(0, size)
	}
	c.giveCount(0)
	for i := range size {
		if last {
			i = size - 1 - i
		}
		have, want := c.byteAt(0, i), c.character()
		c.m.Ctx.Observe(c.comparison, have, want, have.Eq(want))
		if have.Eq(want) {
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
	size := c.m.BlockLength(c.Args[2][0])
	length = c.length(1, size)
	c.copyBytes(0, min(length+1, size), size)
	return length
}

// copyBytes writes size bytes at an offset: some of the second argument's, then zeros.
func (c *stringCall) copyBytes(offset, copied, size int) {
	if size == 0 {
		return
	}
	if copied == 0 {
		c.m.FillMemory(c.writing, lane.Advanced(c.Args[0][0], uint64(offset)), size, lane.Of(num.Zero(8)))
		return
	}
	from, start := c.m.Locate(c.reading[1], c.Args[1][0], copied)
	cells := slices.Concat(c.m.ReadBytes(from, start, copied), make([]memory.Cell, size-copied))
	to, end := c.m.Locate(c.writing, lane.Advanced(c.Args[0][0], uint64(offset)), size)
	if to == from && start < end+int64(size) && end-int64(offset) < start+int64(copied) {
		c.m.Side.BreakPromise()
	}
	c.m.Write(cells, to, end)
}

func define(types string, access ir.Access, run func(c *stringCall)) function {
	return function{types, func(m *memory.Frame, s ops.Instr) func() {
		c := newStringCall(m, s)
		return func() {
			c.requireDefinedArguments()
			m.Ctx.Inconclusive = true
			run(c)
		}
	}, access}
}
