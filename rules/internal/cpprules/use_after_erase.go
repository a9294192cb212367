package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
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
			"to one counts too, as does a builder that stands at it. MLIR's `eraseOp` and `replaceOp` go to the summary, as a conversion may defer them, and so does an " +
			"erase by a function of this file.",
		Silent: "A name that is assigned again, an erase and a use in different branches or under different " +
			"conditions, `removeFromParent`, value handles, conversion patterns, and a pointer that is only compared or used as a key.",
		Bad:  "I->eraseFromParent();\nNew->setDebugLoc(I->getDebugLoc());",
		Good: "New->setDebugLoc(I->getDebugLoc());\nI->eraseFromParent();",
	},
	Run: func(p *pass) {
		for call := range p.nodes(syntax.Call) {
			erased, isSure := p.erasedBy(call)
			if erased == nil || p.call(call).Class.Is("ConversionPatternRewriter") {
				continue
			}
			search := eraseSearch{pass: p, erase: call, names: p.value(erased).Names(depthOf(erased, call))}
			if use, what := search.read(); use != nil && !p.code.HasDirective(syntax.Span{Start: call.End, End: use.Start}) {
				p.reportEither(use, call, "%s %s freed by %s on line %d, and read on line %d. Read what is needed first, or erase last.",
					use.Text(), what, call.Name(), p.code.Line(call.Start), p.code.Line(use.Start)).inlineIf(isSure)
			} else if built := p.builtAtErased(call, p.value(erased)); built != nil {
				p.reportEither(built, call, "The builder still points at %s, which line %d has freed. Erase last, or move the builder first.", erased.Object().Code(), p.code.Line(call.Start)).inlineIf(isSure)
			}
		}
	},
}

// builtAtErased returns a call that asks a builder for an instruction after the one at which it stands has been erased.
func (p *pass) builtAtErased(erase *syntax.Node, erased *flow.Value) *syntax.Node {
	for _, at := range p.code.Positions() {
		if at.Builder == nil || at.Relation != flow.Before || !at.Anchor.Value.Same(erased) || !p.at(at.Site).Precedes(p.at(erase)) {
			continue
		}
		for _, inserted := range at.Inserted() {
			if inserted.Value.Call().Emits() && p.at(erase).Precedes(inserted.At) && inserted.Node.Loop() == erase.Loop() {
				return inserted.Node
			}
		}
	}
	return nil
}

// erasedBy returns the expression for what a call frees, itself or as a function of this file that always erases a parameter.
func (p *pass) erasedBy(call *syntax.Node) (erased *syntax.Node, isSure bool) {
	if erased := p.call(call).Erases(); erased != nil {
		return erased, !p.call(call).IsRewriterErase()
	}
	if !call.Parent.Is(syntax.Statement) || !p.call(call).IsOwn() {
		return nil, false
	}
	for position, arg := range call.Args() {
		if !api.IsIRObject(arg.Type()) || !arg.Object().Is(syntax.Identifier) || arg.Object().Var() == nil || arg.Object().Var().Uses[len(arg.Object().Var().Uses)-1].Within(call) {
			continue
		}
		if helper := p.code.Definition(call); helper != nil && erasesAlways(helper, helper.Parameter(position)) {
			return arg, false
		}
	}
	return nil, false
}

func erasesAlways(helper *flow.Helper, parameter *flow.Value) bool {
	return helper.Node.Has(func(n *syntax.Node) bool {
		call := helper.File.Call(n)
		return !call.IsRewriterErase() && helper.File.Value(call.Erases()).Same(parameter) && helper.File.At(n).IsUnconditional()
	})
}

// depthOf returns 1 if the erased expression points to the object, and 0 if it is the object.
func depthOf(erased, call *syntax.Node) int {
	if erased.IsDereferenced() || erased.Type().Pointer || call.IsCall("DeleteDeadBlock", "ReplaceInstWithInst") {
		return 1
	}
	return 0
}

// eraseSearch looks for a read of what one call frees.
type eraseSearch struct {
	*pass
	erase *syntax.Node
	names flow.Names
}

