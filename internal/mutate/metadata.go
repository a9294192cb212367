package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

func tuple(values ...ir.Constant) *ir.MDNode {
	node := &ir.MDNode{}
	for _, v := range values {
		node.Operands = append(node.Operands, &ir.MDValue{Value: v})
	}
	return node
}

func detach(inst *ir.Instruction, kind string) {
	inst.Metadata = slices.DeleteFunc(inst.Metadata, func(a ir.Attachment) bool { return a.Kind == kind })
}

// addMetadata makes promises about a loaded or returned value, which a pass must drop when it moves or merges it.
func addMetadata(s *subject, inst *ir.Instruction) {
	attach := func(odds odds, words phrase, attachments ...ir.Attachment) {
		if inst.Metadata.Get(attachments[0].Kind) == nil {
			s.offer(odds, say("with %s on %s", words, inst), func() {
				for _, a := range attachments {
					detach(inst, a.Kind)
				}
				inst.Metadata = append(inst.Metadata, attachments...)
			})
		}
	}
	isLoad, noundef := inst.Op == ir.OpLoad, ir.Attachment{Kind: "noundef", Node: tuple()}
	if inst.Typ.IsInt() && (isLoad || inst.Op == ir.OpCall && !s.hasAttribute("range")) {
		for n, r := range s.ranges(inst.Typ) {
			lo, hi := ir.NewBigInt(inst.Typ, r.Lo), ir.NewBigInt(inst.Typ, r.Hi)
			interval := ir.Attachment{Kind: "range", Node: tuple(lo, hi)}
			attach(byPosition(n), say("a `!range` from %s to %s", lo, hi), interval)
			if n == 0 && isLoad {
				attach(usual, say("`!noundef` and a `!range` from %s to %s", lo, hi), interval, noundef)
			}
		}
	}
	if !isLoad {
		return
	}
	attach(likely, say("`!noundef`"), noundef)
	attach(rare, say("`!invariant.load`"), ir.Attachment{Kind: "invariant.load", Node: tuple()})
	if inst.Typ.IsPointer() {
		nonnull, eight := ir.Attachment{Kind: "nonnull", Node: tuple()}, tuple(ir.NewInt(ir.I64, 8))
		attach(likely, say("`!nonnull`"), nonnull)
		attach(usual, say("`!nonnull` and `!noundef`"), nonnull, noundef)
		attach(usual, say("`!align` 8"), ir.Attachment{Kind: "align", Node: eight})
		attach(usual, say("`!dereferenceable` 8"), ir.Attachment{Kind: "dereferenceable", Node: eight})
	}
}

func dropMetadata(s *subject, inst *ir.Instruction) {
	for _, a := range inst.Metadata {
		s.offer(usual, say("without %s on %s", code("!"+a.Kind), inst), func() { detach(inst, a.Kind) })
	}
}
