package aarch64

import (
	"cmp"
	"strconv"
	"strings"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/lift/machine"
)

// accessing is an instruction whose operand i is an address. The base is written back after the access.
func accessing(i int, access func(c cpu, address value)) row {
	return row{run: func(c cpu) {
		text, isPreIndexed := strings.CutSuffix(c.Operand(i), "!")
		if !strings.HasPrefix(text, "[") {
			access(c, c.literal(text))
			return
		}
		parts := machine.SplitOperands(strings.Trim(text, "[]") + " ")
		address := c.read(parts[0])
		if address.Bits() != 64 {
			c.Malformed()
		}
		if len(parts) > 1 {
			address = address.Add(c.modified(parts[1:], 64))
		}
		next := address
		if c.has(i + 1) {
			next = address.Add(c.flexible(i+1, 64))
		}
		access(c, address)
		if isPreIndexed || c.has(i+1) {
			c.write(parts[0], next)
		}
	}}
}

// literal is an address under the tiny code model.
func (c cpu) literal(text string) value {
	if symbol, ok := strings.CutPrefix(text, ":got:"); ok {
		return c.GOT(symbol)
	}
	return c.Symbol(text)
}

// load takes 0 for the size of the register, as does store.
func load(bits int, signed bool) row {
	return accessing(1, func(c cpu, address value) {
		x := c.Load(address, cmp.Or(bits, c.size(0)))
		if bits > 0 {
			x = x.Extend(c.size(0), signed)
		}
		c.setEither(0, x)
	})
}

func (c cpu) low(i, bits int) value { return c.either(i).Low(cmp.Or(bits, c.size(i))) }

func store(bits int) row {
	return accessing(1, func(c cpu, address value) { c.Store(address, c.low(0, bits)) })
}

func loadPair(bits int) row {
	return accessing(2, func(c cpu, address value) {
		size := cmp.Or(bits, c.size(0))
		for i, x := range []value{c.Load(address, size), c.Load(address.Plus(int64(size/8)), size)} {
			if bits > 0 {
				x = x.SExt(c.size(0))
			}
			c.setEither(i, x)
		}
	})
}

func (c cpu) storePair(i int, address value) {
	c.Store(address, c.either(i))
	c.Store(address.Plus(int64(c.size(i)/8)), c.either(i+1))
}

// sizes holds the suffixes of accesses that may be narrower than their register.
var sizes = map[string]int{"": 0, "b": 8, "h": 16}

func memoryRows() rows {
	storePair := accessing(2, func(c cpu, address value) { c.storePair(0, address) })
	r := rows{"ldp": loadPair(0), "ldnp": loadPair(0), "ldpsw": loadPair(32), "stp": storePair, "stnp": storePair}
	for suffix, bits := range sizes {
		for _, name := range []string{"ldr", "ldur", "ldar", "ldapr", "ldapur", "ldxr", "ldaxr"} {
			r[name+suffix] = load(bits, false)
		}
		for _, name := range []string{"str", "stur", "stlr", "stlur"} {
			r[name+suffix] = store(bits)
		}
	}
	for suffix, bits := range map[string]int{"sb": 8, "sh": 16, "sw": 32} {
		r["ldr"+suffix], r["ldur"+suffix] = load(bits, true), load(bits, true)
	}
	return r
}

// updates holds what each atomic instruction of LSE stores.
var updates = map[string]operator{
	"swp": machine.Updates["xchg"], "ldadd": value.Add, "ldclr": value.AndNot, "ldeor": value.Xor, "ldset": value.Or,
	"ldsmax": machine.Updates["max"], "ldsmin": machine.Updates["min"], "ldumax": machine.Updates["umax"], "ldumin": machine.Updates["umin"],
}

// atomicRows means them in one thread, where an exclusive store always succeeds.
func atomicRows() rows {
	r := rows{"ldxp": loadPair(0), "ldaxp": loadPair(0)}
	r["stxp"] = accessing(3, func(c cpu, address value) {
		c.storePair(1, address)
		c.set(c.Zero(32))
	})
	r["stlxp"] = r["stxp"]
	for suffix, bits := range sizes {
		r["stxr"+suffix] = accessing(2, func(c cpu, address value) {
			c.Store(address, c.low(1, bits))
			c.set(c.Zero(32))
		})
		r["stlxr"+suffix] = r["stxr"+suffix]
		for _, ordering := range []string{"", "a", "l", "al"} {
			r["casp"+ordering] = accessing(4, func(c cpu, address value) { c.setPair(0, c.CompareAndSwap(address, c.pair(0), c.pair(2))) })
			r["cas"+ordering+suffix] = accessing(2, func(c cpu, address value) {
				c.set(c.CompareAndSwap(address, c.low(0, bits), c.low(1, bits)).ZExt(c.width()))
			})
			for name, update := range updates {
				r[name+ordering+suffix] = accessing(2, func(c cpu, address value) {
					c.setEither(1, c.Update(address, c.low(0, bits), update).ZExt(c.width()))
				})
			}
		}
	}
	return r
}

// structureRows holds the accesses to a list of registers. With n over 1, memory has their lanes interleaved.
func structureRows() rows {
	r := rows{}
	for n := 1; n <= 4; n++ {
		r["ld"+strconv.Itoa(n)] = accessing(1, func(c cpu, address value) { c.loadStructures(address, n) })
		r["st"+strconv.Itoa(n)] = accessing(1, func(c cpu, address value) { c.storeStructures(address, n) })
		r["ld"+strconv.Itoa(n)+"r"] = accessing(1, func(c cpu, address value) {
			for i, v := range c.list(0) {
				c.writeVector(v, c.Load(address.Plus(int64(i*v.laneBits/8)), v.laneBits).Splat(max(v.lanes, 1)))
			}
		})
	}
	return r
}

func (c cpu) structures(n int) []vector {
	list := c.list(0)
	if n > 1 && len(list) != n {
		c.Malformed()
	}
	return list
}

func (c cpu) loadStructures(address value, n int) {
	list := c.structures(n)
	all := c.Load(address, len(list)*list[0].bits())
	for i, v := range list {
		if n == 1 || v.index >= 0 {
			c.writeVector(v, all.Field(i*list[0].bits(), list[0].bits()))
		} else {
			c.writeVector(v, all.Lanes(list[0].laneBits).Pick(list[0].lanes, func(lane int) int { return lane*n + i }))
		}
	}
}

func (c cpu) concatenated(list []vector) value {
	parts := make([]value, len(list))
	for i, v := range list {
		parts[i] = c.readVector(v)
	}
	return build.Concat(parts...)
}

func (c cpu) storeStructures(address value, n int) {
	list := c.structures(n)
	all := c.concatenated(list)
	if lanes := list[0].lanes; n > 1 && lanes > 0 {
		all = all.Lanes(list[0].laneBits).Pick(n*lanes, func(i int) int { return i%n*lanes + i/n })
	}
	c.Store(address, all)
}
