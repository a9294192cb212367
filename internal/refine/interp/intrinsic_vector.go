package interp

import (
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// reduction folds the lanes of the last argument, starting from the first argument if there are two.
func reduction(operands string, combine func(m *machine, s site) *operation) intrinsic {
	return intrinsic{operands, func(m *machine, s site) func() {
		op, vector := combine(m, s), s.args[len(s.args)-1]
		m.require(s, len(s.dst) == 1 && vector[0].width() == op.width)
		return func() {
			result, rest := s.args[0][0], vector[2-len(s.args):]
			m.world.spent += len(rest)
			if len(rest) == 0 && s.Typ.IsFloat() {
				rest = vector // flags apply even to a single lane
			}
			for _, l := range rest {
				result = m.apply(op, result, l)
			}
			s.dst[0] = result
		}
	}}
}

// permutation is an intrinsic that shuffles its vector arguments, of which it has count.
func permutation(operands string, count int, from func(m *machine, s site, i int) int) intrinsic {
	return intrinsic{operands, func(m *machine, s site) func() {
		return m.shuffle(s.dst, s.args[:count], func(i int) int { return from(m, s, i) })
	}}
}

func vectorIntrinsics() map[string]intrinsic {
	table := map[string]intrinsic{
		"vscale": {"", func(m *machine, s site) func() {
			value := poison(s.dst[0].width())
			if vscale := num.New(64, m.vscale()); vscale.Fits(value.width(), false) {
				value = defined(vscale.Resize(value.width(), false))
			}
			return move(s.dst, []lane{value})
		}},
		"stepvector":                {"", func(_ *machine, s site) func() { return move(s.dst, counting(len(s.dst), s.dst[0].width())) }},
		"get.active.lane.mask":      {"ii", (*machine).activeLanes},
		"vector.reverse":            permutation("=", 1, func(_ *machine, s site, i int) int { return len(s.dst) - 1 - i }),
		"vector.splice.left":        permutation("==i", 2, func(m *machine, s site, i int) int { return m.spliceOffset(s) + i }),
		"vector.splice.right":       permutation("==i", 2, func(m *machine, s site, i int) int { return len(s.dst) - m.spliceOffset(s) + i }),
		"vector.partial.reduce.add": {"=i", (*machine).partialSums},
		"vector.splice": permutation("==i", 2, func(m *machine, s site, i int) int {
			start, n := int(m.immediate(s, 2)), len(s.dst)
			m.require(s, start >= -n && start < n)
			return (start+n)%n + i
		}),
		"vector.extract": permutation(".i", 1, func(m *machine, s site, i int) int { return m.subvector(s, s.Typ, s.args[0]) + i }),
		"vector.insert": permutation("=.i", 2, func(m *machine, s site, i int) int {
			if n := i - m.subvector(s, s.argType(1), s.dst); n >= 0 && n < len(s.args[1]) {
				return len(s.dst) + n
			}
			return i
		}),
	}
	for n := 2; n <= 8; n++ {
		table["vector.interleave"+strconv.Itoa(n)] = permutation(strings.Repeat(".", n), n, func(_ *machine, s site, i int) int {
			return i/n + i%n*len(s.dst)/n
		})
		table["vector.deinterleave"+strconv.Itoa(n)] = permutation(".", 1, func(_ *machine, s site, i int) int {
			return n*i%len(s.dst) + n*i/len(s.dst)
		})
	}
	for _, op := range []ir.Opcode{ir.OpAdd, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor} {
		table["vector.reduce."+op.String()] = reduction("i", func(m *machine, s site) *operation {
			return m.integerOperation(op, 0, m.scalar(s.Typ).Width)
		})
	}
	for name, wins := range extremes {
		table["vector.reduce."+name] = reduction("i", func(m *machine, s site) *operation { return extreme(wins, m.scalar(s.Typ).Width) })
	}
	for _, op := range []ir.Opcode{ir.OpFAdd, ir.OpFMul} {
		table["vector.reduce."+op.String()] = reduction("=f", func(m *machine, s site) *operation {
			return m.rounding(s, s.Typ, floatOperators[op])
		})
	}
	for name, like := range map[string]string{"fmin": "minnum", "fmax": "maxnum", "fminimum": "minimum", "fmaximum": "maximum"} {
		table["vector.reduce."+name] = reduction("f", func(m *machine, s site) *operation { return m.floatExtreme(s, floatExtremes[like]) })
	}
	return table
}

func (m *machine) spliceOffset(s site) int {
	offset := m.immediate(s, 2)
	m.require(s, offset >= 0 && offset <= int64(len(s.dst)))
	return int(offset)
}

// partialSums may share its terms out among the lanes in any way, so the source's lanes are unknown.
func (m *machine) partialSums(s site) func() {
	width := m.scalar(s.Typ).Width
	m.require(s, s.args[1][0].width() == width)
	add := m.integerOperation(ir.OpAdd, 0, width)
	return func() {
		if m.source {
			fill(s.dst, m.mayBePoison(width))
			return
		}
		m.world.spent += len(s.args[1])
		copy(s.dst, s.args[0])
		for i, term := range s.args[1] {
			s.dst[i%len(s.dst)] = m.apply(add, s.dst[i%len(s.dst)], term)
		}
	}
}

// subvector returns the lane of whole at which a part starts, by the last argument.
func (m *machine) subvector(s site, part *ir.Type, whole []lane) int {
	start := m.scaled(part, uint64(m.immediate(s, len(s.args)-1)))
	m.require(s, start < maxLanes && int(start)+len(m.shapeOf(part).lanes) <= len(whole))
	return int(start)
}

// counting returns the vector 0, 1, 2 and so on.
func counting(length, width int) []lane {
	lanes := make([]lane, length)
	for i := range lanes {
		lanes[i] = defined(num.New(width, uint64(i)))
	}
	return lanes
}

func (m *machine) activeLanes(s site) func() {
	index := counting(len(s.dst), 64)
	op := &operation{width: 1, eval: func(base, limit, i num.Int) lane {
		if limit.IsZero() && m.source {
			return m.mayBePoison(1) // releases differ on this
		}
		return boolean(base.Less(limit, false) && uint64(limit.Sub(base).Clamp(maxLanes)) > i.Uint64())
	}}
	return m.together(s.args, func(args [][]lane) func() { return m.lanewise(op, s.dst, args[0], args[1], index) })
}
