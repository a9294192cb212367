package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var useAfterErase = &rule{
	ID:       "use-after-erase",
	Group:    engine.Correctness,
	Severity: finding.Error,
	Doc: engine.Doc{
		Title: "Use of an instruction after it is erased",
		Why: "Erasing frees the instruction. A later read usually still sees the old bytes, so tests pass until a " +
			"sanitizer runs them; a read inside `LLVM_DEBUG` fails only under `-debug`. Read what is needed first, " +
			"or erase last. The instruction's name, location and operands go with it, so a `StringRef` or a reference " +
			"to one counts too. MLIR's `eraseOp` and `replaceOp` go to the summary, as a conversion may defer them.",
		Silent: "A name that is assigned again, an erase and a use in different branches or under different " +
			"conditions, `removeFromParent`, value handles, conversion patterns, and a pointer that is only compared or used as a key.",
		Bad:  "I->eraseFromParent();\nNew->setDebugLoc(I->getDebugLoc());",
		Good: "New->setDebugLoc(I->getDebugLoc());\nI->eraseFromParent();",
	},
	Run: func(p *pass) {
		for call := range p.nodes(cpp.Call) {
			if !call.Parent.Is(cpp.Statement) || call.IsRewriterErase() && call.Receiver().Type().Is("ConversionPatternRewriter") {
				continue
			}
			use, what := readAfterErase(call)
			if use == nil || p.code.HasDirective(cpp.Span{Start: call.End, End: use.Start}) {
				continue
			}
			remark := p.reportEither(use, call, "%s %s freed by %s on line %d, and read on line %d. Read what is needed first, or erase last.",
				use.Text(), what, call.Name(), p.code.Line(call.Start), p.code.Line(use.Start))
			if call.IsRewriterErase() {
				remark.InSummary()
			}
		}
	},
}

// readAfterErase returns a read of what a call frees, and how the name that is read relates to that.
func readAfterErase(call *cpp.Node) (*cpp.Node, finding.Text) {
	erased := call.Erased()
	for alias := range erased.Names() {
		v := alias.Name.Var()
		// A name that has moved on since the copy was made means another object, and a value handle lets go of a dead one.
		t := alias.Name.Type()
		mayDiffer := alias != erased && (v == nil || v.IsReassigned() || !t.Known() && !t.Pointer && alias.Depth == 1) || strings.HasSuffix(t.Name, "VH")
		if v.Is(cpp.DataMember, cpp.Global) || mayDiffer || alias.Depth < 0 || alias.Depth > 1 {
			break
		}
		reads := func(use *cpp.Node) bool { return readsObject(use, alias.Depth) }
		if use := readAfter(call.Parent, alias.Name, reads); use != nil {
			return use, "is"
		}
		for _, view := range viewsInto(alias.Name, call) {
			if use := readAfter(call.Parent, view, isRead); use != nil {
				return use, finding.Textf("points into %s, which is", alias.Name.Text())
			}
		}
	}
	return nil, ""
}

// viewsInto returns the locals that refer to an object's name, location or operands when it is erased.
func viewsInto(name, erase *cpp.Node) []*cpp.Node {
	v := name.Var()
	if v == nil || v.IsReassigned() || !erase.IsCall("eraseFromParent") {
		return nil
	}
	var views []*cpp.Node
	for _, use := range v.Uses {
		call := use.MethodCall()
		view := call.Initializes()
		if view.Value() == nil || use.Start > erase.Start {
			continue
		}
		// A machine block has the name of its IR block, which outlives it.
		isIR := v.Type().IsInstruction() || v.Type().Is("Function", "GlobalVariable", "GlobalAlias", "GlobalValue", "BasicBlock")
		if call.IsCall("getName") && isIR && view.Spelled.Is("StringRef", "auto") && !keepsName(v, erase) ||
			call.IsCall("getDebugLoc", "getOperandUse") && view.Spelled.Reference ||
			call.IsCall("getOperand") && view.Spelled.Reference && (view.Spelled.Is("MachineOperand") || v.Type().Is("MachineInstr")) {
			views = append(views, view.Name)
		}
	}
	return views
}

// keepsName tells whether another value takes over the name, and its storage, before the erase.
func keepsName(v *cpp.Var, erase *cpp.Node) bool {
	return slices.ContainsFunc(v.Uses, func(use *cpp.Node) bool { return use.Start < erase.Start && use.PassedTo().IsCall("takeName") })
}

// readAfter returns the first use of a name that reads it, where that surely runs after the statement.
// Past the statement's own block, any condition may depend on a flag that was set with it.
func readAfter(statement, name *cpp.Node, reads func(use *cpp.Node) bool) *cpp.Node {
	for later := range statement.Following(statement.Loop()) {
		isSibling := later.Parent == statement.Parent
		var assignment *cpp.Node
		for use := range later.All(cpp.Identifier) {
			switch {
			case !use.Same(name):
			case assignment != nil && !use.Within(assignment):
				return nil
			case reads(use) && use.IsEvaluatedWith(later) && (isSibling || !isConditionalIn(use, later)):
				return use
			case use.IsWritten():
				assignment = use.Parent
			}
		}
		if assignment != nil || !isSibling && later.Has((*cpp.Node).IsJump) || mayAssign(later, name) {
			return nil
		}
	}
	return nil
}

func isConditionalIn(n, statement *cpp.Node) bool {
	return n.Loop().Within(statement) || slices.ContainsFunc(n.Facts(), func(fact cpp.Fact) bool { return fact.Cond.Within(statement) })
}

// keyedMethods take a pointer only as a key.
var keyedMethods = strings.Fields("erase remove count contains find lookup insert push_back")

// mayAssign tells whether a statement calls code that can change the name: a
// local lambda, a function that may take it by reference, or for a member any method.
func mayAssign(statement, name *cpp.Node) bool {
	return statement.Has(func(call *cpp.Node) bool {
		if !call.Is(cpp.Call) || call.IsCall(keyedMethods...) || call.IsAssert() || call.IsDebugOnly() {
			return false
		}
		lambda := call.Field("function").Var().Value()
		return name.Var() == nil && call.Receiver() == nil || lambda.Has(func(n *cpp.Node) bool { return n.Same(name) && n.IsWritten() }) ||
			!name.Type().Reference && slices.ContainsFunc(call.Args(), name.Same)
	})
}

func isRead(use *cpp.Node) bool { return !use.IsWritten() && !use.Parent.IsOp(cpp.Pointer, "&") }

// readers read the instruction that they are given.
var readers = strings.Fields("takeName copyMetadata copyIRFlags copyFastMathFlags copyAttributesFrom SetInsertPoint insertBefore insertAfter moveBefore moveAfter")

// readsObject tells whether a use reads the object that lies that many dereferences from the name.
func readsObject(use *cpp.Node, depth int) bool {
	if call := use.PassedTo(); call.IsIsa() || call.IsDynCast() || call.IsCall(readers...) || depth == 0 && call.IsCall("BuildMI") {
		return true
	}
	if depth == 0 {
		return use.Parent.IsOp(cpp.Member, ".") || use.Parent.IsOp(cpp.Binary, "<<")
	}
	isStepped := use.Parent.Is(cpp.Increment) && !use.Type().Pointer
	return isStepped || use.IsDereferenced() && !use.Parent.Parent.IsOp(cpp.Pointer, "&")
}
