package cpprules

import (
	"iter"
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
)

// constantBuilder is a ConstantExpr::get* that builds arithmetic, a cast or the like.
type constantBuilder struct {
	// removedIn is the first release without it, or 0 if LLVM 22 has it.
	removedIn int
	// method is IRBuilder's counterpart, and fold the way to get a constant.
	method, fold string
	// operands is the number of arguments with which the method is a drop-in, or 0 if it never is.
	operands int
}

const (
	foldBinary  = "ConstantFoldBinaryOpOperands"
	foldCast    = "ConstantFoldCastOperand"
	foldInteger = "ConstantFoldIntegerCast"
	foldCompare = "ConstantFoldCompareInstOperands"
)

var constantBuilders = func() map[string]constantBuilder {
	table := map[string]constantBuilder{
		"getUMin":         {17, "CreateBinaryIntrinsic", "ConstantFoldBinaryIntrinsic", 0},
		"getOffsetOf":     {17, "", "StructLayout::getElementOffset", 0},
		"getExactLShr":    {18, "CreateLShr", foldBinary, 0},
		"getExactAShr":    {18, "CreateAShr", foldBinary, 0},
		"getIntegerCast":  {18, "CreateIntCast", foldInteger, 3},
		"getFPExtend":     {18, "CreateFPExt", foldCast, 2},
		"getCompare":      {19, "CreateCmp", foldCompare, 0},
		"getNSWShl":       {19, "CreateShl", foldBinary, 0},
		"getNUWShl":       {19, "CreateShl", foldBinary, 0},
		"getNUWNeg":       {19, "CreateNeg", "ConstantExpr::getNeg", 0},
		"getExtractValue": {15, "CreateExtractValue", "Constant::getAggregateElement", 2},
		"getInsertValue":  {15, "CreateInsertValue", "ConstantFoldInsertValueInstruction", 3},
		"getFNeg":         {16, "CreateFNeg", "ConstantFoldUnaryOpOperand", 1},
		"getSelect":       {17, "CreateSelect", "ConstantFoldSelectInstruction", 3},
	}
	add := func(removedIn int, fold string, operands int, names string) {
		for name := range strings.FieldsSeq(names) {
			table["get"+name] = constantBuilder{removedIn, "Create" + name, fold, operands}
		}
	}
	add(15, foldBinary, 2, "UDiv SDiv URem SRem ExactUDiv ExactSDiv FAdd FSub FMul FDiv FRem")
	add(18, foldBinary, 2, "And Or LShr AShr")
	add(18, foldCast, 2, "ZExt SExt ZExtOrBitCast SExtOrBitCast FPTrunc FPCast UIToFP SIToFP FPToUI FPToSI")
	add(18, foldInteger, 2, "SExtOrTrunc")
	add(19, foldCompare, 3, "ICmp FCmp")
	add(19, foldBinary, 2, "Shl")
	add(21, foldBinary, 2, "Mul NSWMul NUWMul")
	add(0, foldBinary, 2, "Add NSWAdd NUWAdd Sub NSWSub NUWSub Xor")
	add(0, foldBinary, 1, "Neg NSWNeg Not")
	return table
}()

// advice names the replacements.
func (b constantBuilder) advice() finding.Text {
	if b.method == "" {
		return finding.Textf("Take the offset from %s.", b.fold)
	}
	return finding.Textf("Use %s, which folds when it can, or %s if a constant is needed, and handle a null result.", "IRBuilder::"+b.method, b.fold)
}

func isConstantExprCall(n *syntax.Node) bool {
	return n.Is(syntax.Call) && strings.HasPrefix(n.Name(), "get") && n.Qualifier() == "ConstantExpr"
}

// constantExprs yields each outermost ConstantExpr::get* call with all those in it, itself first.
func (p *pass) constantExprs() iter.Seq2[*syntax.Node, []*syntax.Node] {
	return func(yield func(*syntax.Node, []*syntax.Node) bool) {
		var outermost *syntax.Node
		for call := range p.nodes(syntax.Call) {
			if call.Within(outermost) || !isConstantExprCall(call) {
				continue
			}
			outermost = call
			if !p.matters(call.Span) || p.usesOtherIR(call) || call.ConditionalOn(versionMacro) {
				continue
			}
			nested := slices.DeleteFunc(slices.Collect(call.All(syntax.Call)), func(n *syntax.Node) bool { return !isConstantExprCall(n) })
			if !yield(call, nested) {
				return
			}
		}
	}
}

// builderName returns the get* that a call amounts to: getMul for get(Instruction::Mul, ...).
func builderName(call *syntax.Node) string {
	opcode := call.Arg(0)
	switch {
	case !call.IsCall("get", "getCast") || !opcode.Is(syntax.Qualified):
		return call.Name()
	case opcode.Name() == "FPExt":
		return "getFPExtend"
	}
	return "get" + opcode.Name()
}

// isRemoved tells whether the target's LLVM lacks the builder that a call amounts to.
func (p *pass) isRemoved(call *syntax.Node) bool {
	name := builderName(call)
	builder, ok := constantBuilders[name]
	if !ok {
		return false
	}
	if header := p.header("llvm/IR/Constants.h"); header.Declares("", "ConstantExpr") {
		return !header.Declares("ConstantExpr", name)
	}
	return builder.removedIn != 0 && builder.removedIn <= p.Config.LLVMVersion
}
