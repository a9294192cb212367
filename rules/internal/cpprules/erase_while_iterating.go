package cpprules

import (
	"cmp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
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
			"steps first, which is enough when only the current element dies. A container needs `erase_if` or `remove_if`. " +
			"A loop that hands the element to a function of this file which may erase it goes to the summary.",
		Silent: "Loops over `make_early_inc_range`, a copy, a worklist or `operands()`; an erase that is followed by " +
			"`break` or `return`; and `DenseMap` and `DenseSet` up to LLVM 22, whose `erase` moves no entry.",
		Bad:  "for (Instruction &I : instructions(F))\n  if (isInstructionTriviallyDead(&I))\n    I.eraseFromParent();",
		Good: "for (Instruction &I : make_early_inc_range(instructions(F)))\n  if (isInstructionTriviallyDead(&I))\n    I.eraseFromParent();",
	},
	Run: func(p *pass) {
		for walk := range p.code.Walks() {
			over, loop := walk.Over, walk.Loop
			call := loop.Field("body").Find(func(n *syntax.Node) bool {
				return n.Is(syntax.Call, syntax.Assignment) && (p.unlinksCurrent(n, walk) || p.erasesFromContainer(n, walk)) && p.stepsAfter(n, loop)
			})
			switch {
			case !p.seesEndOf(loop):
			case call == nil:
				p.checkHelpersOf(walk)
			case !p.unlinksCurrent(call, walk):
				p.reportFlaw(call, "This erases from %s inside a loop over it, which invalidates the loop's iterator. Use `erase_if` or `remove_if`, or erase after the loop.", over.Code())
			case p.erasesOthers(walk):
				p.reportFlaw(call, "This unlinks the current element of %s, from which the loop then steps. Collect the elements first, and change them after the loop.", over.Code())
			case walk.Iterator != nil:
				p.reportFlaw(call, "This unlinks the element at %s, from which the loop then steps. Advance the iterator first, or iterate over `make_early_inc_range`.", walk.Iterator.Name.Text())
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

// stepsAfter tells whether a loop can go on to its next element after a call in it.
func (p *pass) stepsAfter(call, loop *syntax.Node) bool {
	if announced := call.Enclosing(syntax.Lambda).PassedTo(); announced.IsCall("modifyOpInPlace") && announced.Within(loop) {
		call = announced // It runs the lambda at once.
	}
	// A function that may erase says if it did, and the loop may stop for that.
	branch := call.Statement()
	stopsIfDone := branch.Is(syntax.If) && call.Within(branch.Field("condition")) && branch.Field("consequence").Jump().Is(syntax.Return, syntax.Break, syntax.Goto)
	return call.IsEvaluatedWith(loop) && !stopsIfDone && p.at(call).ContinuesLoop(loop)
}

// checkHelpersOf reports a loop that hands its element to a function of this file which may unlink it.
func (p *pass) checkHelpersOf(walk syntax.Walk) {
	if walk.Iterator != nil || !p.code.IsLinkedRange(walkedRange(walk)) {
		return
	}
	element := p.value(walk.Loop.Field("declarator").NameNode())
	for call := range walk.Loop.Field("body").All(syntax.Call) {
		const depth = 3
		if mayUnlink(p.code, call, element, depth) && p.stepsAfter(call, walk.Loop) {
			p.reportEither(walk.Over, call, "%s on line %d may unlink the current element of %s, from which the loop then steps. Iterate over `make_early_inc_range`, which steps first.",
				call.Name(), p.code.Line(call.Start), walk.Over.Code()).InSummary()
			return
		}
	}
}

// mayUnlink tells whether a call can take an object out of its list, itself or through the file's functions.
func mayUnlink(code *flow.File, call *syntax.Node, object *flow.Value, depth int) bool {
	if unlinked := code.Call(call).MayUnlink(); unlinked != nil {
		return code.Value(unlinked).Object() == object && !code.Call(call).IsRewriterErase()
	}
	position := slices.IndexFunc(call.Args(), func(arg *syntax.Node) bool { return code.Value(arg).Object() == object })
	if position < 0 || depth == 0 {
		return false
	}
	return slices.ContainsFunc(code.Callees(call), func(helper *flow.Helper) bool {
		parameter := helper.Parameter(position)
		return parameter.Exists() && helper.Node.Has(func(n *syntax.Node) bool { return n.Is(syntax.Call) && mayUnlink(helper.File, n, parameter, depth-1) })
	})
}

// walkedRange returns a range without the adaptors that step as it does.
func walkedRange(walk syntax.Walk) *syntax.Node {
	over := walk.Over
	for over.IsCall("reverse", "drop_begin") {
		over = over.Arg(0)
	}
	return over
}

// unlinksCurrent tells whether n takes the loop's current element out of a linked list.
func (p *pass) unlinksCurrent(n *syntax.Node, walk syntax.Walk) bool {
	call := p.call(n)
	if walk.Iterator != nil {
		return call.Erases() != nil && !call.IsRewriterErase() && p.erasesAtIterator(n, walk)
	}
	over := walkedRange(walk)
	isCurrent := func(n *syntax.Node) bool {
		v := p.value(n).Object()
		if over.IsCall("uses", "getUses", "use_operands", "use_nodbg_operands") && v.IsCall("getUser", "getOwner", "getParent") {
			v = v.Operand.Object()
		}
		return v.Source == flow.Element && v.Node.Var().Range() == walk.Over
	}
	switch {
	case n.IsOp(syntax.Assignment, "="):
		return over.IsCall("uses") && n.Field("left").Var().Range() == walk.Over && n.Field("left").Type().Reference
	case n.IsCall("set"):
		return over.IsCall("uses", "getUses") && isCurrent(n.Receiver())
	case n.IsCall("setOperand"):
		index := p.value(n.Arg(0))
		return over.IsCall("uses") && isCurrent(n.Receiver()) && index.IsCall("getOperandNo") && isCurrent(index.Node.Receiver())
	case n.IsCall("setReg"):
		return over.IsCall("use_operands", "use_nodbg_operands", "reg_operands") && isCurrent(n.Receiver())
	case n.IsCall("replaceUsesOfWith"):
		return over.IsCall("users", "uses") && isCurrent(n.Receiver()) && p.value(n.Arg(0)).Same(p.value(over.Receiver()))
	case n.IsCall("moveBefore", "moveAfter", "removeFromParent") && !over.IsCall("users", "uses", "getUsers", "getUses") && !strings.HasPrefix(over.Name(), "use_"):
		return p.code.IsLinkedRange(over) && isCurrent(n.Receiver())
	case call.Erases() == nil || call.IsRewriterErase() && !call.Class.Is("PatternRewriter", "RewriterBase", "IRRewriter"):
		return false
	case p.code.IsLinkedRange(over), p.value(over).IsCall("users", "uses", "instructions", "phis"):
		return isCurrent(call.Erases())
	}
	// Only an intrusive list holds instructions themselves, and not pointers to them.
	element := p.value(walk.Loop.Field("declarator").NameNode())
	depth, isName := p.value(call.Erases()).Names(depthOf(call.Erases(), n)).Depth(element)
	mayBeBlock := !over.Type().Known() && (over.IsOp(syntax.Pointer, "*") || over.Var().Is(syntax.LoopVariable))
	return mayBeBlock && n.IsCall("eraseFromParent") && isName && depth == 0 && element.Type().Reference
}

// erasesAtIterator tells *It, which is a list's node, from **It, which a vector only points to.
func (p *pass) erasesAtIterator(call *syntax.Node, walk syntax.Walk) bool {
	erased := p.call(call).Erases()
	v, depth := p.value(erased), depthOf(erased, call)
	if v.Object().Var != walk.Iterator {
		return false
	}
	depth += v.Dereferences()
	return depth == 1 && !call.IsCall("erase") && !api.ContainerOf(walk.Over.Type()).IsSequence || depth == 2 && walk.Begin.IsCall("user_begin")
}

func (p *pass) erasesFromContainer(call *syntax.Node, walk syntax.Walk) bool {
	if !call.IsCall("erase") || !call.Receiver().Object().Same(walk.Over.Object()) {
		return false
	}
	switch t := walk.Over.Type(); {
	case t.Is("SmallVector", "SmallVectorImpl", "vector", "SetVector", "SmallSetVector", "MapVector", "SmallMapVector", "SmallPtrSet", "SmallPtrSetImpl"):
		return true
	case t.Is("DenseMap", "DenseSet", "SmallDenseMap", "SmallDenseSet"):
		return p.matters(walk.Loop.Span) && p.denseMapMovesOnErase()
	case t.Is("map", "set", "list", "unordered_map", "unordered_set"):
		// These keep the iterators to all other elements.
		key := call.Arg(0)
		if key.Is(syntax.Member) && key.Name() == "first" {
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
	if header := p.header("llvm/ADT/DenseMap.h"); header.Declares("", "DenseMapBase") {
		return header.Declares("DenseMapBase", "remove_if")
	}
	return p.Config.LLVMVersion > lastWithTombstones
}

// erasesOthers tells whether the loop may also free the element that comes next.
func (p *pass) erasesOthers(walk syntax.Walk) bool {
	return walk.Loop.Has(func(call *syntax.Node) bool {
		return call.Is(syntax.Call) && (strings.HasPrefix(call.Name(), "RecursivelyDelete") || p.call(call).Erases() != nil && !p.unlinksCurrent(call, walk))
	})
}
