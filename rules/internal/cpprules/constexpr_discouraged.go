package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var constexprDiscouraged = &rule{
	ID:       "constexpr-discouraged",
	Group:    engine.API,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Constant expression of a kind that LLVM is removing",
		Why: "LLVM is removing most constant expressions. This reports `getSizeOf` and `getAlignOf`; arithmetic on " +
			"`getPtrToInt`, or with a builder that a later release removes, where an `IRBuilder` is in scope; and " +
			"`ConstantExpr::get` or `getCast` with a variable opcode, which asserts on most opcodes.",
		Silent: "Global initialisers and relative pointers, operands that are all plain integers, opcodes guarded by " +
			"`isDesirable*` or `isSupported*`, the IR library, parsers and folders, and expressions that " +
			"`constexpr-removed` reports.",
		Bad:  "Value *Size = ConstantExpr::getSub(ConstantExpr::getPtrToInt(End, Ty), Offset);",
		Good: "Value *Size = Builder.CreateSub(Builder.CreatePtrToInt(End, Ty), Offset);",
	},
	Run: func(p *pass) {
		if p.isUnder("lib/IR/", "llvm/IR/", "AsmParser/", "Bitcode/", "ConstantFolding.", "TargetFolder.", "unittests/IR/") {
			return
		}
		for outermost, nested := range p.constantExprs() {
			if slices.ContainsFunc(nested, p.isRemoved) {
				continue
			}
			if call := outermost.Find(isLayoutConstant); call != nil {
				p.report(call, "%s builds a constant expression that LLVM is removing. Make a plain constant from the `DataLayout`.", "ConstantExpr::"+call.Name())
			} else if call := outermost.Find(p.hasUncheckedOpcode); call != nil {
				p.report(call, "%s asserts unless %s is one of the few opcodes that still have a constant expression. Use the builder, or %s and handle a null result.",
					"ConstantExpr::"+call.Name(), call.Arg(0).Code(), map[string]string{"get": foldBinary, "getCast": foldCast}[call.Name()])
			} else if p.builderInScope(outermost) != "" && !p.initializesGlobal(outermost, 2) {
				p.reportConstantArithmetic(nested)
			}
		}
	},
}

func (p *pass) reportConstantArithmetic(nested []*syntax.Node) {
	var onAddress *syntax.Node
	for _, call := range nested {
		builder, ok := constantBuilders[builderName(call)]
		switch {
		case !ok || hasPlainOperands(p.value(call)):
		case builder.removedIn != 0:
			p.report(call, "%s is removed in LLVM %d, with most other constant expressions. %s", "ConstantExpr::"+builderName(call), builder.removedIn, builder.advice())
			return
		case onAddress == nil && slices.ContainsFunc(p.value(call).Args, isPtrToInt):
			onAddress = call
		}
	}
	if onAddress != nil {
		p.report(onAddress, "%s on an address cannot fold, and leaves a constant expression of a kind that LLVM is removing. Use %s, which builds an instruction or a constant as it must.",
			"ConstantExpr::"+onAddress.Name(), "IRBuilder::"+constantBuilders[builderName(onAddress)].method)
	}
}

func isPtrToInt(v *flow.Value) bool { return v.IsCall("getPtrToInt") }

func isLayoutConstant(n *syntax.Node) bool {
	return isConstantExprCall(n) && n.IsCall("getSizeOf", "getAlignOf")
}

func (p *pass) hasUncheckedOpcode(n *syntax.Node) bool {
	if !isConstantExprCall(n) || !n.IsCall("get", "getCast") {
		return false
	}
	opcode := p.value(n.Arg(0)).Object()
	isLiteral := !slices.ContainsFunc(opcode.Leaves(), func(leaf flow.Use) bool { return !leaf.Value.Is(syntax.Qualified) })
	comparesOpcode := func(test *flow.Value) bool { return test.Same(opcode) || test.IsCall("getOpcode") }
	asksLLVM := func(test *syntax.Node) bool {
		return strings.HasPrefix(test.Name(), "isDesirable") || strings.HasPrefix(test.Name(), "isSupported")
	}
	return !isLiteral && !opcode.Operand.Type().Is("ConstantExpr") && !hasPlainOperands(p.value(n)) &&
		!p.at(n).Tests(comparesOpcode) && !n.Body().Has(asksLLVM)
}

// hasPlainOperands tells whether every operand is a constant that always folds.
func hasPlainOperands(call *flow.Value) bool {
	operands := call.Args
	if call.IsCall("get", "getCast", "getICmp", "getFCmp", "getCompare") && len(operands) > 0 {
		operands = operands[1:]
	}
	fold := constantBuilders[call.Node.Name()].fold
	if len(operands) > 0 && (fold == foldCast || fold == foldInteger || call.IsCall("getCast")) {
		operands = operands[:1]
	}
	return !slices.ContainsFunc(operands, func(operand *flow.Value) bool { return !isPlainConstant(operand) })
}

func isPlainConstant(v *flow.Value) bool {
	v.Spend()
	classes := []string{"ConstantInt", "ConstantFP"}
	return v.Type().Is(classes...) || slices.Contains(classes, v.Node.Qualifier()) || v.Is(syntax.True, syntax.False) ||
		v.Is(syntax.Call) && strings.HasPrefix(v.Node.Name(), "getInt") || v.IsBoundBy("m_ImmConstant") ||
		isConstantExprCall(v.Node) && hasPlainOperands(v)
}

// initializesGlobal tells whether a constant goes where no instruction can,
// following it through the given number of locals.
func (p *pass) initializesGlobal(constant *syntax.Node, locals int) bool {
	if constant.IsCall("getTrunc", "getTruncOrBitCast") && p.value(constant.Arg(0)).IsCall("getSub") {
		return true // a relative pointer
	}
	return slices.ContainsFunc(p.value(constant).MayUses(), func(use flow.Use) bool {
		for call := use.Node.Enclosing(syntax.Call, syntax.New); call != nil; call = call.Enclosing(syntax.Call, syntax.New) {
			if call.Name() == "GlobalVariable" || call.IsCall("setInitializer", "add") ||
				slices.Contains([]string{"ConstantStruct", "ConstantArray", "GlobalAlias"}, call.Qualifier()) ||
				call.Receiver().Type().Arg(0).Is("Constant") ||
				locals > 0 && isConstantExprCall(call) && p.initializesGlobal(call, locals-1) {
				return true
			}
		}
		return false
	})
}
