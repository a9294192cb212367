package missing

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
)

// heldPromises drops each promise that a value makes.
func (f *fold) heldPromises(v ir.Value) []candidate {
	var all []candidate
	for _, p := range held(v) {
		drop, carry := f.both(v, func(v ir.Value) { p.set(v, false) })
		// What the output promises may all come from this.
		strip := func(d draft) {
			carry(d)
			for inst := range f.output.Instructions {
				for _, gained := range f.gained(inst) {
					if gained.name == p.name || inst.Flags&ir.Fast == 0 {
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
		c.breaches = []breach{{drop, []func(draft){strip}, f.needs("of %s on %s: without it", p, f.name(v)), "no_" + p.name}}
		passed := c
		passed.kind, passed.breaches = passedPromise, []breach{{drop, []func(draft){carry},
			finding.Textf("The flags in the output of %s are right only because of %s on %s: without it", "@"+f.Name, p, f.name(v)), "no_" + p.name}}
		all = append(all, c, passed)
	}
	return all
}

// fastMath drops all those flags at once, as each permission can hide that another is needed.
func (f *fold) fastMath(root *ir.Instruction) []candidate {
	if root.Flags&ir.Fast == 0 {
		return nil
	}
	drop := func(d draft) {
		for inst := range d.Instructions {
			inst.Flags &^= ir.Fast
		}
	}
	return []candidate{{
		kind: neededPromise, at: root, detail: allFastMath, lack: "lacks them",
		breaches:   []breach{{drop, []func(draft){drop}, f.needs("of its fast-math flags: without them"), "no_fmf"}},
		isBrokenBy: func(m *match) bool { return !m.values[root].(*ir.Instruction).Flags.Has(root.Flags & ir.Fast) },
	}}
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
	kind, keepers := stalePromise, f.heirs(inst)
	if survivor := f.survivors[inst]; survivor != nil {
		kind, keepers = leakedPromise, []*ir.Instruction{survivor}
	}
	flags, poisonous, undefining := r.possible(inst, f.Run.Settings.LLVMVersion)
	// Fast-math flags are commonly copied to whatever replaces an instruction.
	if replacement, ok := f.replacements[root].(*ir.Instruction); ok && len(keepers) == 0 && inst == root &&
		inst.AllowedFlags()&replacement.AllowedFlags()&ir.Fast != 0 && slices.Contains(f.created, replacement) {
		keepers, poisonous, undefining = []*ir.Instruction{replacement}, nil, nil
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
		var breaches []breach
		for _, p := range group {
			keep := func(d draft) {
				for _, keeper := range keepers {
					p.set(d.inst(keeper), true)
				}
			}
			claim := finding.Textf("In %s, %s on %s would have to be dropped: if the output keeps it", "@"+f.Name, p, f.name(inst))
			if p.isOn(inst) {
				continue
			}
			breaches = append(breaches, breach{func(d draft) { p.set(d.inst(inst), true) }, []func(draft){keep}, claim, p.name})
			if inst == root && kind == stalePromise {
				breaches = append(breaches, f.everywhere(p, root)...)
			}
		}
		if len(breaches) > 0 {
			all = append(all, candidate{kind: kind, at: inst, detail: group[0].name, breaches: breaches, lack: "has it", isBrokenBy: func(m *match) bool {
				return slices.ContainsFunc(group, func(p promise) bool { return p.isOn(m.values[inst]) })
			}})
		}
	}
	return all
}

// everywhere puts a flag on each instruction like the root. Code often keeps a flag that they all have, and is often wrong to.
func (f *fold) everywhere(p promise, root *ir.Instruction) []breach {
	isOther := func(inst *ir.Instruction) bool { return inst.Op != root.Op }
	before, after := slices.DeleteFunc(f.removedBelow(root), isOther), slices.DeleteFunc(slices.Clone(f.created), isOther)
	if len(before) < 2 || root.Call != nil {
		return nil
	}
	onAll := func(insts []*ir.Instruction) func(draft) {
		return func(d draft) {
			for _, inst := range insts {
				p.set(d.inst(inst), true)
			}
		}
	}
	claim := finding.Textf("In %s, %s would have to be dropped even if every %s had it: if the output keeps it", "@"+f.Name, p, root.Op)
	return []breach{{onAll(before), []func(draft){onAll(after)}, claim, "all_" + p.name}}
}
