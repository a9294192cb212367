package cpprules

import (
	"cmp"
	"slices"
	"strings"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var eraseWhileIterating = &rule{
	ID:       "erase-while-iterating",
	Group:    engine.Correctness,
	Severity: finding.Error,
	Doc: engine.Doc{
		Title: "Loop that erases what it iterates over",
		Why: "A range-for, or a `for` that ends in `++It`, steps from the current element, so erasing that element, or " +
			"pointing the current use elsewhere, makes it read freed memory or skip the rest. `make_early_inc_range` " +
			"steps first, which is enough when only the current element dies. A container needs `erase_if` or `remove_if`.",
		Silent: "Loops over `make_early_inc_range`, a copy, a worklist or `operands()`; an erase that is followed by " +
			"`break` or `return`; and `DenseMap` and `DenseSet` up to LLVM 22, whose `erase` moves no entry.",
		Bad:  "for (Instruction &I : instructions(F))\n  if (isInstructionTriviallyDead(&I))\n    I.eraseFromParent();",
		Good: "for (Instruction &I : make_early_inc_range(instructions(F)))\n  if (isInstructionTriviallyDead(&I))\n    I.eraseFromParent();",
	},
	Run: func(p *pass) {
		for walk := range p.code.Walks() {
			over, loop := walk.Over, walk.Loop
			call := loop.Field("body").Find(func(n *cpp.Node) bool {
				return n.Is(cpp.Call, cpp.Assignment) && (unlinksCurrent(n, walk) || p.erasesFromContainer(n, walk)) &&
					n.IsEvaluatedWith(loop) && n.ContinuesLoop(loop)
			})
			switch {
			case call == nil, !p.seesEndOf(loop):
			case !unlinksCurrent(call, walk):
				p.report(call, "This erases from %s inside a loop over it, which invalidates the loop's iterator. Use `erase_if` or `remove_if`, or erase after the loop.", over.Code())
			case erasesOthers(walk):
				p.report(call, "This unlinks the current element of %s, from which the loop then steps. Collect the elements first, and change them after the loop.", over.Code())
			case walk.Iterator != nil:
				p.report(call, "This unlinks the element at %s, from which the loop then steps. Advance the iterator first, or iterate over `make_early_inc_range`.", walk.Iterator.Name.Text())
			default:
				remark := p.reportEither(over, call, "%s on line %d unlinks the current element of %s, from which the loop then steps. Iterate over `make_early_inc_range`, which steps first.",
					cmp.Or(call.Name(), call.Code()), p.code.Line(call.Start), over.Code())
				if p.isChanged(over.Span) {
					remark.replace(over.Span, "make_early_inc_range("+over.Text()+")")
				}
			}
		}
	},
}

// linkedRanges return a range of an intrusive list, or of a list of uses.
var linkedRanges = strings.Fields(`users uses instructions phis functions globals aliases ifuncs instrs terminators
	getInstList getBasicBlockList getFunctionList getGlobalList getOps getOperations without_terminator getUsers getUses
	use_instructions use_nodbg_instructions use_operands use_nodbg_operands reg_operands`)

// walkedRange returns a range without the adaptors that step as it does.
func walkedRange(walk cpp.Walk) *cpp.Node {
	over := walk.Over
	for over.IsCall("reverse", "drop_begin") {
		over = over.Arg(0)
	}
	return over
}

// unlinksCurrent tells whether n takes the loop's current element out of a linked list.
func unlinksCurrent(n *cpp.Node, walk cpp.Walk) bool {
	if walk.Iterator != nil {
		return erasesAtIterator(n, walk)
	}
	over := walkedRange(walk)
	isCurrent := func(n *cpp.Node) bool {
		origin := n.Origin()
		if over.IsCall("uses", "getUses") && origin.IsCall("getUser", "getOwner") {
			origin = origin.Receiver().Origin()
		}
		return origin.Var().Range() == walk.Over
	}
	switch {
	case n.IsOp(cpp.Assignment, "="):
		return over.IsCall("uses") && n.Field("left").Var().Range() == walk.Over && n.Field("left").Type().Reference
	case n.IsCall("set"):
		return over.IsCall("uses", "getUses") && isCurrent(n.Receiver())
	case n.IsCall("setOperand"):
		index := n.Arg(0).Value()
		return over.IsCall("uses") && isCurrent(n.Receiver()) && index.IsCall("getOperandNo") && isCurrent(index.Receiver())
	case n.IsCall("setReg"):
		return over.IsCall("use_operands", "use_nodbg_operands", "reg_operands") && isCurrent(n.Receiver())
	case n.IsCall("replaceUsesOfWith"):
		return over.IsCall("users", "uses") && isCurrent(n.Receiver()) && n.Arg(0).Aliases(over.Receiver())
	case n.Erases() == nil || n.IsRewriterErase():
		return false
	case over.IsCall(linkedRanges...), over.Type().Is("BasicBlock", "MachineBasicBlock", "VPBasicBlock", "Function", "MachineFunction", "Module", "Block"):
		return isCurrent(n.Erases())
	}
	// Only an intrusive list holds instructions themselves, and not pointers to them.
	mayBeBlock := !over.Type().Known() && (over.IsOp(cpp.Pointer, "*") || over.Var().Is(cpp.LoopVariable))
	return mayBeBlock && n.IsCall("eraseFromParent") && erases(n, func(erased cpp.Pointee) bool {
		return erased.Depth == 0 && erased.Name.Var().Range() == walk.Over && erased.Name.Type().Reference
	})
}

func erases(call *cpp.Node, matches func(cpp.Pointee) bool) bool {
	return slices.ContainsFunc(slices.Collect(call.Erased().Names()), matches)
}

// erasesAtIterator tells *It, which is a list's node, from **It, which a vector only points to.
func erasesAtIterator(call *cpp.Node, walk cpp.Walk) bool {
	return !call.IsRewriterErase() && erases(call, func(erased cpp.Pointee) bool {
		return erased.Name.Var() == walk.Iterator &&
			(erased.Depth == 1 && !call.IsCall("erase") && !walk.Over.Type().IsSequence() || erased.Depth == 2 && walk.Begin.IsCall("user_begin"))
	})
}

func (p *pass) erasesFromContainer(call *cpp.Node, walk cpp.Walk) bool {
	if !call.IsCall("erase") || !call.Receiver().Object().Same(walk.Over.Object()) {
		return false
	}
	switch t := walk.Over.Type(); {
	case t.IsSequence(), t.Is("SetVector", "SmallSetVector", "MapVector", "SmallMapVector", "SmallPtrSet", "SmallPtrSetImpl"):
		return true
	case t.Is("DenseMap", "DenseSet", "SmallDenseMap", "SmallDenseSet"):
		return p.matters(walk.Loop.Span) && p.denseMapMovesOnErase()
	case t.Is("map", "set", "list", "unordered_map", "unordered_set"):
		// These keep the iterators to all other elements.
		key := call.Arg(0)
		if key.Is(cpp.Member) && key.Name() == "first" {
			key = key.Operand()
		}
		v := key.Object().Var()
		return v != nil && (v == walk.Iterator || v.Range() == walk.Over)
	}
	return false
}

// denseMapMovesOnErase goes by remove_if, which came with that change after LLVM 22.
func (p *pass) denseMapMovesOnErase() bool {
	const lastWithTombstones = 22
	if header := p.header("ADT/DenseMap.h"); header.Defines("DenseMapBase") {
		return len(header.Overloads("DenseMapBase", "remove_if")) > 0
	}
	return p.Config.LLVMVersion > lastWithTombstones
}

// erasesOthers tells whether the loop may also free the element that comes next.
func erasesOthers(walk cpp.Walk) bool {
	return walk.Loop.Has(func(call *cpp.Node) bool {
		return call.Is(cpp.Call) && (strings.HasPrefix(call.Name(), "RecursivelyDelete") || call.Erases() != nil && !unlinksCurrent(call, walk))
	})
}
