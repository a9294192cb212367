package cpprules

import (
	"cmp"
	"regexp"
	"slices"

	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var droppedDebugLocation = &rule{
	ID:       "dropped-debug-location",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Replacement without a debug location",
		Why: "An instruction made with `Create` or `new` has no location, so if it replaces another, debuggers and " +
			"profiles lose that line. Give it the old one's, or use `ReplaceInstWithInst` or a builder. The same holds " +
			"for a machine instruction, a DAG node, a recipe or an MLIR operation that is given an empty location and " +
			"takes another's place, which goes to the summary, as does an instruction that is put elsewhere.",
		Silent: "Allocas and PHIs; a replacement that gets a location or metadata, is returned, or is handed to another " +
			"function; and one for an argument, a global or a constant.",
		Bad:  "auto *Plain = BinaryOperator::CreateURem(V, V, \"\", Phi->getIterator());\nPhi->replaceAllUsesWith(Plain);",
		Good: "auto *Plain = BinaryOperator::CreateURem(V, V, \"\", Phi->getIterator());\nPlain->setDebugLoc(Phi->getDebugLoc());\nPhi->replaceAllUsesWith(Plain);",
	},
	Run: func(p *pass) {
		reported := map[*flow.Value]bool{}
		for call := range p.calls("replaceAllUsesWith", "replaceInstUsesWith", "ReplaceAllUsesWith", "ReplaceAllUsesOfValueWith", "replaceOp", "CombineTo") {
			old := call.Receiver()
			if len(call.Args()) == 2 {
				old = call.Arg(0)
			}
			for _, leaf := range p.value(call.Arg(-1)).Leaves() {
				made := leaf.Value.Object()
				switch {
				case reported[made], made.Call().Class.IsA("CallBase") && made.Arg(0).Same(p.value(old)): // A copy of a call has its location.
				case slices.ContainsFunc(made.Args, isEmptyLocation):
					p.reportEmptyLocation(made.Node, old)
				case made.Call().CreatesUnbuilt() && made.Type().IsA("Instruction") && !made.Type().IsA("AllocaInst", "PHINode") &&
					old.Type().IsA("Instruction") && !old.Type().IsA("AllocaInst") && !p.mayGetLocation(made, call):
					p.reportFlaw(made.Node, "This replaces %s on line %d but has no debug location, so that source line is lost. Call `setDebugLoc` with the old one's.", old.Code(), p.code.Line(call.Start)).
						inlineIf(p.isPutAt(made, p.value(old)) && !old.Type().IsA("PHINode"))
				}
				reported[made] = true
			}
		}
		for _, at := range p.code.Positions() {
			p.checkReplacedInPlace(at)
		}
		for build := range p.calls("BuildMI") {
			if isEmptyLocation(p.value(build.Arg(2))) && p.isErasedAfter(p.value(build.Arg(1)), build) {
				p.reportEmptyLocation(build, build.Arg(1).Object())
			}
		}
	},
}

// checkReplacedInPlace reports an instruction without uses, such as a branch or a store, that takes the place of one which is erased.
func (p *pass) checkReplacedInPlace(at flow.Position) {
	made := p.value(at.Site)
	isTerminator := made.Type().IsA("BranchInst", "SwitchInst", "ReturnInst")
	hasNoUses := isTerminator || made.Type().IsA("StoreInst") || made.Type().IsA("CallInst") && at.Site.Parent.Is(syntax.Statement)
	if at.Relation != flow.Before || !made.Call().CreatesUnbuilt() || !hasNoUses || p.mayGetLocation(made, nil) {
		return
	}
	const message = "This takes the place of %s but has no debug location, so that source line is lost. Call `setDebugLoc` with the old one's."
	if p.isErasedAfter(at.Anchor.Value, at.Site) {
		p.reportFlaw(at.Site, message, anchorName(at)).inlineIf(isTerminator && !at.Anchor.Value.Object().Call().Creates() && at.Anchor.Value.Type().IsA("BranchInst", "SwitchInst"))
	} else if old := p.value(p.call(at.Site.Statement().Previous().Child(0)).Erases()); isTerminator && old.IsCall("getTerminator") && old.Operand.Same(at.Anchor.Value) && !isNewBlock(old.Operand) {
		p.reportFlaw(at.Site, message, old.Node.Code()).InSummary()
	}
}

func (p *pass) isErasedAfter(old *flow.Value, n *syntax.Node) bool {
	return n.Body().Has(func(later *syntax.Node) bool { return later.Start > n.End && p.value(p.call(later).Erases()).Same(old) })
}

func (p *pass) reportEmptyLocation(made, old *syntax.Node) {
	p.reportFlaw(made, "This takes the place of %s but is given an empty location, so that source line is lost. Pass the old one's.", old.Code()).InSummary()
}

// isPutAt tells whether a new instruction goes right before an old one. One that is hoisted is meant to lose its line.
func (p *pass) isPutAt(made, old *flow.Value) bool {
	return slices.ContainsFunc(p.code.Positions(), func(at flow.Position) bool {
		return at.Anchor.Value.Same(old) && slices.ContainsFunc(at.Inserted(), func(u flow.Use) bool { return u.Value.Object() == made })
	})
}

func isEmptyLocation(v *flow.Value) bool {
	isDefault := v.IsCall("DebugLoc", "SDLoc", "MIMetadata") && len(v.Args) == 0 || v.Source == flow.Unknown && v.Type().Is("DebugLoc", "SDLoc")
	return isDefault || v.IsCall("getUnknownLoc") || v.IsCall("get") && v.Node.Qualifier() == "UnknownLoc"
}

var locationSetter = regexp.MustCompile(`^(setDebugLoc|applyMergedLocation|dropLocation|copyMetadata|updateLocationAfterHoist)$`)

// mayGetLocation tells whether a new instruction is given a location, or leaves the function's sight.
func (p *pass) mayGetLocation(made *flow.Value, replacement *syntax.Node) bool {
	return made.Node.Body().Has(func(n *syntax.Node) bool {
		if n != made.Node && !n.Is(syntax.Identifier) || !slices.ContainsFunc(p.value(n).Leaves(), func(leaf flow.Use) bool { return leaf.Value.Object() == made }) {
			return false
		}
		for n.PassedTo().IsCast() || n.Parent.Is(syntax.Pointer) {
			n = cmp.Or(n.PassedTo(), n.Parent)
		}
		passedTo := p.call(n.PassedTo())
		isHandedOn := passedTo.Node != nil && passedTo.Node != replacement && !passedTo.Creates() && !passedTo.Grows() && !passedTo.Class.IsA("Value") && !n.IsDebugOnly()
		return isHandedOn || n.Parent.Is(syntax.Return) || locationSetter.MatchString(n.MethodCall().Name())
	})
}
