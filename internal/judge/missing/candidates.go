package missing

import (
	"math/bits"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
)

// candidatesAt lists what a reviewer would ask about one value of a fold. Constants are left out: most folds need theirs.
func (r *review) candidatesAt(f *fold, root *ir.Instruction, v ir.Value) []candidate {
	all := slices.Concat(f.heldPromises(v), f.sharedOperand(root, v))
	if inst, ok := v.(*ir.Instruction); ok {
		all = slices.Concat(all, r.stalePromises(f, root, inst), f.predicate(inst), f.logic(inst), f.access(inst), f.lanes(inst))
	}
	return all
}

func unchanged(draft) {}

// name spells a value of the input.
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

func (f *fold) heldPromises(v ir.Value) []candidate {
	var all []candidate
	promises := held(v)
	if inst, ok := v.(*ir.Instruction); ok && bits.OnesCount32(uint32(inst.Flags&ir.Fast)) > 1 {
		// Each of several permissions can hide that another is needed.
		together := flagPromise(inst.Flags & ir.Fast)
		together.name = allFastMath
		promises = append(promises, together)
	}
	for _, p := range promises {
		drop, carry := f.both(v, func(v ir.Value) { p.set(v, false) })
		// What the output promises may all come from this.
		strip := func(d draft) {
			carry(d)
			for inst := range f.output.Instructions {
				for _, gained := range f.gained(inst) {
					if gained.name == p.name || p.name == allFastMath || inst.Flags&ir.Fast == 0 {
						gained.set(d.inst(inst), false)
					}
				}
			}
		}
		c := candidate{kind: neededPromise, at: v, detail: p.name, lack: "lacks it", isBrokenBy: func(m *match) bool {
			other := m.values[v]
			_, wasParam := v.(*ir.Param)
			_, isParam := other.(*ir.Param)
			return other != nil && wasParam == isParam && !p.isOn(other)
		}}
		c.trials = []trial{{drop, []func(draft){strip}, f.needs("of %s on %s: without it", p, f.name(v)), "no_" + p.name}}
		passed := c
		passed.kind, passed.trials = passedPromise, []trial{{drop, []func(draft){carry},
			finding.Textf("The flags in the output of %s are right only because of %s on %s: without it", "@"+f.Name, p, f.name(v)), "no_" + p.name}}
		all = append(all, c, passed)
	}
	return all
}

// gained lists the promises that an instruction of the output did not make in the input.
func (f *fold) gained(inst *ir.Instruction) []promise {
	for old, survivor := range f.survivors {
		if survivor == inst {
			return slices.DeleteFunc(held(inst), func(p promise) bool { return p.isOn(old) })
		}
	}
	return held(inst)
}

// stalePromises adds what the input does not promise, and keeps it in the output.
func (r *review) stalePromises(f *fold, root, inst *ir.Instruction) []candidate {
	kind, keepers, fate := stalePromise, f.heirs(inst), finding.Text("changes or copies")
	if survivor := f.survivors[inst]; survivor != nil {
		kind, keepers, fate = leakedPromise, []*ir.Instruction{survivor}, "keeps"
	}
	flags, poisonous, undefining := r.possible(inst, f.Run.Settings.LLVMVersion)
	// Fast-math flags are commonly copied to whatever replaces an instruction.
	if replacement, ok := f.replacements[root].(*ir.Instruction); ok && len(keepers) == 0 && inst == root &&
		inst.AllowedFlags()&replacement.AllowedFlags()&ir.Fast != 0 && slices.Contains(f.created, replacement) {
		keepers, fate, poisonous, undefining = []*ir.Instruction{replacement}, "replaces", nil, nil
	}
	if len(keepers) == 0 {
		return nil
	}
	var all []candidate
	groups := [][]promise{flags, poisonous, undefining}
	if inst.AllowedFlags().Has(ir.Fast) {
		// Code picks among the fast-math flags one by one, so a test of one says nothing of the others.
		groups = append(slices.Collect(slices.Chunk(flags, 1)), poisonous, undefining)
	}
	for _, group := range groups {
		var trials []trial
		for _, p := range group {
			keep := func(d draft) {
				for _, keeper := range keepers {
					p.set(d.inst(keeper), true)
				}
			}
			claim := finding.Textf("%s %s %s, so %s there would have to be dropped: if it stays", "@"+f.Name, fate, f.name(inst), p)
			if !p.isOn(inst) {
				trials = append(trials, trial{func(d draft) { p.set(d.inst(inst), true) }, []func(draft){keep}, claim, p.name})
			}
		}
		if len(trials) > 0 {
			all = append(all, candidate{kind: kind, at: inst, detail: group[0].name, trials: trials, lack: "has it", isBrokenBy: func(m *match) bool {
				return slices.ContainsFunc(group, func(p promise) bool { return p.isOn(m.values[inst]) })
			}})
		}
	}
	return all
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
		kind: signedness, at: inst, lack: finding.Textf("has a predicate there that is not %s", words[classOf(inst.Pred)]),
		trials: []trial{{edit, []func(draft){carry, flipAll}, f.needs("%s is %s: with %s", f.name(inst), words[classOf(inst.Pred)], other), other.String()}},
		isBrokenBy: func(m *match) bool {
			compare, ok := m.values[inst].(*ir.Instruction)
			return ok && classOf(compare.Pred) != classOf(inst.Pred)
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
	var trials []trial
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
		trials = append(trials, trial{edit, readings, claim, "different_operands"})
	}
	return []candidate{{kind: sameOperands, at: v, trials: trials, lack: "has different values there", isBrokenBy: func(m *match) bool {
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
	var trials []trial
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
		trials = append(trials, trial{func(d draft) { makeLogical(d.inst(inst), first) }, readings, claim, "logical"})
	}
	return []candidate{{kind: bitwiseLogic, at: inst, trials: trials, lack: "has the logical form", isBrokenBy: func(m *match) bool {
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
		trials: []trial{{func(d draft) { makeVolatile(d.inst(inst)) }, []func(draft){carry}, f.needs("%s is not volatile: if it is", f.name(inst)), "volatile"}},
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
			trials:     []trial{{func(d draft) { d.inst(inst).Operands[n] = spoiled }, []func(draft){reuse}, claim, "poison_lane"}},
			isBrokenBy: func(m *match) bool { return m.operands[use{inst, n}] != nil && hasBlankLane(m.operands[use{inst, n}]) },
		})
	}
	return all
}
