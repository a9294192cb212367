package x86

import (
	"slices"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

var moveRows = slices.Concat([]row{
	{"mova", "ps pd", moveAligned}, {"movdqa", bare, moveAligned}, {"vmovdqa", "32 64", moveAligned},
	{"movnt", "ps pd", moveAligned}, {"movntdq", bare, moveAligned}, {"movntdqa", bare, moveAligned},
	{"movu", "ps pd", moveVector}, {"movdqu", bare, moveVector}, {"vmovdqu", "8 16 32 64", moveVector}, {"lddqu", bare, moveVector},
	{"vmaskmov", "ps pd", moveWhereNegative}, {"vpmaskmov", "d q", moveWhereNegative},
	{"mov", "d q", moveInteger}, {"mov", "ss sd", moveScalar},
	{"movl", "ps pd", moveHalf(0)}, {"movh", "ps pd", moveHalf(64)},
	{"vzeroupper", bare, zeroUpper},

	{"pinsr", "b w d q", insertLane}, {"pextr", "b w d q", extractLane}, {"extract", "ps", extractLane},
	{"vinsertf128", bare, insertBlock(128)}, {"vinserti128", bare, insertBlock(128)},
	{"vextractf128", bare, extractBlock(128)}, {"vextracti128", bare, extractBlock(128)},
	{"vpbroadcast", "b w d q", broadcastLane}, {"vbroadcast", "ss sd", broadcastLane},
	{"vbroadcastf128", bare, broadcast(128)}, {"vbroadcasti128", bare, broadcast(128)},
	{"vbroadcastf32x2", bare, of(ir.I32, broadcast(64))}, {"vbroadcasti32x2", bare, of(ir.I32, broadcast(64))},
	{"movmsk", "ps pd", signBits}, {"pmovmsk", "b", signBits},

	{"pmovsxb", "w d q", extendLanes(ir.I8, true)}, {"pmovsxw", "d q", extendLanes(ir.I16, true)}, {"pmovsxd", "q", extendLanes(ir.I32, true)},
	{"pmovzxb", "w d q", extendLanes(ir.I8, false)}, {"pmovzxw", "d q", extendLanes(ir.I16, false)}, {"pmovzxd", "q", extendLanes(ir.I32, false)},
}, blockRows(), narrowingRows())

// blockRows are AVX-512's moves of 128 or 256 bits, whose masks go by the lanes that they name.
func blockRows() []row {
	var rows []row
	for _, kind := range []string{"f", "i"} {
		for _, block := range []struct {
			shape string
			lane  *ir.Type
			bits  int
		}{{"32x4", ir.I32, 128}, {"64x2", ir.I64, 128}, {"32x8", ir.I32, 256}, {"64x4", ir.I64, 256}} {
			rows = append(rows,
				row{"vinsert" + kind + block.shape, bare, of(block.lane, insertBlock(block.bits))},
				row{"vextract" + kind + block.shape, bare, of(block.lane, extractBlock(block.bits))},
				row{"vbroadcast" + kind + block.shape, bare, of(block.lane, broadcast(block.bits))})
		}
	}
	return rows
}

func narrowingRows() []row {
	var rows []row
	for stem, narrow := range map[string]func(v value, bits int) value{"vpmov": value.Trunc, "vpmovs": saturateSigned, "vpmovus": saturateUnsigned} {
		for from, to := range map[string]string{"w": "b", "d": "b w", "q": "b w d"} {
			rows = append(rows, row{stem + from, to, func(x *instruction) {
				x.result(narrow(x.lanes(x.operands(2)[1], laneTypes[from], x.width()/laneTypes[from].Bits), x.lane.Bits))
			}})
		}
	}
	return rows
}

func moveVector(x *instruction) {
	x.moveLanes(x.width() / x.lane.Bits)
}

func (x *instruction) moveLanes(n int) {
	to, from := x.operands(2)[0], x.ops[1]
	if x.mask == nil || to.class == inMemory {
		x.result(x.lanes(from, x.lane, n))
		return
	}
	old := x.lanes(to, x.lane, n)
	x.set(to, x.whereEnabled(from, either(x.zeroing, old.Const(0), old)))
}

// moveAligned checks only addresses that come from arguments, as llc may raise the alignment of a global.
func moveAligned(x *instruction) {
	for _, o := range x.ops {
		if o.class != inMemory || x.mask != nil {
			continue
		}
		if _, shown := x.commentedOperand(o, x.width()); shown {
			continue
		}
		if address := x.address(o); isFromArguments(address.IR, 4) {
			x.Require(address.Mask(int64(x.width()/8-1)).IsZero(), "needs an address to be aligned that is not")
		}
	}
	moveVector(x)
}

func isFromArguments(v ir.Value, depth int) bool {
	switch v := v.(type) {
	case *ir.Param, *ir.ConstInt:
		return true
	case *ir.Instruction:
		isOther := func(operand ir.Value) bool { return !isFromArguments(operand, depth-1) }
		return depth > 0 && (v.Op.IsBinary() || v.Op.IsCast()) && !slices.ContainsFunc(v.Operands, isOther)
	}
	return false
}

func moveWhereNegative(x *instruction) {
	selector := x.packed(x.operands(3)[1])
	if x.ops[0].class == inMemory {
		x.storeLanes(x.ops[0], selector.IsNegative(), x.packed(x.ops[2]))
	} else {
		x.set(x.ops[0], x.loadLanes(x.ops[2], selector.IsNegative(), selector.Const(0)))
	}
}

// moveInteger is movd and movq. Older releases print movd for a register of 64 bits too.
func moveInteger(x *instruction) {
	bits := x.lane.Bits
	for _, o := range x.operands(2) {
		if o.class == inGeneral {
			bits = o.bits
		}
	}
	x.require(bits == 64 || x.ops[0].class != x.ops[1].class)
	x.set(x.ops[0], x.read(x.ops[1], bits))
}

// moveScalar merges from a register, but clears the other lanes for a load.
func moveScalar(x *instruction) {
	x.require(len(x.ops) >= 2)
	if x.ops[1].class != inMemory && x.ops[0].class != inMemory {
		x.result(x.packed(x.sources(2)[1]))
		return
	}
	x.scalar = false
	x.moveLanes(1)
}

func moveHalf(offset int) meaning {
	return func(x *instruction) {
		if len(x.ops) == 2 && x.ops[0].class == inMemory {
			x.set(x.ops[0], x.read(x.ops[1], 128).Field(offset, 64))
			return
		}
		sources := x.sources(2)
		x.set(x.ops[0], x.read(sources[0], 128).Insert(offset, x.read(sources[1], 64)))
	}
}

func zeroUpper(x *instruction) {
	for n := range 16 {
		r := x.level.vector(n)
		x.Write(r, x.Read(r).Low(128).PadTo(r.Bits))
	}
}

func insertLane(x *instruction) {
	n := x.takeImmediate() % (128 / x.lane.Bits)
	sources := x.sources(2)
	x.set(x.ops[0], x.packed(sources[0]).WithLane(n, x.read(sources[1], x.lane.Bits)))
}

func extractLane(x *instruction) {
	n := x.takeImmediate() % (128 / x.lane.Bits)
	x.set(x.operands(2)[0], x.single().Lane(n))
}

func (x *instruction) asLanes(v value) value {
	return v.As(ir.VectorType(v.Bits()/x.lane.Bits, x.lane))
}

func insertBlock(bits int) meaning {
	return func(x *instruction) {
		n := x.takeImmediate()
		x.require(x.width() > bits)
		x.result(x.asLanes(x.packed(x.operands(3)[1]).Insert(n*bits%x.width(), x.read(x.ops[2], bits))))
	}
}

func extractBlock(bits int) meaning {
	return func(x *instruction) {
		n := x.takeImmediate()
		x.require(x.width() > bits)
		x.result(x.asLanes(x.single().Field(n*bits%x.width(), bits)))
	}
}

func broadcastLane(x *instruction) {
	x.scalar = false
	x.result(x.read(x.operands(2)[1], x.lane.Bits).As(x.lane).Splat(x.width() / x.lane.Bits))
}

func broadcast(bits int) meaning {
	return func(x *instruction) {
		x.require(x.width() > bits)
		x.result(x.asLanes(build.Concat(slices.Repeat([]value{x.read(x.operands(2)[1], bits)}, x.width()/bits)...)))
	}
}

func signBits(x *instruction) {
	x.set(x.operands(2)[0], x.single().IsNegative().Int())
}

func extendLanes(from *ir.Type, signed bool) meaning {
	return func(x *instruction) {
		x.result(x.lanes(x.operands(2)[1], from, x.width()/x.lane.Bits).Extend(x.lane.Bits, signed))
	}
}
