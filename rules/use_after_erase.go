package rules

import "reviewbot/internal/cpp"

var useAfterErase = &Rule{
	ID:       "use-after-erase",
	Group:    Correctness,
	Severity: Error,
	Doc: Doc{
		Title: "Use of an instruction after it is erased",
		Why: "Erasing frees the instruction. A later read usually still sees the old bytes, so tests pass until a " +
			"sanitizer runs them; a read inside `LLVM_DEBUG` fails only under `-debug`. Read what is needed first, " +
			"or erase last. MLIR's `eraseOp` and `replaceOp` go to the summary, as a conversion may defer them.",
		Silent: "A name that is assigned again, an erase and a use in different branches, `removeFromParent`, and a " +
			"pointer that is only compared or used as a key.",
		Bad:  "I->eraseFromParent();\nNew->setDebugLoc(I->getDebugLoc());",
		Good: "New->setDebugLoc(I->getDebugLoc());\nI->eraseFromParent();",
	},
	cpp: func(p *cppPass) {
		for call := range p.nodes(cpp.Call) {
			erased := call.Erases()
			if !erased.Is(cpp.Identifier) || erased.Var().Is(cpp.DataMember, cpp.Global) || !call.Parent.Is(cpp.Statement) {
				continue
			}
			use := readAfter(call.Parent, erased)
			if use == nil || p.code.HasDirective(cpp.Span{Start: call.End, End: use.Start}) {
				continue
			}
			remark := p.reportEither(use, call, "%s is freed by %s on line %d, and read on line %d. Read what is needed first, or erase last.",
				use.Text(), call.Name(), p.code.Line(call.Start), p.code.Line(use.Start))
			if call.IsCall("eraseOp", "replaceOp") {
				remark.inSummary()
			}
		}
	},
}

// readAfter returns the first use that reads the named object, in the rest of the statement's block.
func readAfter(statement, name *cpp.Node) *cpp.Node {
	for later := range statement.Following(statement.Parent) {
		var assignment *cpp.Node
		for use := range later.All(cpp.Identifier) {
			switch {
			case !use.Same(name):
			case assignment != nil && !use.Within(assignment):
				return nil
			case use.IsWritten():
				assignment = use.Parent
			case readsObject(use) && use.IsEvaluatedWith(later):
				return use
			}
		}
		if assignment != nil {
			return nil
		}
	}
	return nil
}

func readsObject(use *cpp.Node) bool {
	if call := use.PassedTo(); call.IsIsa() || call.IsDynCast() {
		return true
	}
	if !use.IsDereferenced() {
		return use.Parent.IsOp(cpp.Member, ".") && (use.Var() == nil || use.Type().Reference) || use.Parent.IsOp(cpp.Binary, "<<") && use.Type().Reference
	}
	return !use.Parent.Parent.IsOp(cpp.Pointer, "&")
}