// read returns a read that surely follows the erase, and how the name that is read relates to what was freed.
func (s eraseSearch) read() (use *syntax.Node, what finding.Text) {
	from := s.at(s.erase)
	from.WalkWhileHeld(s.names.Root, func(n *syntax.Node) bool {
		if use != nil || s.mayAssign(n) {
			return false
		}
		if !n.Is(syntax.Identifier) || n.Parent.Is(syntax.Increment) && n.Parent.Fills("update") {
			return true
		}
		v := s.value(n)
		if depth, isName := s.names.Depth(v); isName && readsObject(n, depth) && from.LeadsTo(s.at(n)) {
			use, what = n, "is"
		} else if s.isViewInto(v) && isRead(n) && from.LeadsTo(s.at(n)) {
			use, what = n, finding.Textf("points into %s, which is", v.Node.Receiver().Text())
		}
		return true
	})
	return use, what
}

// isViewInto tells whether a variable refers to the erased object's name, location or operands.
func (s eraseSearch) isViewInto(v *flow.Value) bool {
	if _, isName := s.names.Depth(v.Operand); !isName || v.Var == nil || !v.At.Precedes(s.at(s.erase)) {
		return false
	}
	holder, owner := v.Var.Spelled, v.Operand.Type()
	// A machine block has the name of its IR block, which outlives it.
	return v.IsCall("getName") && owner.IsA("Value") && holder.Is("StringRef", "auto") && !s.keepsName(v.Operand) ||
		v.IsCall("getDebugLoc", "getOperandUse") && holder.Reference || v.IsCall("getOperand") && holder.Reference && owner.IsA("MachineInstr")
}

// keepsName tells whether another value takes over the name, and its storage, before the erase.
func (s eraseSearch) keepsName(erased *flow.Value) bool {
	return s.erase.Body().Has(func(n *syntax.Node) bool {
		return n.Start < s.erase.Start && n.IsCall("takeName") && s.value(n.Arg(0)).Same(erased)
	})
}

// keyedMethods take a pointer only as a key.
var keyedMethods = strings.Fields("erase remove count contains find lookup insert push_back")

// mayAssign tells whether n may change a name in a way that the analysis does not follow: as a function
// of another file may that is handed it, or for a data member any method or assignment.
func (s eraseSearch) mayAssign(n *syntax.Node) bool {
	root := s.names.Root
	if root.Is(syntax.Identifier) && (n.Is(syntax.Assignment) && n.Field("left").Same(root.Node) || n.Is(syntax.Call) && n.Receiver() == nil && !n.IsDebugOnly()) {
		return true
	}
	return n.Is(syntax.Call) && len(s.call(n).Overloads) == 0 && !n.IsCall(keyedMethods...) && !n.IsDebugOnly() &&
		slices.ContainsFunc(n.Args(), func(arg *syntax.Node) bool {
			depth, isName := s.names.Depth(s.value(arg))
			return isName && depth > 0 && arg.Is(syntax.Identifier)
		})
}

func isRead(use *syntax.Node) bool { return !use.IsWritten() && !use.Parent.IsOp(syntax.Pointer, "&") }

// readers read the instruction that they are given.
var readers = strings.Fields(`takeName copyMetadata copyIRFlags copyFastMathFlags copyAttributesFrom SetInsertPoint insertBefore insertAfter
	moveBefore moveAfter setInsertionPoint setInsertionPointAfter setInstr setInstrAndDebugLoc eraseOp replaceOp SDLoc`)

// readsObject tells whether a use reads the object that lies that many dereferences from the name.
func readsObject(use *syntax.Node, depth int) bool {
	if call := use.PassedTo(); call.IsIsa() || call.IsDynCast() || call.IsCall(readers...) || call.IsCall("BuildMI") && use.Position() == 1 {
		return true
	}
	if depth == 0 {
		return use.Parent.Is(syntax.Member) || use.Parent.IsOp(syntax.Binary, "<<")
	}
	isStepped := use.Parent.Is(syntax.Increment) && !use.Type().Pointer
	return isStepped || use.IsDereferenced() && !use.Parent.Parent.IsOp(syntax.Pointer, "&")
}
