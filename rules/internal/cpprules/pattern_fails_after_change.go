package cpprules

import (
	"cmp"
	"slices"

	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var patternFailsAfterChange = &rule{
	ID:       "pattern-fails-after-change",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "MLIR pattern that changes the IR and then fails",
		Why: "A pattern must return success if and only if it changed the IR. After a failure the driver assumes that " +
			"nothing happened, so it can loop without end on the operations left behind, and the expensive checks " +
			"abort. Do every test before the first change. The comment is inline if `matchAndRewrite` itself always " +
			"makes the change before that failure.",
		Silent: "Conversion patterns, whose driver undoes the change; a change that is erased or cancelled first; and a " +
			"failure that depends on what the rewriter, or a function that was handed it, made.",
		Bad: "auto Rewrite = [](AddOp op, PatternRewriter &rewriter) {\n  Value neg = rewriter.create<NegOp>(op.getLoc(), op.getRhs());\n" +
			"  if (!op->hasOneUse())\n    return failure();\n  rewriter.replaceOp(op, neg);\n  return success();\n};",
		Good: "auto Rewrite = [](AddOp op, PatternRewriter &rewriter) {\n  if (!op->hasOneUse())\n    return failure();\n" +
			"  Value neg = rewriter.create<NegOp>(op.getLoc(), op.getRhs());\n  rewriter.replaceOp(op, neg);\n  return success();\n};",
	},
	Run: func(p *pass) {
		for _, rewriter := range p.code.Vars {
			if rewriter.Is(syntax.Parameter) && rewriter.Spelled.Is("PatternRewriter") {
				p.checkPattern(rewriter)
			}
		}
	},
}

// checkPattern reports the first failure of a function that can follow a change made through its rewriter.
func (p *pass) checkPattern(rewriter *syntax.Var) {
	owner := rewriter.Decl.Enclosing(syntax.Lambda, syntax.Function)
	for _, change := range changesThrough(p.code, rewriter, helperDepth) {
		call := p.call(change)
		if p.value(call.Erases()).Object().Call().CreatesOperation() || change.Enclosing(syntax.Lambda, syntax.Function) != owner {
			continue
		}
		if failure := p.failureAfter(change, rewriter); failure != nil {
			p.reportEither(failure, change, "This fails after line %d has changed the IR, which a pattern must not do. Move the test before the first change.", p.code.Line(change.Start)).
				inlineIf(owner.Name() == "matchAndRewrite" && p.at(change).Precedes(p.at(failure)) && call.Name != "createOrFold" && !failure.HasCall(diagnostics...))
			return
		}
	}
}

const helperDepth = 2

// changesThrough returns the calls that change the IR through a builder: itself, one made from it, or a helper that always does.
func changesThrough(code *flow.File, builder *syntax.Var, depth int) []*syntax.Node {
	var changes []*syntax.Node
	for _, use := range builder.Uses {
		n := cmp.Or(use.MethodCall(), use.PassedTo())
		switch call := code.Call(n); {
		case call.Rewrites(), call.CreatesOperation():
			changes = append(changes, n)
		case depth == 0:
		case n.Is(syntax.InitDeclarator) && call.Name == "ImplicitLocOpBuilder" && n.NameNode().Var() != nil:
			changes = append(changes, changesThrough(code, n.NameNode().Var(), depth-1)...)
		case call.IsOwn() && alwaysChanges(code.Definition(n), use.Position(), depth-1):
			changes = append(changes, n)
		}
	}
	return changes
}

func alwaysChanges(helper *flow.Helper, position, depth int) bool {
	if helper == nil {
		return false
	}
	builder := helper.Parameter(position).Node.Var()
	return builder != nil && slices.ContainsFunc(changesThrough(helper.File, builder, depth), func(n *syntax.Node) bool {
		return helper.File.At(n).IsUnconditional() && !n.IsCall("createOrFold")
	})
}

func (p *pass) failureAfter(change *syntax.Node, rewriter *syntax.Var) (failure *syntax.Node) {
	made := p.value(change)
	// A failure to make something is not the pattern's own choice.
	isMade := func(v *flow.Value) bool {
		isHanded := slices.ContainsFunc(v.Node.Args(), func(arg *syntax.Node) bool { return arg.Var() == rewriter })
		return v.Is(syntax.Call) && (isHanded || v.Call().CreatesOperation() || v.Node.Field("function").Var() != nil)
	}
	p.at(change).Walk(func(n *syntax.Node) bool {
		if failure == nil && isFailure(n) && !p.value(n.Enclosing(syntax.If).Test()).Has(isMade) {
			failure = n
		}
		isUndone := n.IsCall("cancelOpModification") || p.value(p.call(n).Erases()).Has(made.Same)
		return failure == nil && !isUndone
	})
	return failure
}

// diagnostics convert to a failure.
var diagnostics = []string{"emitError", "emitOpError"}

func isFailure(n *syntax.Node) bool {
	result := n.Child(0)
	return n.Is(syntax.Return) && (result.IsCall("notifyMatchFailure") || result.IsCall(diagnostics...) || result.IsCall("failure") && len(result.Args()) == 0)
}
