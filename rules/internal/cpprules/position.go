package cpprules

import (
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
)

// firstNonPHI returns the first of what is put at a position that is not known to be a PHI.
func firstNonPHI(all []flow.Use) flow.Use {
	for _, inserted := range all {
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
