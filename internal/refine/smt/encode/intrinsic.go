package encode

import (
	"maps"
	"slices"
	"strconv"

	"reviewbot/internal/llvm/ir"
)

// intrinsic encodes a call to one of LLVM's own functions.
type intrinsic func(r *run, in *ir.Instruction, args []value) value

// elementwise gives the operation of an intrinsic that treats each lane alike.
type elementwise func(r *run, in *ir.Instruction) operation

// intrinsics is keyed by name, without "llvm." and the types.
var intrinsics = map[string]intrinsic{}

func init() {
	first := func(r *run, in *ir.Instruction, args []value) value { return r.relaxAll(in, args[0]) }
	maps.Copy(intrinsics, map[string]intrinsic{"assume": (*run).assumption, "expect": first, "expect.with.probability": first})
	maps.Copy(intrinsics, overflowIntrinsics())
	maps.Copy(intrinsics, permutations())

	lanewise := integerIntrinsics()
	maps.Copy(lanewise, floatIntrinsics())
	lanewise["ptrmask"] = (*run).maskPointer
	for name, op := range lanewise {
		intrinsics[name] = func(r *run, in *ir.Instruction, args []value) value { return r.lanewise(in.Typ, args, op(r, in)) }
	}
	for name, like := range map[string]string{
		"smax": "smax", "smin": "smin", "umax": "umax", "umin": "umin",
		"fmax": "maxnum", "fmin": "minnum", "fmaximum": "maximum", "fminimum": "minimum",
	} {
		intrinsics["vector.reduce."+name] = reduction(lanewise[like])
	}
	for _, op := range []ir.Opcode{ir.OpAdd, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpFAdd, ir.OpFMul} {
		intrinsics["vector.reduce."+op.String()] = reduction(func(r *run, in *ir.Instruction) operation {
			return r.operation(&ir.Instruction{Op: op, Flags: in.Flags, Typ: in.Typ, Operands: in.Operands})
		})
	}
}

// immediate returns an argument that must be a constant.
func immediate(in *ir.Instruction, i int) int {
	n, ok := in.Operands[i].(*ir.ConstInt)
	require(ok, in.Callee().Name)
	return int(n.Int64())
}

// reduction folds the lanes of all arguments, in order.
func reduction(combine elementwise) intrinsic {
	return func(r *run, in *ir.Instruction, args []value) value {
		op, lanes := combine(r, in), slices.Concat(args...)
		require(len(lanes) > 1 || !in.Typ.IsFloat(), "a reduction of one float")
		result := lanes[0]
		for _, l := range lanes[1:] {
			result = op(result, l)
		}
		return value{result}
	}
}

// permutation shuffles the lanes of its first vectors, laid end to end. from is given the length of the result.
func permutation(vectors int, from func(in *ir.Instruction, length, i int) int) intrinsic {
	return func(r *run, in *ir.Instruction, args []value) value {
		length := len(laneTypes(in.Typ))
		return r.relaxAll(in, r.shuffle(in.Typ, slices.Concat(args[:vectors]...), func(i int) int {
			n := from(in, length, i)
			require(n >= 0, "a lane out of range")
			return n
		}))
	}
}

func permutations() map[string]intrinsic {
	table := map[string]intrinsic{
		"vector.reverse": permutation(1, func(_ *ir.Instruction, length, i int) int { return length - 1 - i }),
		"vector.extract": permutation(1, func(in *ir.Instruction, _, i int) int { return immediate(in, 1) + i }),
		"vector.insert": permutation(2, func(in *ir.Instruction, length, i int) int {
			start, count := immediate(in, 2), in.Operands[1].Type().Len
			require(start >= 0 && start <= length-count, "a lane out of range")
			if i >= start && i < start+count {
				return length + i - start
			}
			return i
		}),
		"vector.splice.left":  permutation(2, func(in *ir.Instruction, _, i int) int { return immediate(in, 2) + i }),
		"vector.splice.right": permutation(2, func(in *ir.Instruction, length, i int) int { return length - immediate(in, 2) + i }),
	}
	for n := 2; n <= 8; n++ {
		table["vector.interleave"+strconv.Itoa(n)] = permutation(n, func(_ *ir.Instruction, length, i int) int { return i/n + i%n*length/n })
		table["vector.deinterleave"+strconv.Itoa(n)] = permutation(1, func(_ *ir.Instruction, length, i int) int { return n*i%length + n*i/length })
	}
	return table
}
