package mutate

import "reviewbot/internal/llvm/ir"

// flagSets are the flags that an edit adds or drops as one. Some folds need a pair before they fire.
var flagSets = []struct {
	flags ir.Flags
	odds  odds
}{
	{ir.NSW, likely}, {ir.NUW, likely}, {ir.Exact, likely}, {ir.Disjoint, likely}, {ir.NNeg, likely}, {ir.SameSign, likely},
	{ir.InBounds | ir.NUSW, likely}, {ir.NUSW, usual}, {ir.NNaN, likely}, {ir.NInf, likely}, {ir.NSZ, likely},
	{ir.NUW | ir.NSW, usual}, {ir.NNaN | ir.NInf, usual}, {ir.NNaN | ir.NSZ, usual}, {ir.Reassoc | ir.NSZ, usual}, {ir.Fast, usual},
	{ir.Reassoc, usual}, {ir.ARcp, rare}, {ir.Contract, rare}, {ir.AFn, rare},
}

// PoisonFlags make a result poison when they do not hold.
const PoisonFlags = ir.NSW | ir.NUW | ir.Exact | ir.Disjoint | ir.NNeg | ir.SameSign | ir.InBounds | ir.NUSW | ir.NNaN | ir.NInf

func addFlag(s *subject, inst *ir.Instruction) {
	for _, set := range flagSets {
		// A pair of which half is there would repeat the edit for the other half.
		if s.canAdd(inst, set.flags) && (inst.Flags&set.flags&^ir.NUSW == 0 || set.flags == ir.Fast) {
			s.offer(set.odds, say("with %s on %s", set.flags, inst), func() { inst.Flags |= set.flags })
		}
	}
}

func dropFlag(s *subject, inst *ir.Instruction) {
	for _, set := range flagSets {
		if inst.Flags.Has(set.flags) && (set.flags != ir.NUSW || !inst.Flags.Has(ir.InBounds)) {
			s.offer(set.odds, say("without %s on %s", code(set.flags.String()), inst), func() { inst.Flags &^= set.flags })
		}
	}
	if inst.Flags.Has(ir.NUW) != inst.Flags.Has(ir.NSW) && inst.Op != ir.OpGetElementPtr {
		other := (inst.Flags ^ (ir.NUW | ir.NSW)) & (ir.NUW | ir.NSW)
		s.offer(likely, say("with only %s on %s", other, inst), func() { inst.Flags ^= ir.NUW | ir.NSW })
	}
}

// flagEverything finds the flags that a fold keeps only if all its instructions have them.
func flagEverything(s *subject) {
	for _, set := range flagSets {
		if lacking := s.instructions(func(inst *ir.Instruction) bool { return s.canAdd(inst, set.flags) }); len(lacking) > 1 {
			s.offer(set.odds, say("with %s wherever it can stand", set.flags), func() {
				for _, inst := range lacking {
					inst.Flags |= set.flags
				}
			})
		}
	}
	if lacking := s.instructions(func(inst *ir.Instruction) bool { return s.FlagsFor(inst)&PoisonFlags&^inst.Flags != 0 }); len(lacking) > 1 {
		s.offer(likely, say("with every flag that can give poison"), func() {
			for _, inst := range lacking {
				inst.Flags |= s.FlagsFor(inst) & PoisonFlags
			}
		})
	}
	if flagged := s.instructions(func(inst *ir.Instruction) bool { return inst.Flags&(PoisonFlags|ir.Fast) != 0 }); len(flagged) > 1 {
		s.offer(usual, say("without any flags"), func() {
			for _, inst := range flagged {
				inst.Flags &^= PoisonFlags | ir.Fast
			}
		})
	}
}
