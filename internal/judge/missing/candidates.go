package missing

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
)

// candidatesAt lists what a reviewer would ask about one value of a fold. Constants are left out: most folds need theirs.
func (r *review) candidatesAt(f *fold, root *ir.Instruction, v ir.Value) []candidate {
	inst, ok := v.(*ir.Instruction)
	switch {
	case slices.Contains(f.conditions, root) && ok:
		return slices.Concat(f.heldPromises(v), f.predicate(inst))
	case slices.Contains(f.conditions, root):
		return nil
	case !ok:
		return slices.Concat(f.heldPromises(v), f.sharedOperand(root, v))
	}
	return slices.Concat(f.heldPromises(v), f.sharedOperand(root, v),
		r.stalePromises(f, root, inst), f.predicate(inst), f.logic(inst), f.access(inst), f.lanes(inst))
}

func unchanged(draft) {}

// name prints a value of the input.
func (f *fold) name(v ir.Value) finding.Text {
	if inst, ok := v.(*ir.Instruction); ok && inst.Typ.IsVoid() {
		return finding.Textf("the %s", operationOf(inst))
	}
	return finding.Code(ir.NewPrinter(f.input.Module, 0).Operand(v))
}

func (f *fold) needs(condition finding.Text, args ...any) finding.Text {
	return finding.Textf("%s is right only because ", "@"+f.Name) + finding.Textf(string(condition), args...)
}

// both makes the same edit in the input and, if the instruction survives, in the output.
func (f *fold) both(v ir.Value, edit func(ir.Value)) (input, output func(draft)) {
	return func(d draft) { edit(d.copies[v]) }, func(d draft) {
		if w := f.counterpart(v); w != nil {
			edit(d.copies[w])
		}
	}
}

type orderClass int

const (
	equality orderClass = iota
	unsigned
	signed
)

func classOf(p ir.Predicate) orderClass {
	switch {
	case p >= ir.IntSGT:
		return signed
	case p >= ir.IntUGT:
		return unsigned
	}
	return equality
}

func (f *fold) predicate(inst *ir.Instruction) []candidate {
	if inst.Op != ir.OpICmp || classOf(inst.Pred) == equality {
		return nil
	}
	// A test of the sign bit would turn into a constant, which nobody asks for.
	if c, ok := ir.IntValue(inst.Operands[1]); ok && (c.Signed.Sign() == 0 || c.Int64() == -1) {
		return nil
	}
	flip := func(v ir.Value) {
		compare := v.(*ir.Instruction)
		compare.Pred = mutate.OtherSignedness(compare.Pred)
	}
	edit, carry := f.both(inst, flip)
	flipAll := func(d draft) {
		carry(d)
		for _, created := range f.created {
			if created.Op == ir.OpICmp {
				flip(d.inst(created))
			}
		}
	}
	words := map[orderClass]finding.Text{signed: "signed", unsigned: "unsigned"}
	other := mutate.OtherSignedness(inst.Pred)
	return []candidate{{
		kind: signedness, at: inst, lack: finding.Textf("has %s there", other),
		breaches: []breach{{edit, []func(draft){carry, flipAll}, f.needs("%s is %s: with %s", f.name(inst), words[classOf(inst.Pred)], other), other.String()}},
		isBrokenBy: func(m *match) bool {
			compare, ok := m.values[inst].(*ir.Instruction)
			if ok && m.operands[use{inst, 0}] != compare.Operands[0] {
				return mutate.Swapped(compare.Pred) == other
			}
			return ok && compare.Pred == other
		},
	}}
}

// sharedOperand gives one of the uses of a value a new parameter.
func (f *fold) sharedOperand(root *ir.Instruction, v ir.Value) []candidate {
	uses := usesAmong(instructionsBelow(root), v)
	// A phi repeats a value for reasons of control flow, which no pattern states.
	uses = slices.DeleteFunc(uses, func(u use) bool { return u.user.Op == ir.OpPhi })
	if len(uses) < 2 {
		return nil
	}
	newest := func(d draft) ir.Value { return d.Params[len(d.Params)-1] }
	var breaches []breach
	for n, u := range uses {
		carry := func(d draft) {
			if survivor := f.survivors[u.user]; survivor != nil {
				d.inst(survivor).Operands[slices.Index(survivor.Operands, f.counterpart(v))] = newest(d)
			}
		}
		// The output may stay right if it uses the new value, in one place or in all.
		readings := []func(draft){carry}
		inOutput := usesAmong(f.created, f.counterpart(v))
		for _, chosen := range append(slices.Collect(slices.Chunk(inOutput, 1)), inOutput) {
			readings = append(readings, func(d draft) {
				carry(d)
				for _, w := range chosen {
					d.inst(w.user).Operands[w.n] = newest(d)
				}
			})
		}
		claim := f.needs("%s and %s use the same %s: with another value in the latter", f.name(uses[(n+1)%len(uses)].user), f.name(u.user), f.name(v))
		if uses[(n+1)%len(uses)].user == u.user {
			claim = f.needs("%s uses %s twice: with two values", f.name(u.user), f.name(v))
		}
		edit := func(d draft) { d.inst(u.user).Operands[u.n] = mutate.AddParam(d.Function, v.Type()) }
		breaches = append(breaches, breach{edit, readings, claim, "different_operands"})
	}
	return []candidate{{kind: sameOperands, at: v, breaches: breaches, lack: "has different values there", isBrokenBy: func(m *match) bool {
		var seen []ir.Value
		for _, u := range uses {
			if other := m.operands[u]; other != nil {
				seen = append(seen, other)
			}
		}
		return slices.ContainsFunc(seen, func(other ir.Value) bool { return !ir.SameValue(other, seen[0]) })
	}}}
}

