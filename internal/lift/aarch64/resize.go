package aarch64

import (
	"strings"

	"reviewbot/internal/lift/build"
)

// isUpper tells whether the instruction has its narrow lanes in the upper half of a register.
func (c cpu) isUpper() bool { return strings.HasSuffix(c.Mnemonic, "2") }

// narrowSource reads the half of an operand that a lengthening instruction takes.
func (c cpu) narrowSource(i int) value {
	x := c.v(i)
	if c.isUpper() && x.Bits() == 128 {
		return x.Field(64, 64).Lanes(x.LaneBits())
	}
	return x
}

// lengthened reads an operand as lanes of the result's width.
func (c cpu) lengthened(i int, signed bool) value {
	result := c.v(0)
	if strings.HasPrefix(c.Operand(i), "#") {
		return c.like(i, result)
	}
	x := c.narrowSource(i)
	x = x.Resize(result.LaneBits(), signed)
	if c.shape(i).index >= 0 && result.Type().IsVector() {
		x = x.Splat(result.Len())
	}
	if x.Bits() != result.Bits() {
		c.Malformed()
	}
	return x.As(result.Type())
}

func long(signed bool, combine, op operator) row {
	return row{lanes: "=hh", run: func(c cpu) { c.accumulate(combine, op(c.lengthened(1, signed), c.lengthened(2, signed))) }}
}

func wide(signed bool, op operator) row {
	return row{lanes: "==h", run: func(c cpu) { c.setV(op(c.v(1), c.lengthened(2, signed))) }}
}

func pairwiseLong(signed bool, combine operator) row {
	return row{lanes: "=p", run: func(c cpu) {
		x := c.v(1)
		c.accumulate(combine, value.Add(alternate(x.Extend(2*x.LaneBits(), signed))))
	}}
}

// setNarrow writes the half of the first operand that a narrowing instruction makes.
func (c cpu) setNarrow(x value) {
	if c.isUpper() {
		x = build.Concat(c.v(0).Low(64), x)
	}
	c.setV(x)
}

// narrowing gives its operation zero if there is only one source.
func narrowing(op operator) row {
	return row{lanes: "=dd", run: func(c cpu) {
		x, y := c.v(1), c.v(1).Const(0)
		if c.has(2) {
			y = c.like(2, x)
		}
		c.setNarrow(op(x, y))
	}}
}

// saturate narrows each lane to half its width.
func saturate(x value, fromSigned, toSigned bool) value {
	half := x.LaneBits() / 2
	switch {
	case toSigned:
		x = x.Call("smin", x.Const(1<<(half-1)-1)).Call("smax", x.Const(-1<<(half-1)))
	case fromSigned:
		x = x.Call("smin", x.Const(1<<half-1)).Call("smax", x.Const(0))
	default:
		x = x.Call("umin", x.Const(1<<half-1))
	}
	return x.Trunc(half)
}

func narrowingRows() rows {
	r := rows{}
	truncate := func(x value) value { return x.Trunc(x.LaneBits() / 2) }
	// In each name, * is where the operation goes.
	for name, narrow := range map[string]func(value) value{
		"*n":    truncate,
		"sq*n":  func(x value) value { return saturate(x, true, true) },
		"uq*n":  func(x value) value { return saturate(x, false, false) },
		"sq*un": func(x value) value { return saturate(x, true, false) },
	} {
		for operation, rounds := range map[string]bool{"xt": false, "shr": false, "rshr": true} {
			r[strings.Replace(name, "*", operation, 1)] = narrowing(func(x, n value) value { return narrow(shiftRight(x, n, name[0] == 's', rounds)) })
		}
	}
	for prefix, rounds := range map[string]bool{"": false, "r": true} {
		high := func(x value) value { return truncate(shiftRight(x, x.Const(int64(x.LaneBits()/2)), false, rounds)) }
		r[prefix+"addhn"] = narrowing(func(x, y value) value { return high(x.Add(y)) })
		r[prefix+"subhn"] = narrowing(func(x, y value) value { return high(x.Sub(y)) })
	}
	return r
}
