package intrinsic

import (
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
)

// reduction folds the lanes of the last argument, starting from the first argument if there are two.
func reduction(operands string, combine func(m *memory.Frame, s ops.Instr) *ops.Operation) definition {
	return define(operands, func(m *memory.Frame, s ops.Instr) func() {
		op, vector := combine(m, s), s.Args[len(s.Args)-1]
		m.Require(s, len(s.Dst) == 1 && vector[0].Width() == op.Width)
		return func() {
			result, rest := s.Args[0][0], vector[2-len(s.Args):]
			m.Ctx.Spent += len(rest)
			if len(rest) == 0 && s.Typ.IsFloat() {
				rest = vector // flags apply even to a single lane
			}
			for _, l := range rest {
				result = m.Apply(op, result, l)
			}
			s.Dst[0] = result
		}
	})
}

// permutation is an intrinsic that shuffles its vector arguments, of which it has count.
func permutation(operands string, count int, from func(m *memory.Frame, s ops.Instr, i int) int) definition {
	return define(operands, func(m *memory.Frame, s ops.Instr) func() {
		return m.Shuffle(s.Dst, s.Args[:count], func(i int) int { return from(m, s, i) })
	})
}

func vectorIntrinsics() map[string]definition {
	table := map[string]definition{
		"vscale": define("", func(m *memory.Frame, s ops.Instr) func() {
			value := lane.NewPoison(s.Dst[0].Width())
			if vscale := num.New(64, m.VScale()); vscale.Fits(value.Width(), false) {
				value = lane.Of(vscale.Resize(value.Width(), false))
			}
			return ops.Move(s.Dst, []lane.Lane{value})
		}),
		"stepvector": define("", func(_ *memory.Frame, s ops.Instr) func() {
			return ops.Move(s.Dst, counting(len(s.Dst), s.Dst[0].Width()))
		}),
		"get.active.lane.mask": define("ii", activeLanes),
		"vector.reverse":       permutation("=", 1, func(_ *memory.Frame, s ops.Instr, i int) int { return len(s.Dst) - 1 - i }),
		"vector.splice.left":   permutation("==i", 2, func(m *memory.Frame, s ops.Instr, i int) int { return spliceOffset(m, s) + i }),
		"vector.splice.right":  permutation("==i", 2, func(m *memory.Frame, s ops.Instr, i int) int { return len(s.Dst) - spliceOffset(m, s) + i }),
		"matrix.transpose": permutation("=ii", 1, func(m *memory.Frame, s ops.Instr, i int) int {
			rows, columns := int(m.Immediate(s, 1)), int(m.Immediate(s, 2))
			m.Require(s, rows > 0 && rows*columns == len(s.Dst))
			return i%columns*rows + i/columns
		}),
		"vector.partial.reduce.add": define("=i", partialSums).with(reshapes),
		"vector.splice": permutation("==i", 2, func(m *memory.Frame, s ops.Instr, i int) int {
			start, n := int(m.Immediate(s, 2)), len(s.Dst)
			m.Require(s, start >= -n && start < n)
			return (start+n)%n + i
		}),
		"vector.extract": permutation(".i", 1, func(m *memory.Frame, s ops.Instr, i int) int { return subvector(m, s, s.Typ, s.Args[0]) + i }).with(reshapes),
		"vector.insert": permutation("=.i", 2, func(m *memory.Frame, s ops.Instr, i int) int {
			if n := i - subvector(m, s, s.ArgType(1), s.Dst); n >= 0 && n < len(s.Args[1]) {
				return len(s.Dst) + n
			}
			return i
		}).with(reshapes),
	}
	for n := 2; n <= 8; n++ {
		table["vector.interleave"+strconv.Itoa(n)] = permutation(strings.Repeat(".", n), n, func(_ *memory.Frame, s ops.Instr, i int) int {
			return i/n + i%n*len(s.Dst)/n
		}).with(reshapes)
		table["vector.deinterleave"+strconv.Itoa(n)] = permutation(".", 1, func(_ *memory.Frame, s ops.Instr, i int) int {
			return n*i%len(s.Dst) + n*i/len(s.Dst)
		}).with(reshapes)
	}
	for _, op := range []ir.Opcode{ir.OpAdd, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor} {
		table["vector.reduce."+op.String()] = reduction("i", func(m *memory.Frame, s ops.Instr) *ops.Operation {
			return m.IntegerOperation(op, 0, m.LaneType(s.Typ).Width)
		})
	}
	for name, wins := range extremes {
		table["vector.reduce."+name] = reduction("i", func(m *memory.Frame, s ops.Instr) *ops.Operation { return extreme(wins, m.LaneType(s.Typ).Width) })
	}
	for _, op := range []ir.Opcode{ir.OpFAdd, ir.OpFMul} {
		table["vector.reduce."+op.String()] = reduction("=f", func(m *memory.Frame, s ops.Instr) *ops.Operation {
			return m.Rounding(s, s.Typ, ops.FloatOperators[op])
		})
	}
	for name, like := range map[string]string{
		"fmin": "minnum", "fmax": "maxnum", "fminimum": "minimum", "fmaximum": "maximum",
		"fminimumnum": "minimumnum", "fmaximumnum": "maximumnum",
	} {
		table["vector.reduce."+name] = reduction("f", func(m *memory.Frame, s ops.Instr) *ops.Operation { return floatMinMax(m, s, floatExtremes[like]) })
	}
	return table
}

func spliceOffset(m *memory.Frame, s ops.Instr) int {
	offset := m.Immediate(s, 2)
	m.Require(s, offset >= 0 && offset <= int64(len(s.Dst)))
	return int(offset)
}

// partialSums may share its terms out among the lanes in any way, so no lane is known.
func partialSums(m *memory.Frame, s ops.Instr) func() {
	width := m.LaneType(s.Typ).Width
	m.Require(s, s.Args[1][0].Width() == width)
	add := m.IntegerOperation(ir.OpAdd, 0, width)
	return func() {
		m.Ctx.Spent += len(s.Args[1])
		copy(s.Dst, s.Args[0])
		for i, term := range s.Args[1] {
			s.Dst[i%len(s.Dst)] = m.Apply(add, s.Dst[i%len(s.Dst)], term)
		}
		ops.EachLane(s.Dst, s.Dst, m.MayBePoison)()
	}
}

// subvector returns the lane of whole at which a part starts, by the last argument.
func subvector(m *memory.Frame, s ops.Instr, part *ir.Type, whole []lane.Lane) int {
	start := m.Scaled(part, uint64(m.Immediate(s, len(s.Args)-1)))
	m.Require(s, start < ops.MaxLanes && int(start)+len(m.ShapeOf(part).Lanes) <= len(whole))
	return int(start)
}

// counting returns the vector 0, 1, 2 and so on.
func counting(length, width int) []lane.Lane {
	lanes := make([]lane.Lane, length)
	for i := range lanes {
		lanes[i] = lane.Of(num.New(width, uint64(i)))
	}
	return lanes
}

func activeLanes(m *memory.Frame, s ops.Instr) func() {
	index := counting(len(s.Dst), 64)
	op := &ops.Operation{Width: 1, Eval: func(base, count, i num.Int) lane.Lane {
		if count.IsZero() {
			return m.MayBePoison(lane.OfBool(false)) // releases differ on this
		}
		return lane.OfBool(base.Less(count, false) && uint64(count.Sub(base).Clamp(ops.MaxLanes)) > i.Uint64())
	}}
	return m.Together(s.Args, func(args [][]lane.Lane) func() { return m.Lanewise(op, s.Dst, args[0], args[1], index) })
}
