package x86

import (
	"math"

	"reviewbot/internal/llvm/ir"
)

// converter changes the type of each lane.
type converter func(v value, to *ir.Type) value

func conversionRows() []row {
	rows := []row{
		{"cvtss2", "sd", convertScalar(ir.Float, value.Convert)}, {"cvtsd2", "ss", convertScalar(ir.Double, value.Convert)},
		{"cvtps2", "pd", convertPacked(ir.Float, value.Convert)}, {"cvtpd2", "ps", convertPacked(ir.Double, value.Convert)},
		{"vcvtph2", "ps", convertPacked(ir.Half, value.Convert)}, {"vcvtps2ph", bare, toHalves},
	}
	for _, signed := range []bool{true, false} {
		v, u := either(signed, "", "v"), either(signed, "", "u")
		fromInteger := func(v value, to *ir.Type) value { return v.ToFloat(to, signed) }
		rows = append(rows,
			row{v + "cvt" + u + "dq2", "ps pd", convertPacked(ir.I32, fromInteger)},
			row{"vcvt" + u + "qq2", "ps pd", convertPacked(ir.I64, fromInteger)})
		for _, float := range []string{"ss", "sd"} {
			rows = append(rows, row{v + "cvt" + u + "si2" + float, "- l q", fromGeneral(laneTypes[float], fromInteger)})
		}
		for t, rounding := range map[string]string{"": "roundeven", "t": "trunc"} {
			convert := toInteger(rounding, signed)
			for letter, float := range map[string]*ir.Type{"s": ir.Float, "d": ir.Double} {
				rows = append(rows,
					row{v + "cvt" + t + "s" + letter + "2" + u + "si", bare, toGeneral(float, convert)},
					row{v + "cvt" + t + "p" + letter + "2" + u + "dq", bare, of(ir.I32, convertPacked(float, convert))},
					row{"vcvt" + t + "p" + letter + "2" + u + "qq", bare, convertPacked(float, convert)})
			}
		}
	}
	return rows
}

// toInteger gives what Intel calls the integer indefinite for a number that does not fit.
func toInteger(rounding string, signed bool) converter {
	return func(v value, to *ir.Type) value {
		v = v.Call(rounding)
		n, end := v.ToInt(to.Bits, signed), math.Ldexp(1, either(signed, to.Bits-1, to.Bits))
		fits := v.Compare(ir.FloatOGE, v.FloatConst(either(signed, -end, 0))).And(v.Compare(ir.FloatOLT, v.FloatConst(end)))
		return fits.Select(n, either(signed, n.SignBit(), n.Const(-1)))
	}
}

func convertScalar(from *ir.Type, convert converter) meaning {
	return func(x *instruction) { x.result(convert(x.lanes(x.sources(2)[1], from, 1), x.lane)) }
}

// convertPacked takes the number of lanes from the wider side. A broadcast that narrows leaves that open.
func convertPacked(from *ir.Type, convert converter) meaning {
	return func(x *instruction) {
		source, n := x.operands(2)[1], x.width()/max(from.Bits, x.lane.Bits)
		if source.class == inMemory && from.Bits > x.lane.Bits && x.vex {
			x.require(x.width() == 256)
			n *= 2
		}
		x.result(convert(x.lanes(source, from, n), x.lane))
	}
}

func toHalves(x *instruction) {
	x.require(x.rounding(x.takeImmediate()) == "roundeven")
	x.result(x.lanes(x.operands(2)[1], ir.Float, x.width()/32).Convert(ir.Half))
}

func fromGeneral(to *ir.Type, convert converter) meaning {
	return func(x *instruction) {
		source, bits := x.sources(2)[1], x.lane.Bits
		if source.class == inGeneral {
			bits = source.bits
		} else {
			x.require(x.in.Mnemonic[len(x.in.Mnemonic)-1] == either(bits == 32, byte('l'), 'q'))
		}
		x.scalar = true
		x.result(convert(x.read(source, bits).Lanes(bits), to))
	}
}

func toGeneral(from *ir.Type, convert converter) meaning {
	return func(x *instruction) {
		to := x.operands(2)[0]
		x.require(to.class == inGeneral)
		x.set(to, convert(x.lanes(x.ops[1], from, 1).Lane(0), ir.IntType(to.bits)))
	}
}
