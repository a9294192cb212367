package gepswap

import "reviewbot/internal/llvm/ir"

// sign is what is known of an integer, in every lane. Zero has both bits.
type sign uint8

const (
	nonNegative sign = 1 << iota
	nonPositive
	either = nonNegative | nonPositive
)

const maxSignDepth = 6

func signOf(v ir.Value, depth int) sign {
	switch v := v.(type) {
	case *ir.ConstInt:
		return [...]sign{nonPositive, either, nonNegative}[v.Signed.Sign()+1]
	case *ir.ConstZero:
		return either
	case *ir.ConstSplat, *ir.ConstAggregate:
		known := either
		for _, lane := range ir.Parts(v.(ir.Constant)) {
			known &= signOf(lane, depth)
		}
		return known
	case *ir.Instruction:
		if depth > 0 {
			return signOfResult(v, depth-1)
		}
	}
	return 0
}

func signOfResult(inst *ir.Instruction, depth int) sign {
	operand := func(n int) sign { return signOf(inst.Operands[n], depth) }
	nsw := inst.Flags.Has(ir.NSW)
	switch op := inst.Op; {
	case op == ir.OpZExt, op == ir.OpLShr && isAtLeast(inst.Operands[1], 1), op == ir.OpUDiv && isAtLeast(inst.Operands[1], 2):
		return nonNegative
	case op == ir.OpSExt, op == ir.OpAShr, op == ir.OpSRem, op == ir.OpShl && nsw:
		return operand(0)
	case op == ir.OpLShr, op == ir.OpUDiv:
		return operand(0) & nonNegative
	case op == ir.OpAnd, op == ir.OpURem:
		return (operand(0) | operand(1)) & nonNegative
	case op == ir.OpOr, op == ir.OpXor, op == ir.OpSDiv, op == ir.OpMul && nsw:
		return operand(0) & operand(1) & nonNegative
	case op == ir.OpAdd && nsw:
		return operand(0) & operand(1)
	case op == ir.OpSelect:
		return operand(1) & operand(2)
	case op == ir.OpPhi:
		return signOfPhi(inst, depth)
	}
	return 0
}

// signOfPhi knows an induction variable by its start and its step.
func signOfPhi(phi *ir.Instruction, depth int) sign {
	const maxEdges = 4
	if len(phi.Operands) > maxEdges {
		return 0
	}
	known := either
	for _, incoming := range phi.Operands {
		if next, ok := incoming.(*ir.Instruction); ok && next.Op == ir.OpAdd && next.Flags.Has(ir.NSW) && next.Operands[0] == phi {
			incoming = next.Operands[1]
		}
		known &= signOf(incoming, depth)
	}
	return known
}

func isAtLeast(v ir.Value, least uint64) bool {
	n, ok := ir.IntValue(v)
	return ok && n.Uint64() >= least
}
