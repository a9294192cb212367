package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// operation is the name of an opcode, or of an intrinsic without its types.
type operation string

var opcodes = func() map[operation]ir.Opcode {
	byName := map[operation]ir.Opcode{}
	for op := ir.OpRet; op <= ir.OpFreeze; op++ {
		byName[operation(op.String())] = op
	}
	return byName
}()

// intrinsicOf returns the intrinsic that an instruction calls, or "".
func intrinsicOf(inst *ir.Instruction) operation {
	if callee := inst.Callee(); callee != nil {
		return operation(callee.Intrinsic())
	}
	return ""
}

func operationOf(inst *ir.Instruction) operation {
	if name := intrinsicOf(inst); name != "" {
		return name
	}
	return operation(inst.Op.String())
}

// Operation returns the name of the intrinsic that an instruction calls, without its types, or else of its opcode.
func Operation(inst *ir.Instruction) string { return string(operationOf(inst)) }

// form says which operations take the same operands and give the same type.
type form uint8

const (
	// ownForm is that of one family alone.
	ownForm form = iota
	intUnary
	intBinary
	floatUnary
	floatBinary
	// acrossLanes is also a family's own, but its operations do not work lane by lane.
	acrossLanes
)

// family holds operations that LLVM often handles in one piece of code.
type family struct {
	form    form
	members []operation
}

var families = []family{
	{intBinary, []operation{"add", "sub", "mul"}},
	{intBinary, []operation{"and", "or", "xor"}},
	{intBinary, []operation{"shl", "lshr", "ashr"}},
	{intBinary, []operation{"udiv", "sdiv", "urem", "srem"}},
	{intBinary, []operation{"llvm.smin", "llvm.smax", "llvm.umin", "llvm.umax"}},
	{intBinary, []operation{"llvm.uadd.sat", "llvm.sadd.sat", "llvm.usub.sat", "llvm.ssub.sat", "llvm.ushl.sat", "llvm.sshl.sat"}},
	{intUnary, []operation{"llvm.ctlz", "llvm.cttz", "llvm.ctpop", "llvm.abs"}},
	{intUnary, []operation{"llvm.bswap", "llvm.bitreverse"}},
	{floatBinary, []operation{"fadd", "fsub", "fmul", "fdiv", "frem"}},
	{floatBinary, []operation{"llvm.minnum", "llvm.maxnum", "llvm.minimum", "llvm.maximum", "llvm.minimumnum", "llvm.maximumnum"}},
	{floatBinary, []operation{"llvm.copysign", "llvm.pow"}},
	{floatUnary, []operation{"fneg", "llvm.fabs", "llvm.canonicalize", "llvm.sqrt"}},
	{floatUnary, []operation{"llvm.floor", "llvm.ceil", "llvm.trunc", "llvm.round", "llvm.roundeven", "llvm.rint", "llvm.nearbyint"}},
	{floatUnary, []operation{"llvm.exp", "llvm.exp2", "llvm.log", "llvm.log2", "llvm.log10", "llvm.sin", "llvm.cos"}},
	{ownForm, []operation{"zext", "sext"}},
	{ownForm, []operation{"uitofp", "sitofp"}},
	{ownForm, []operation{"fptoui", "fptosi", "llvm.fptoui.sat", "llvm.fptosi.sat"}},
	{ownForm, []operation{"llvm.fshl", "llvm.fshr"}},
	{ownForm, []operation{"llvm.fma", "llvm.fmuladd"}},
	{ownForm, []operation{"llvm.scmp", "llvm.ucmp"}},
	{ownForm, []operation{"llvm.is.fpclass"}},
	{ownForm, []operation{"llvm.ldexp"}},
	{ownForm, []operation{
		"llvm.uadd.with.overflow", "llvm.sadd.with.overflow", "llvm.usub.with.overflow",
		"llvm.ssub.with.overflow", "llvm.umul.with.overflow", "llvm.smul.with.overflow",
	}},
	{acrossLanes, []operation{
		"llvm.vector.reduce.add", "llvm.vector.reduce.mul", "llvm.vector.reduce.and", "llvm.vector.reduce.or", "llvm.vector.reduce.xor",
		"llvm.vector.reduce.smin", "llvm.vector.reduce.smax", "llvm.vector.reduce.umin", "llvm.vector.reduce.umax",
	}},
	{acrossLanes, []operation{"llvm.vector.reduce.fadd", "llvm.vector.reduce.fmul"}},
	{acrossLanes, []operation{"llvm.vector.reduce.fmin", "llvm.vector.reduce.fmax", "llvm.vector.reduce.fminimum", "llvm.vector.reduce.fmaximum"}},
	{acrossLanes, []operation{"llvm.memcpy", "llvm.memmove"}},
}

var familiesByMember = func() map[operation]*family {
	byMember := map[operation]*family{}
	for n := range families {
		for _, member := range families[n].members {
			byMember[member] = &families[n]
		}
	}
	return byMember
}()

func familyOf(op operation) *family { return familiesByMember[op] }

// operationsOf lists the operations of a form that the release has for a type.
func (m *Mutator) operationsOf(form form, t *ir.Type) []operation {
	var all []operation
	for _, family := range families {
		if family.form == form {
			all = append(all, family.members...)
		}
	}
	return slices.DeleteFunc(all, func(op operation) bool { return !m.has(op) || op == "llvm.bswap" && t.Scalar().Bits%16 != 0 })
}

// takesPoisonSwitch reports whether an intrinsic's last argument says that one input gives poison.
func takesPoisonSwitch(op operation) bool {
	return op == "llvm.abs" || op == "llvm.ctlz" || op == "llvm.cttz"
}

