package mir

import (
	"strconv"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

var vectorOpcodes = map[string]meaning{
	"G_MERGE_VALUES": concatenate, "G_CONCAT_VECTORS": concatenate, "G_BUILD_VECTOR": concatenate,
	"G_BUILD_VECTOR_TRUNC": func(x *machineInstr) ir.Value { return x.join(x.resultType(0), x.all(x.element)) },
	"G_SPLAT_VECTOR":       splat,
	"G_UNMERGE_VALUES":     unmerge,

	"G_EXTRACT": func(x *machineInstr) ir.Value { return x.extract(x.value(0), x.immediate(1), x.resultType(0)) },
	"G_INSERT":  func(x *machineInstr) ir.Value { return x.insert(x.value(0), x.immediate(2), x.value(1)) },
	"G_EXTRACT_SUBVECTOR": func(x *machineInstr) ir.Value {
		return x.extract(x.value(0), x.immediate(1)*x.width(), x.resultType(0))
	},
	"G_INSERT_SUBVECTOR": func(x *machineInstr) ir.Value { return x.insert(x.value(0), x.immediate(2)*x.width(), x.value(1)) },

	"G_EXTRACT_VECTOR_ELT": extractElement,
	"G_INSERT_VECTOR_ELT":  insertElement,
	"G_SHUFFLE_VECTOR":     shuffle,

	"G_VECREDUCE_ADD": reduction("add"), "G_VECREDUCE_MUL": reduction("mul"),
	"G_VECREDUCE_AND": reduction("and"), "G_VECREDUCE_OR": reduction("or"), "G_VECREDUCE_XOR": reduction("xor"),
	"G_VECREDUCE_SMIN": reduction("smin"), "G_VECREDUCE_SMAX": reduction("smax"),
	"G_VECREDUCE_UMIN": reduction("umin"), "G_VECREDUCE_UMAX": reduction("umax"),
	"G_VECREDUCE_FMIN": floatReduction("fmin"), "G_VECREDUCE_FMAX": floatReduction("fmax"),
	"G_VECREDUCE_FMINIMUM": floatReduction("fminimum"), "G_VECREDUCE_FMAXIMUM": floatReduction("fmaximum"),
	"G_VECREDUCE_SEQ_FADD": floatReduction("fadd"), "G_VECREDUCE_SEQ_FMUL": floatReduction("fmul"),
	"G_VECREDUCE_FADD": anyOrder(ir.OpFAdd), "G_VECREDUCE_FMUL": anyOrder(ir.OpFMul),
}

func concatenate(x *machineInstr) ir.Value { return x.join(x.resultType(0), x.all(x.value)) }

// element reads an operand as a lane of the result, from which it may differ in width.
func (x *machineInstr) element(n int) ir.Value {
	if v := x.value(n); x.bits(v.Type()) == x.width() {
		return v
	}
	return x.anyExtend(x.value(n), x.width())
}

func splat(x *machineInstr) ir.Value {
	return x.pick(x.element(0), laneCount(x.resultType(0)), func(int) int { return 0 })
}

func unmerge(x *machineInstr) ir.Value {
	v, t := x.value(0), x.resultType(0)
	if x.bits(t)*len(x.defs) != x.bits(v.Type()) {
		machine.Refuse("this form of %s is not modelled", x.opcode)
	}
	for n := range x.defs {
		x.define(n, x.extract(v, n*x.bits(t), t))
	}
	return nil
}

func extractElement(x *machineInstr) ir.Value {
	v := x.value(0)
	if !v.Type().IsVector() {
		return v
	}
	lane := x.mayBePoison(x.cast(ir.OpExtractElement, v.Type().Elem, v, x.integer(1)))
	if x.laneBits(v.Type()) == x.width() {
		return lane
	}
	return x.anyExtend(lane, x.width())
}

func insertElement(x *machineInstr) ir.Value {
	v := x.value(0)
	return x.mayBePoison(x.op(ir.OpInsertElement, v, x.as(x.element(1), v.Type().Scalar()), x.integer(2)))
}

func shuffle(x *machineInstr) ir.Value {
	sources := [2]ir.Value{x.value(0), x.value(1)}
	count := laneCount(sources[0].Type())
	mask := splitList(x.use(2).argument("shufflemask"), ',')
	if len(mask) != laneCount(x.resultType(0)) || laneCount(sources[1].Type()) != count {
		machine.Refuse("this form of %s is not modelled", x.opcode)
	}
	lanes := make([]ir.Value, len(mask))
	for n, text := range mask {
		switch index, err := strconv.Atoi(text); {
		case text == "undef" || text == "poison" || index == -1:
			lanes[n] = x.unspecified(sources[0].Type().Scalar())
		case err != nil || index < 0 || index >= 2*count:
			machine.Refuse("a lane is out of range")
		default:
			lanes[n] = x.lane(sources[index/count], index%count)
		}
	}
	return x.vector(lanes...)
}

// reduction may have a result that is wider than the lanes, with unspecified upper bits.
func reduction(operation string) meaning {
	return func(x *machineInstr) ir.Value {
		v := x.integer(0)
		if v.Type().IsVector() {
			v = x.call("vector.reduce."+operation, v.Type().Elem, v)
		}
		return x.anyExtend(v, x.width())
	}
}

func floatReduction(operation string) meaning {
	return func(x *machineInstr) ir.Value {
		return x.obey(ir.Fast, x.call("vector.reduce."+operation, floatType(x.resultType(0)), x.all(x.float)...))
	}
}

func anyOrder(op ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value {
		x.flags |= ir.Reassoc
		lanes := x.lanes(x.float(0))
		v := lanes[0]
		for _, lane := range lanes[1:] {
			v = x.obey(ir.Fast, x.op(op, v, lane))
		}
		return v
	}
}
