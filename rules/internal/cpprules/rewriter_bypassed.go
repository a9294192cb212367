package cpprules

import (
	"cmp"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var rewriterBypassed = &rule{
	ID:       "rewriter-bypassed",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "MLIR pattern that goes round its rewriter",
		Why: "The driver learns of changes only through the rewriter. An operation that is erased directly stays on its " +
			"worklist as a dangling pointer, and one that is changed directly is not visited again, nor restored when a " +
			"conversion rolls back. Use `eraseOp`, `replaceAllUsesWith` or `modifyOpInPlace`. A change in place, a moved region, and " +
			"any change in a function other than `matchAndRewrite`, goes to the summary.",
		Silent: "Operations that the function created or cloned, code inside `modifyOpInPlace`, and functions that call `startOpModification`.",
		Bad:    "auto Rewrite = [](Operation *op, PatternRewriter &rewriter) {\n  op->erase();\n  return success();\n};",
		Good:   "auto Rewrite = [](Operation *op, PatternRewriter &rewriter) {\n  rewriter.eraseOp(op);\n  return success();\n};",
	},
	Run: func(p *pass) {
		for _, rewriter := range p.code.Vars {
			if !rewriter.Is(syntax.Parameter) || !rewriter.Spelled.Is("PatternRewriter", "ConversionPatternRewriter", "RewriterBase") {
				continue
			}
			owner := rewriter.Decl.Enclosing(syntax.Lambda, syntax.Function)
			for call := range owner.All(syntax.Call) {
				if p.isOnOwnBuilder(call) {
					p.reportFlaw(call, "This builds with a builder of its own, so the driver never hears of the new operation. Build with %s.", rewriter.Name.Text()).InSummary()
				}
				changed := call.Receiver()
				if call.IsCall("takeBody") {
					changed = call.Arg(0)
				}
				if proper := properRewrite(call); proper != "" && isMatchedIR(p.value(changed)) && !isAnnounced(call, owner) {
					p.reportFlaw(call, "%s changes the IR without telling %s, so the driver's view of it goes stale. Use its %s.", call.Name(), rewriter.Name.Text(), proper).
						inlineIf(owner.Name() == "matchAndRewrite" && proper != inPlace && !call.IsCall("takeBody"))
				}
			}
		}
	},
}

// isOnOwnBuilder tells whether a call creates an operation with a local builder that was made from no other.
func (p *pass) isOnOwnBuilder(call *syntax.Node) bool {
	builder := p.value(cmp.Or(call.Receiver(), call.Arg(0)))
	return p.call(call).CreatesOperation() && builder.Is(syntax.InitDeclarator) && builder.Type().Is("OpBuilder") && len(builder.Args) == 1 &&
		!builder.Has(func(v *flow.Value) bool { return api.IsRewriter(v.Type()) })
}

const inPlace = "modifyOpInPlace"

// properRewrite returns the rewriter's method for what a call does directly.
func properRewrite(call *syntax.Node) string {
	receiver := call.Receiver()
	switch {
	case receiver == nil || api.IsRewriter(receiver.Type()):
		return ""
	case call.IsCall("erase") && len(call.Args()) == 0:
		return "eraseOp"
	case call.IsCall("replaceAllUsesWith", "replaceAllUsesExcept", "replaceUsesWithIf"):
		return call.Name()
	case call.IsCall("takeBody"):
		return "inlineRegionBefore"
	case call.IsCall("moveBefore", "moveAfter"):
		return strings.Replace(call.Name(), "move", "moveOp", 1)
	case call.IsCall("setOperand", "setOperands", "setAttr", "setAttrs", "removeAttr", "setType", "eraseOperand", "replaceUsesOfWith", "addArgument", "eraseArgument"),
		strings.HasPrefix(call.Name(), "set") && strings.HasSuffix(receiver.Type().Name, "Op"),
		call.IsCall("assign", "append", "clear", "set") && (strings.HasSuffix(receiver.Name(), "Mutable") || receiver.IsCall("getOpOperand")):
		return inPlace
	}
	return ""
}

// isMatchedIR tells whether a value is reached from a parameter, and not from something that the function made.
func isMatchedIR(v *flow.Value) bool {
	for v = v.Object(); v.Source != flow.Parameter; v = v.Operand.Object() {
		if isGetter := v.Is(syntax.Call) && strings.HasPrefix(v.Node.Name(), "get"); !isGetter && v.Source != flow.Element {
			return false
		}
	}
	return v.Node.Enclosing(syntax.Lambda).PassedTo() == nil && !api.IsRewriter(v.Type())
}

// isAnnounced tells whether the rewriter hears of a change in place.
func isAnnounced(call, owner *syntax.Node) bool {
	lambda := call.Enclosing(syntax.Lambda)
	return lambda != owner && lambda.Within(owner) || owner.HasCall("startOpModification", "startRootUpdate")
}