// setOperation makes an instruction another operation of the same type, with the flags that both can have.
func setOperation(m *ir.Module, inst *ir.Instruction, op operation, operands []ir.Value) {
	if family := familyOf(op); family != nil && family.form == intUnary && takesPoisonSwitch(op) != (len(operands) == 2) {
		operands = operands[:1:1]
		if takesPoisonSwitch(op) {
			operands = append(operands, ir.Zero(ir.I1))
		}
	}
	old := inst.Call
	inst.Op, inst.Operands, inst.Call, inst.Metadata = opcodes[op], operands, nil, nil
	if inst.Op == 0 {
		inst.Op, inst.Call = ir.OpCall, intrinsicCall(m, op, inst.Typ, operands)
		if old != nil {
			inst.Call.RetAttrs, inst.Call.ArgAttrs = old.RetAttrs, old.ArgAttrs[:min(len(old.ArgAttrs), len(operands))]
		}
	}
	inst.Flags &= inst.AllowedFlags()
}

// changeOperation puts another operation in the place of one, or of every one like it.
func changeOperation(s *subject, inst *ir.Instruction) {
	old := operationOf(inst)
	own := familyOf(old)
	if own == nil || inst.Op == ir.OpInvoke {
		return
	}
	others := own.members
	if own.form != ownForm && own.form != acrossLanes {
		others = s.operationsOf(own.form, inst.Typ)
	}
	all := s.alike(inst, func(other *ir.Instruction) bool { return other.Op == inst.Op && operationOf(other) == old })
	for _, op := range others {
		if op == old || !s.has(op) {
			continue
		}
		odds := rare
		if opcodes[op] != 0 || familyOf(op) == own {
			odds = likelyIf(familyOf(op) == own, usual)
		}
		s.offer(odds, say("with %s as the operation of %s", op, inst), func() { setOperation(s.f.Module, inst, op, inst.Operands) })
		if all != nil {
			s.offer(odds, say("with %s for every %s", op, code(old)), func() {
				for _, each := range all {
					setOperation(s.f.Module, each, op, each.Operands)
				}
			})
		}
	}
}

// duality is an exchange under which many folds have a twin, which their code must tell apart.
type duality struct {
	words      string
	operations [][2]operation
	predicate  func(ir.Predicate) ir.Predicate
	swapsWraps bool
}

var dualities = []duality{
	{"signed and unsigned exchanged", [][2]operation{
		{"zext", "sext"}, {"udiv", "sdiv"}, {"urem", "srem"}, {"lshr", "ashr"}, {"uitofp", "sitofp"}, {"fptoui", "fptosi"},
		{"llvm.umin", "llvm.smin"}, {"llvm.umax", "llvm.smax"}, {"llvm.ucmp", "llvm.scmp"},
		{"llvm.uadd.sat", "llvm.sadd.sat"}, {"llvm.usub.sat", "llvm.ssub.sat"}, {"llvm.uadd.with.overflow", "llvm.sadd.with.overflow"},
		{"llvm.usub.with.overflow", "llvm.ssub.with.overflow"}, {"llvm.umul.with.overflow", "llvm.smul.with.overflow"},
	}, OtherSignedness, true},
	{"`and` and `or` exchanged and each comparison inverted", [][2]operation{{"and", "or"}}, inverse, false},
	{"less and greater exchanged", [][2]operation{
		{"llvm.umin", "llvm.umax"}, {"llvm.smin", "llvm.smax"}, {"llvm.minnum", "llvm.maxnum"}, {"llvm.minimum", "llvm.maximum"},
	}, Swapped, false},
	{"left and right exchanged", [][2]operation{{"shl", "lshr"}, {"llvm.fshl", "llvm.fshr"}, {"llvm.ctlz", "llvm.cttz"}}, nil, false},
	{"adding and subtracting exchanged", [][2]operation{
		{"add", "sub"}, {"fadd", "fsub"}, {"llvm.uadd.sat", "llvm.usub.sat"}, {"llvm.sadd.sat", "llvm.ssub.sat"},
	}, nil, false},
	{"strict and loose comparisons exchanged", nil, otherStrictness, false},
}

// of returns the operation, predicate and flags of an instruction's dual.
func (d *duality) of(inst *ir.Instruction) (operation, ir.Predicate, ir.Flags) {
	op, pred, flags := operationOf(inst), inst.Pred, inst.Flags
	for _, pair := range d.operations {
		if n := slices.Index(pair[:], op); n >= 0 {
			op = pair[1-n]
			break
		}
	}
	if isCompare(inst) && d.predicate != nil {
		pred = d.predicate(pred)
	}
	if wraps := flags & (ir.NUW | ir.NSW); d.swapsWraps && inst.Op != ir.OpGetElementPtr && (wraps == ir.NUW || wraps == ir.NSW) {
		flags ^= ir.NUW | ir.NSW
	}
	return op, pred, flags
}

// takeDual changes the whole function at once, as any one step there would stop the fold.
func takeDual(s *subject) {
	for _, d := range dualities {
		changed := s.instructions(func(inst *ir.Instruction) bool {
			op, pred, flags := d.of(inst)
			return op != operationOf(inst) || pred != inst.Pred || flags != inst.Flags
		})
		if len(changed) < 2 {
			continue
		}
		s.offer(usual, say("with %s", d.words), func() {
			for _, inst := range changed {
				var op operation
				if op, inst.Pred, inst.Flags = d.of(inst); op != operationOf(inst) {
					setOperation(s.f.Module, inst, op, inst.Operands)
				}
			}
		})
	}
}
