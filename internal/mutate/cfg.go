package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// blockAfter adds an empty block that follows another in the text.
func blockAfter(previous *ir.Block, name string) *ir.Block {
	f := previous.Func
	block := f.AddBlock(name)
	f.Blocks = slices.Insert(f.Blocks[:len(f.Blocks)-1], slices.Index(f.Blocks, previous)+1, block)
	return block
}

// split moves all from the builder's point on into a new block. It leaves head without a terminator.
func (b builder) split() (head, tail *ir.Block) {
	head, tail = b.block, blockAfter(b.block, "rest")
	n := b.next.Index()
	head.Instrs, tail.Instrs = head.Instrs[:n:n], head.Instrs[n:]
	for _, inst := range tail.Instrs {
		inst.Block = tail
	}
	renameEdges(head, tail)
	return head, tail
}

// renameEdges tells the successors of a block that it has taken over the terminator of another.
func renameEdges(old, block *ir.Block) {
	for _, next := range block.Successors() {
		for _, phi := range next.Phis() {
			for n, from := range phi.Incoming {
				if from == old {
					phi.Incoming[n] = block
				}
			}
		}
	}
}

// fork branches at the builder's point to two new blocks, which join again.
func (b builder) fork(condition ir.Value) (yes, no, join *ir.Block) {
	head, join := b.split()
	no, yes = blockAfter(head, "else"), blockAfter(head, "then")
	atEnd(head).branch(condition, yes, no)
	atEnd(yes).jump(join)
	atEnd(no).jump(join)
	return yes, no, join
}

// when branches at the builder's point to a new block, or past it.
func (b builder) when(condition ir.Value) (then, join *ir.Block) {
	head, join := b.split()
	then = blockAfter(head, "then")
	atEnd(head).branch(condition, then, join)
	atEnd(then).jump(join)
	return then, join
}

// merge starts join with a phi of two values, each from its block.
func merge(join *ir.Block, x ir.Value, fromX *ir.Block, y ir.Value, fromY *ir.Block) *ir.Instruction {
	phi := addPhi(join, x.Type())
	phi.AddIncoming(x, fromX)
	phi.AddIncoming(y, fromY)
	return phi
}

// leave ends a block by returning zero.
func (b builder) leave() {
	if result := b.function().Sig.Result; result.IsVoid() {
		b.op(ir.OpRet, ir.Void)
	} else {
		b.op(ir.OpRet, ir.Void, ir.Zero(result))
	}
}

// setTerminator replaces the operands of a br or switch, and mends the phis and blocks that this affects.
func setTerminator(inst *ir.Instruction, op ir.Opcode, operands ...ir.Value) {
	inst.Op, inst.Operands = op, operands
	inst.Metadata = slices.DeleteFunc(inst.Metadata, func(a ir.Attachment) bool { return a.Kind != "llvm.loop" || op != ir.OpBr })
	mendEdges(inst.Block.Func)
}

// mendEdges drops unreachable blocks, and gives each phi one value for each edge: zero on a new one.
func mendEdges(f *ir.Function) {
	reachable := f.ReversePostOrder()
	f.Blocks = slices.DeleteFunc(f.Blocks, func(b *ir.Block) bool { return !slices.Contains(reachable, b) })
	preds := f.Predecessors()
	for _, block := range f.Blocks {
		for _, phi := range block.Phis() {
			values := make([]ir.Value, len(preds[block]))
			for n, from := range preds[block] {
				if values[n] = phi.IncomingFrom(from); values[n] == nil {
					values[n] = ir.Zero(phi.Typ)
				}
			}
			phi.Operands, phi.Incoming = values, slices.Clone(preds[block])
		}
	}
}

// moveTo takes an instruction from its place to a builder's.
func moveTo(b builder, inst *ir.Instruction) {
	inst.Block.Instrs = slices.Delete(inst.Block.Instrs, inst.Index(), inst.Index()+1)
	inst.Block = b.block
	b.block.Instrs = slices.Insert(b.block.Instrs, b.next.Index(), inst)
}

// replaceWith erases an instruction in favour of a value.
func replaceWith(inst *ir.Instruction, v ir.Value) {
	inst.Block.Func.ReplaceUses(inst, v)
	inst.Erase()
}