// use is one operand of one instruction.
type use struct {
	user *ir.Instruction
	n    int
}

func usesAmong(users []*ir.Instruction, v ir.Value) []use {
	var uses []use
	for _, user := range users {
		for n, operand := range user.Operands {
			if operand == v {
				uses = append(uses, use{user, n})
			}
		}
	}
	return uses
}

func (f *fold) logic(inst *ir.Instruction) []candidate {
	if !mutate.IsBitwiseLogic(inst) || f.survivors[inst] != nil {
		return nil
	}
	var breaches []breach
	for first := range 2 {
		makeLogical := func(inst *ir.Instruction, first int) {
			mutate.SetLogical(inst, inst.Op, inst.Operands[first], inst.Operands[1-first])
		}
		readings := []func(draft){unchanged}
		for _, heir := range f.heirs(inst) {
			for order := range 2 {
				if mutate.IsBitwiseLogic(heir) {
					readings = append(readings, func(d draft) { makeLogical(d.inst(heir), order) })
				}
			}
		}
		claim := f.needs("%s is an %s: as a %s on %s", f.name(inst), inst.Op, ir.OpSelect, f.name(inst.Operands[first]))
		breaches = append(breaches, breach{func(d draft) { makeLogical(d.inst(inst), first) }, readings, claim, "logical"})
	}
	return []candidate{{kind: bitwiseLogic, at: inst, breaches: breaches, lack: "has the logical form", isBrokenBy: func(m *match) bool {
		other, ok := m.values[inst].(*ir.Instruction)
		return ok && other.Op == ir.OpSelect
	}}}
}

func isVolatile(v ir.Value) bool {
	inst, ok := v.(*ir.Instruction)
	return ok && (inst.Flags.Has(ir.Volatile) || mutate.IsMemoryIntrinsic(inst) && !ir.IsZero(inst.Operands[3]))
}

func (f *fold) access(inst *ir.Instruction) []candidate {
	if isVolatile(inst) || f.survivors[inst] != nil || !inst.AllowedFlags().Has(ir.Volatile) && !mutate.IsMemoryIntrinsic(inst) {
		return nil
	}
	makeVolatile := func(inst *ir.Instruction) {
		if inst.Call != nil {
			inst.Operands[3] = ir.NewInt(ir.I1, 1)
		} else {
			inst.Flags |= ir.Volatile
		}
	}
	carry := func(d draft) {
		for _, heir := range f.heirs(inst) {
			makeVolatile(d.inst(heir))
		}
	}
	return []candidate{{
		kind: plainAccess, at: inst, lack: "has a volatile access there", isBrokenBy: func(m *match) bool { return isVolatile(m.values[inst]) },
		breaches: []breach{{func(d draft) { makeVolatile(d.inst(inst)) }, []func(draft){carry}, f.needs("%s is not volatile: if it is", f.name(inst)), "volatile"}},
	}}
}

func hasBlankLane(v ir.Value) bool {
	return slices.ContainsFunc(mutate.LanesOf(v), func(lane ir.Constant) bool {
		switch lane.(type) {
		case *ir.Poison, *ir.Undef:
			return true
		}
		return false
	})
}

// lanes makes a lane of a constant poison, also where the output has that constant.
func (f *fold) lanes(inst *ir.Instruction) []candidate {
	var all []candidate
	for n, c := range inst.Operands {
		if mutate.LanesOf(c) == nil || hasBlankLane(c) || inst.Op == ir.OpShuffleVector && n == 2 {
			continue
		}
		spoiled := mutate.WithLane(c, 1, &ir.Poison{Typ: c.Type().Elem})
		reuse := func(d draft) {
			for user := range f.output.Instructions {
				for k, operand := range user.Operands {
					isKept := user == f.survivors[inst] || slices.Contains(f.created, user) && user.Op != ir.OpShuffleVector
					if isKept && ir.SameValue(operand, c) {
						d.inst(user).Operands[k] = spoiled
					}
				}
			}
		}
		claim := f.needs("the constant in %s has no poison lane: with one that the output keeps", f.name(inst))
		all = append(all, candidate{
			kind: definedLanes, at: inst, lack: "has a poison lane there",
			breaches:   []breach{{func(d draft) { d.inst(inst).Operands[n] = spoiled }, []func(draft){reuse}, claim, "poison_lane"}},
			isBrokenBy: func(m *match) bool { return m.operands[use{inst, n}] != nil && hasBlankLane(m.operands[use{inst, n}]) },
		})
	}
	return all
}
