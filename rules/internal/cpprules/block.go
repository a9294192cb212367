package cpprules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
)

var (
	// splitters start a new block at an instruction.
	splitters = strings.Fields("SplitBlock splitBasicBlock SplitBlockAndInsertIfThen SplitBlockAndInsertIfElse SplitBlockAndInsertIfThenElse")
	// newBlocks return a block that no two paths lead to.
	newBlocks = append(strings.Fields(`getEntryBlock getEntry Create CreateMachineBasicBlock createVPBasicBlock createBasicBlock
		splitBB SplitEdge splitAt front begin`), splitters...)
	// joins return a block, or a range of blocks, at which paths may join.
	joins = strings.Fields(`getHeader getExitBlock getUniqueExitBlock getSuccessor getNormalDest getUnwindDest getDefaultDest
		getCaseSuccessor getSingleSuccessor getUniqueSuccessor getEntryBasicBlock getIncomingBlock findNearestCommonDominator
		successors predecessors blocks getBlocks getExitBlocks getUniqueExitBlocks depth_first post_order`)
	entryName = regexp.MustCompile(`(?i)entry|prolog`)
)

// chanceOfPHIs returns the chance that a block starts with PHIs.
func (p *pass) chanceOfPHIs(block flow.Use) flow.Chance {
	const depth = 3
	return p.chanceOfPHIsWithin(depth, block)
}

func (p *pass) chanceOfPHIsWithin(depth int, use flow.Use) flow.Chance {
	block := use.Value.Object()
	isAsked := func(v *flow.Value) bool {
		return asksForPHIs(v, block) || v.IsCall("isEntryBlock", "empty") && v.Operand.Same(block)
	}
	asksForPredecessor := func(v *flow.Value) bool {
		return v.IsCall("getSinglePredecessor", "getUniquePredecessor") && v.Operand.Same(block)
	}
	switch {
	case !block.Exists(), block.Source == flow.Unknown, block.Is(syntax.Null), use.At.Tests(isAsked):
		return flow.Never
	case p.showsPHIs(block, use.At):
		return flow.Possibly
	case isNewBlock(block), entryName.MatchString(use.Node.Object().Name()):
		return flow.Never
	case isJoin(block) && !use.At.Tests(asksForPredecessor):
		return flow.Possibly
	}
	origins := block.Origins()
	if len(origins) == 0 || depth == 0 {
		return flow.Open
	}
	chance := flow.Never
	for _, origin := range origins {
		chance = max(chance, p.chanceOfPHIsWithin(depth-1, origin))
	}
	return chance
}

func asksForPHIs(v, block *flow.Value) bool {
	subject, _ := v.ClassTest()
	return v.IsCall("phis") && v.Operand.Same(block) || v.TestsFor(api.PHI) && (subject.Object().Operand.Same(block) || v.Operand.Object().Operand.Same(block))
}

// showsPHIs tells whether the function has a block from a PHI, looks at its PHIs, or has put one there before a point.
func (p *pass) showsPHIs(block *flow.Value, at flow.Point) bool {
	if block.IsCall("getParent") && (flow.Use{Value: block.Operand, At: block.At}).MayBe(api.PHI) == flow.Surely {
		return true
	}
	return block.Node.Body().Has(func(n *syntax.Node) bool { return n.Is(syntax.Call) && asksForPHIs(block.Sibling(n), block) }) ||
		slices.ContainsFunc(p.code.Positions(), func(earlier flow.Position) bool {
			return earlier.Anchor.Value.Same(block) && slices.ContainsFunc(earlier.Inserted(), func(u flow.Use) bool {
				return u.At.Precedes(at) && chanceOfPHI(u) == flow.Surely
			})
		})
}

// isNewBlock tells whether a block is a function's first, or one that was just made or split off.
func isNewBlock(block *flow.Value) bool {
	if !block.IsCall("getParent", "getSuccessor") {
		return block.Is(syntax.New) || block.IsCall(newBlocks...)
	}
	instruction := block.Operand
	return instruction.Object().IsCall(newBlocks...) || block.Node.Body().Has(func(n *syntax.Node) bool {
		return n.IsCall(splitters...) && n.End < block.Node.Start && slices.ContainsFunc(block.Sibling(n).Args, instruction.Same)
	})
}

// isJoin tells whether the input decides how many paths lead to a block.
func isJoin(block *flow.Value) bool {
	isFunction := func(v *flow.Value) bool { return v.Type().IsA("Function", "MachineFunction") }
	switch over := block.Operand.Unadapted(); {
	case block.Source == flow.Element:
		return over.IsCall(joins...) || over.Source == flow.Output && over.Operand.IsCall(joins...) || isFunction(over) || over.Type().Is("ReversePostOrderTraversal")
	case block.IsCall("getParent"):
		return block.Operand.Object().IsArbitrary()
	}
	return block.IsCall(joins...) || block.Start().IsCall("begin") && isFunction(block.Start().Operand)
}
