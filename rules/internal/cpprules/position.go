package cpprules

import (
	"regexp"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
)

// firstNonPHI returns the first of what is put at a position that is not known to be a PHI.
func firstNonPHI(at flow.Position) flow.Use {
	for _, inserted := range at.Inserted() {
		if !isPHI(inserted) {
			return inserted
		}
	}
	return flow.Use{Value: flow.Nothing}
}

// isPHI also goes by a variable's name, as it may be made by a function of another file.
func isPHI(inserted flow.Use) bool {
	chance, name := chanceOfPHI(inserted), inserted.Node.Name()
	return chance == flow.Surely || chance != flow.Never && (strings.Contains(strings.ToLower(name), "phi") || strings.HasSuffix(name, "PN"))
}

// chanceOfPHI is open for a position that is only returned.
func chanceOfPHI(inserted flow.Use) flow.Chance {
	if inserted.Node.Is(syntax.Return) {
		return flow.Open
	}
	return inserted.MayBe(api.PHI)
}

func isSurelyNoPHI(inserted flow.Use) bool {
	opcode := inserted.Value.Call().Opcode()
	return chanceOfPHI(inserted) == flow.Never && (opcode == nil || opcode.Is(syntax.Qualified))
}

func isMachineCode(at flow.Position) bool {
	isMachine := func(n *syntax.Node) bool {
		return n.Type().IsA("MachineInstr", "MachineBasicBlock", "MachineIRBuilder")
	}
	return at.Site.IsCall("BuildMI", "setInsertPt", "setInstr", "setInstrAndDebugLoc") || at.Site.Has(isMachine) || isMachine(at.Builder)
}

// isInSSAForm tells whether machine code still has PHIs, which register allocation removes.
func (p *pass) isInSSAForm(at flow.Position) bool {
	if strings.Contains(p.Path, "FrameLowering") {
		return false // Its virtual registers are scavenged.
	}
	return at.Builder != nil || at.Site.Body().Has(func(n *syntax.Node) bool {
		return n.IsCall("createVirtualRegister", "createGenericVirtualRegister", "getVRegDef", "getUniqueVRegDef", "phis") || p.value(n).TestsFor(api.PHI)
	})
}

// firstLegalPoint names the method that gives the first place past a block's PHIs.
func firstLegalPoint(at flow.Position) string {
	switch {
	case isMachineCode(at):
		return "getFirstNonPHI()"
	case at.Anchor.Value.Type().IsA("VPBasicBlock", "VPRecipeBase"):
		return "getFirstNonPhi()"
	}
	return "getFirstInsertionPt()"
}

var (
	// newBlocks return a block that no two paths lead to.
	newBlocks = strings.Fields(`getEntryBlock getEntry Create CreateMachineBasicBlock createVPBasicBlock createBasicBlock SplitBlock
		splitBasicBlock splitBB SplitEdge splitAt SplitBlockAndInsertIfThen SplitBlockAndInsertIfElse front begin`)
	// joins return a block, or a range of blocks, at which paths may join.
	joins = strings.Fields(`getHeader getExitBlock getUniqueExitBlock getSuccessor getNormalDest getUnwindDest getDefaultDest
		getCaseSuccessor getSingleSuccessor getUniqueSuccessor getEntryBasicBlock successors blocks getBlocks getExitBlocks getUniqueExitBlocks`)
	entryName = regexp.MustCompile(`(?i)entry|prolog`)
)

// chanceOfPHIs returns the chance that a block starts with PHIs.
func (p *pass) chanceOfPHIs(block flow.Use) flow.Chance {
	const depth = 3
	return p.chanceOfPHIsWithin(depth, block)
}

func (p *pass) chanceOfPHIsWithin(depth int, use flow.Use) flow.Chance {
	block := use.Value.Object()
	asksForPHIs := func(v *flow.Value) bool {
		subject, _ := v.ClassTest()
		return v.IsCall("phis") && v.Operand.Same(block) || v.TestsFor(api.PHI) && (subject.Object().Operand.Same(block) || v.Operand.Object().Operand.Same(block))
	}
	isAsked := func(v *flow.Value) bool {
		return asksForPHIs(v) || v.IsCall("isEntryBlock", "empty") && v.Operand.Same(block)
	}
	switch owner := (flow.Use{Value: block.Operand, At: block.At}); {
	case !block.Exists(), block.Source == flow.Unknown, block.Is(syntax.Null), use.At.Tests(isAsked):
		return flow.Never
	case block.IsCall("getParent") && owner.MayBe(api.PHI) == flow.Surely,
		block.Node.Body().Has(func(n *syntax.Node) bool { return n.Is(syntax.Call) && asksForPHIs(block.Sibling(n)) }):
		return flow.Possibly
	case block.Is(syntax.New), block.IsCall(newBlocks...), entryName.MatchString(use.Node.Object().Name()),
		block.IsCall("getParent", "getSuccessor") && block.Operand.Object().IsCall(newBlocks...):
		return flow.Never
	case isJoin(block) && !use.At.Tests(func(v *flow.Value) bool {
		return v.IsCall("getSinglePredecessor", "getUniquePredecessor") && v.Operand.Same(block)
	}):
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

func isJoin(block *flow.Value) bool {
	if block.Source != flow.Element {
		return block.IsCall(joins...)
	}
	over := block.Operand
	return over.IsCall(joins...) || over.Source == flow.Output && over.Operand.IsCall(joins...) || over.Type().IsA("Function", "MachineFunction")
}

// reportPosition reports an insertion position. It stays the same finding however the position is spelled.
func (p *pass) reportPosition(at flow.Position, format string, args ...any) remark {
	r := p.reportFlaw(at.Arg, format, args...)
	anchor := at.Anchor.Node.Object()
	r.Subject = anchor.Text()
	if holder := at.Anchor.Value.Var; holder != nil && at.Relation == flow.Before && anchor.Var() != nil && p.value(anchor) == at.Anchor.Value {
		r.Subject = holder.Name.Text()
	}
	return r
}

// anchorName returns what to call the anchor of a position.
func anchorName(at flow.Position) string {
	anchor := at.Anchor.Node.Object()
	if holder := at.Anchor.Value.Var; holder != nil && !anchor.Is(syntax.Identifier) {
		return holder.Name.Text()
	}
	return anchor.Code()
}
