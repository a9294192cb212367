package mutate

import "reviewbot/internal/llvm/ir"

// The bits of a floating-point predicate.
const (
	orEqual     = ir.FloatOEQ
	ifGreater   = ir.FloatOGT
	ifLess      = ir.FloatOLT
	ifUnordered = ir.FloatUNO
)

// The ordering predicates of icmp stand in the order ugt, uge, ult, ule, and then the signed ones.
// So these bits of the distance from ugt tell them apart.
const (
	looseBit = 1 << iota
	lessBit
	signedBit
)

func isCompare(inst *ir.Instruction) bool { return inst.Op == ir.OpICmp || inst.Op == ir.OpFCmp }

func flipOrdering(p, bits ir.Predicate) ir.Predicate {
	if p < ir.IntUGT {
		return p
	}
	return ir.IntUGT + ((p - ir.IntUGT) ^ bits)
}

// OtherSignedness returns ult for slt, and so on. For floats it exchanges ordered and unordered.
func OtherSignedness(p ir.Predicate) ir.Predicate {
	if p <= ir.FloatTrue {
		return p ^ ifUnordered
	}
	return flipOrdering(p, signedBit)
}

func otherStrictness(p ir.Predicate) ir.Predicate {
	if p <= ir.FloatTrue && p != Swapped(p) {
		return p ^ orEqual
	}
	return flipOrdering(p, looseBit)
}

// Swapped returns the predicate that holds with the operands swapped.
func Swapped(p ir.Predicate) ir.Predicate {
	if order := p & (ifLess | ifGreater); p <= ir.FloatTrue && (order == ifLess || order == ifGreater) {
		return p ^ (ifLess | ifGreater)
	}
	return flipOrdering(p, lessBit)
}

func inverse(p ir.Predicate) ir.Predicate {
	switch {
	case p <= ir.FloatTrue:
		return p ^ ir.FloatTrue
	case p <= ir.IntNE:
		return ir.IntEQ + ir.IntNE - p
	}
	return flipOrdering(p, lessBit|looseBit)
}

// predicateRange returns the first and last predicate that depend on operands of a type.
func predicateRange(t *ir.Type) (first, last ir.Predicate) {
	if t.Scalar().IsFloat() {
		return ir.FloatOEQ, ir.FloatUNE
	}
	return ir.IntEQ, ir.IntSLE
}

func changePredicate(s *subject, inst *ir.Instruction) {
	if !isCompare(inst) {
		return
	}
	old := inst.Pred
	all := s.alike(inst, func(other *ir.Instruction) bool { return other.Op == inst.Op && other.Pred == old })
	first, last := predicateRange(inst.Operands[0].Type())
	for pred := first; pred <= last; pred++ {
		if pred == old {
			continue
		}
		near := pred == OtherSignedness(old) || pred == otherStrictness(old) || pred == Swapped(old) || pred == inverse(old)
		s.offer(likelyIf(near, usual), say("with %s as the predicate of %s", pred, inst), func() { inst.Pred = pred })
		if all != nil {
			s.offer(usual, say("with %s for every %s", pred, code(old.String())), func() {
				for _, each := range all {
					each.Pred = pred
				}
			})
		}
	}
}
