package aarch64

import (
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// permutation gives lane i of n its place in the two sources laid end to end.
func permutation(from func(i, n int) int) row {
	return lanewise(func(x, y value) value { return x.Shuffle(y, x.Len(), func(i int) int { return from(i, x.Len()) }) })
}

func permuteRows() rows {
	r := rows{
		"mov":  {run: func(c cpu) { c.setV(c.either(1).Low(min(c.size(0), c.size(1)))) }},
		"dup":  {run: func(c cpu) { c.setV(c.either(1).Resize(c.shape(0).laneBits, false).Splat(max(c.shape(0).lanes, 1))) }},
		"fmov": {run: cpu.moveFloat},
		"movi": {run: func(c cpu) { c.setV(c.like(1, c.v(0))) }},
		"mvni": {run: func(c cpu) { c.setV(c.like(1, c.v(0)).Not()) }},
		"ext": {run: func(c cpu) {
			x := c.v(1)
			first := c.count(3, x.Len()-1)
			c.setV(x.Shuffle(c.like(2, x), x.Len(), func(i int) int { return first + i }))
		}},
		"tbl": {run: func(c cpu) { c.lookUp(c.v(0).Const(0)) }},
		"tbx": {run: func(c cpu) { c.lookUp(c.v(0)) }},
	}
	for _, group := range []int{16, 32, 64} {
		r["rev"+strconv.Itoa(group)] = eachLane(func(x value) value { return reverseWithin(group, x) })
	}
	for odd, digit := range []string{"1", "2"} {
		r["zip"+digit] = permutation(func(i, n int) int { return i%2*n + odd*n/2 + i/2 })
		r["uzp"+digit] = permutation(func(i, _ int) int { return 2*i + odd })
		r["trn"+digit] = permutation(func(i, n int) int { return i%2*n + i&^1 + odd })
	}
	return r
}

func (c cpu) moveFloat() {
	text, isImmediate := strings.CutPrefix(c.Operand(1), "#")
	if !isImmediate {
		c.setV(c.either(1).Low(min(c.size(0), c.size(1))))
		return
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		c.Malformed()
	}
	c.setV(c.floats(0).FloatConst(number))
}

func (c cpu) lookUp(otherwise value) {
	c.setV(lookUp(c.concatenated(c.list(1)), c.like(2, otherwise), otherwise))
}

// lookUp replaces each index by that byte of a table, if it has one.
func lookUp(table, indices, otherwise value) value {
	table = table.Lanes(8)
	last := indices.Const(int64(table.Len() - 1))
	safe, found := indices.Call("umin", last), indices
	for i := range indices.Len() {
		found = found.WithLane(i, table.LaneAt(safe.Lane(i)))
	}
	return indices.Compare(ir.IntULE, last).Select(found, otherwise)
}
