package x86

import (
	"strings"

	"reviewbot/internal/llvm/ir"
)

// floatPredicates are in the order of their immediates. The first eight need no VEX.
// Each has a second name, for the form that differs only in the exceptions that it raises.
var floatPredicates = []struct {
	names string
	pred  ir.Predicate
}{
	{"eq eq_os", ir.FloatOEQ}, {"lt lt_oq", ir.FloatOLT}, {"le le_oq", ir.FloatOLE}, {"unord unord_s", ir.FloatUNO},
	{"neq neq_us", ir.FloatUNE}, {"nlt nlt_uq", ir.FloatUGE}, {"nle nle_uq", ir.FloatUGT}, {"ord ord_s", ir.FloatORD},
	{"eq_uq eq_us", ir.FloatUEQ}, {"nge nge_uq", ir.FloatULT}, {"ngt ngt_uq", ir.FloatULE}, {"false false_os", ir.FloatFalse},
	{"neq_oq neq_os", ir.FloatONE}, {"ge ge_oq", ir.FloatOGE}, {"gt gt_oq", ir.FloatOGT}, {"true true_us", ir.FloatTrue},
}

func comparisonRows() []row {
	rows := []row{
		{"pcmpeq", anyLane, compare(ir.IntEQ)}, {"pcmpgt", anyLane, compare(ir.IntSGT)},
		{"vpcmpneq", anyLane, compare(ir.IntNE)},
		{"vpcmplt", anyLane, compare(ir.IntSLT)}, {"vpcmpltu", anyLane, compare(ir.IntULT)},
		{"vpcmple", anyLane, compare(ir.IntSLE)}, {"vpcmpleu", anyLane, compare(ir.IntULE)},
		{"vpcmpnlt", anyLane, compare(ir.IntSGE)}, {"vpcmpnltu", anyLane, compare(ir.IntUGE)},
		{"vpcmpnle", anyLane, compare(ir.IntSGT)}, {"vpcmpnleu", anyLane, compare(ir.IntUGT)},
		{"vptestm", anyLane, testLanes(ir.IntNE)}, {"vptestnm", anyLane, testLanes(ir.IntEQ)},
		{"ptest", bare, testAll(func(v value) value { return v })}, {"vtest", "ps pd", testAll(value.IsNegative)},
		{"ucomi", "ss sd", compareToFlags}, {"comi", "ss sd", compareToFlags},
	}
	for i, p := range floatPredicates {
		name, other, _ := strings.Cut(p.names, " ")
		rows = append(rows, row{either(i < 8, "cmp", "vcmp") + name, anyFloat, compare(p.pred)}, row{"vcmp" + other, anyFloat, compare(p.pred)})
	}
	return rows
}

func compare(pred ir.Predicate) meaning {
	return func(x *instruction) {
		a, b := x.pair()
		x.truths(a.Compare(pred, b))
	}
}

func testLanes(pred ir.Predicate) meaning {
	return func(x *instruction) {
		a, b := x.pair()
		x.truths(a.And(b).Compare(pred, a.Const(0)))
	}
}

func testAll(tested func(value) value) meaning {
	return func(x *instruction) {
		a, b := tested(x.packed(x.operands(2)[0])), tested(x.packed(x.ops[1]))
		x.setTestFlags(a.And(b).Reduce("or").IsZero(), b.AndNot(a).Reduce("or").IsZero())
	}
}

func compareToFlags(x *instruction) {
	a, b := x.packed(x.operands(2)[0]).Lane(0), x.packed(x.ops[1]).Lane(0)
	x.setTestFlags(a.Compare(ir.FloatUEQ, b), a.Compare(ir.FloatULT, b))
	x.Write(parity, a.Compare(ir.FloatUNO, b))
}
