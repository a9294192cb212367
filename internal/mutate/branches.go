package mutate

import (
	"math/big"
	"slices"

	"reviewbot/internal/llvm/ir"
)

// changeEdge sends one edge of a br or switch elsewhere.
func changeEdge(s *subject, inst *ir.Instruction) {
	if inst.Op != ir.OpBr && inst.Op != ir.OpSwitch {
		return
	}
	if isConditionalBranch(inst) {
		s.offer(likely, say("with the targets of %s swapped", inst), func() { inst.Operands[1], inst.Operands[2] = inst.Operands[2], inst.Operands[1] })
	}
	near := nearBlocks(inst.Block)
	for n, operand := range inst.Operands {
		old, ok := operand.(*ir.Block)
		if !ok {
			continue
		}
		retarget := func(to *ir.Block) {
			inst.Operands[n] = to
			mendEdges(s.f)
		}
		for _, to := range near {
			if to != old && len(inst.Operands) > 1 {
				s.offer(usual, say("with %s going to %s in place of %s", inst, to, old), func() { retarget(to) })
			} else if to != old {
				s.offer(usual, say("with %s also going to %s", inst, to), func() {
					setTerminator(inst, ir.OpBr, AddParam(s.f, ir.I1), old, to)
				})
			}
		}
		if len(inst.Operands) > 1 && old.Terminator().Op != ir.OpUnreachable {
			isDefault := inst.Op == ir.OpSwitch && n == 1
			s.offer(likelyIf(isDefault, rare), say("with %s in place of %s after %s", ir.OpUnreachable, old, inst), func() {
				dead := blockAfter(inst.Block, "dead")
				atEnd(dead).op(ir.OpUnreachable, ir.Void)
				retarget(dead)
			})
		}
	}
}

// nearBlocks lists a few blocks within two edges, to which a branch may go.
func nearBlocks(from *ir.Block) []*ir.Block {
	const most = 5
	candidates := from.Successors()
	for _, next := range from.Successors() {
		candidates = append(candidates, next.Successors()...)
	}
	var near []*ir.Block
	for _, block := range candidates {
		if len(near) < most && !slices.Contains(near, block) && block.Instrs[len(block.Phis())].Op != ir.OpLandingPad {
			near = append(near, block)
		}
	}
	return near
}

func changeCases(s *subject, inst *ir.Instruction) {
	if inst.Op != ir.OpSwitch {
		return
	}
	t := inst.Operands[0].Type()
	var values []ir.Constant
	for n := 2; n < len(inst.Operands); n += 2 {
		values = append(values, inst.Operands[n].(ir.Constant))
	}
	const mostCases = 6
	for n, old := range values[:min(len(values), mostCases)] {
		at := 2 + 2*n
		s.offer(likely, say("without case %s of %s", old, inst), func() { setTerminator(inst, ir.OpSwitch, slices.Delete(inst.Operands, at, at+2)...) })
		for _, c := range s.neighbours(old) {
			if c.odds == rare || containsValue(values, c.value) {
				continue
			}
			s.offer(c.odds/2, say("with %s for case %s of %s", c.value, old, inst), func() { inst.Operands[at] = c.value })
			s.offer(c.odds/4, say("with a case %s like case %s of %s", c.value, old, inst), func() {
				setTerminator(inst, ir.OpSwitch, append(inst.Operands, c.value, inst.Operands[at+1])...)
			})
		}
	}
	// The last two make the cases wrap, as signed or as unsigned numbers.
	for _, shift := range []*ir.ConstInt{ir.NewInt(t, 1), ir.NewInt(t, -1), ir.NewInt(t, -2), ir.NewBigInt(t, plus(signedMax(t.Bits), -1))} {
		s.offer(likely, say("with %s added to each case of %s", shift, inst), func() {
			for n, old := range values {
				inst.Operands[2+2*n] = ir.NewBigInt(t, new(big.Int).Add(old.(*ir.ConstInt).Signed, shift.Signed))
			}
		})
	}
}

func branchToSwitch(s *subject, inst *ir.Instruction) {
	if !isConditionalBranch(inst) {
		return
	}
	compare, ok := inst.Operands[0].(*ir.Instruction)
	if !ok || compare.Op != ir.OpICmp {
		return
	}
	c, ok := compare.Operands[1].(*ir.ConstInt)
	if !ok {
		return
	}
	taken, otherwise := inst.Operands[1], inst.Operands[2]
	if compare.Pred == ir.IntNE {
		taken, otherwise = otherwise, taken
	}
	cases := []ir.Value{compare.Operands[0], otherwise, c, taken}
	s.offer(usual, say("with a %s for %s", ir.OpSwitch, inst), func() { setTerminator(inst, ir.OpSwitch, cases...) })
	s.offer(usual, say("with a %s of two cases for %s", ir.OpSwitch, inst), func() {
		setTerminator(inst, ir.OpSwitch, append(cases, ir.NewBigInt(c.Typ, plus(c.Signed, 1)), taken)...)
	})
}

// interrupt adds a call that may not return, after which nothing is sure to be executed.
func interrupt(s *subject, inst *ir.Instruction) {
	if b := before(inst); b.next != inst || inst.Op == ir.OpRet || inst.Op == ir.OpAlloca {
		return
	}
	odds := likelyIf(!isPure(inst) || inst.Op == ir.OpLoad || inst.Op >= ir.OpUDiv && inst.Op <= ir.OpSRem, usual)
	s.offer(odds, say("with a call before %s", inst), func() { before(inst).call("effect") })
	for _, attr := range []string{"nounwind", "willreturn"} {
		attrs := ir.Attributes{memory(ir.InaccessibleMem, ir.ReadWrite), {Name: attr}}
		s.offer(odds/3, say("with a call that is %s before %s", attributeList(attrs), inst), func() { before(inst).call("effect").Call.Attrs = attrs })
	}
}
