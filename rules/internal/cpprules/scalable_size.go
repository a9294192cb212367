package cpprules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var scalableSize = &rule{
	ID:       "scalable-size",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Fixed size asked of a vector that may be scalable",
		Why: "A scalable vector has no fixed length or size, so `getFixedValue()`, `cast<FixedVectorType>` and " +
			"`getVectorNumElements()` assert on one, and an MLIR vector rebuilt from its shape alone stops being " +
			"scalable. Test for `FixedVectorType`, or work with the `ElementCount`. The comment is inline where the " +
			"function has itself found the type to be some vector, in a target-independent IR pass, and otherwise in the summary.",
		Silent: "Functions that test for a fixed or a scalable type, or use a shuffle's mask; types that the function " +
			"did not take from its input; a helper in a file that deals with scalable vectors elsewhere; clang; and the backends that have no scalable vectors.",
		Bad:  "if (V->getType()->isVectorTy())\n  return cast<FixedVectorType>(V->getType())->getNumElements();",
		Good: "if (auto *Ty = dyn_cast<FixedVectorType>(V->getType()))\n  return Ty->getNumElements();",
	},
	Run: func(p *pass) {
		if p.isUnder("lib/Target/") && !p.isUnder("AArch64/", "RISCV/") || p.code.Project == api.Clang {
			return
		}
		for call := range p.nodes(syntax.Call) {
			vector := p.assumedFixed(call)
			if !vector.Exists() || p.at(call).Tests(tellsFixedFromScalable) {
				continue
			}
			isVector := isSomeVector(flow.Use{Value: vector, At: p.at(call)})
			switch {
			case !isVector && (!isTypeOfAccess(vector) && !p.isAnyType(vector, call) || hasChecked(p.at(call))):
			case p.code.Project == api.MLIR:
				p.reportFlaw(call, "This vector type takes the shape of %s but not its scalable dimensions. Pass `getScalableDims()` too, or use `clone`.", call.Arg(0).Receiver().Code()).InSummary()
			case !p.callerKnowsOfScalable(call):
				p.reportFlaw(call, "%s asserts on a scalable vector, and nothing here rules one out. Test for a fixed type first or work with the element count, and try a test with `vscale`.", call.Code()).
					inlineIf(isVector && vector.Type().IsA("Type") && p.isUnder("lib/Transforms/", "lib/Analysis/") && !knowsOfScalable(call))
			}
		}
	},
}

// assumedFixed returns the type that a call takes for one of a fixed size.
func (p *pass) assumedFixed(call *syntax.Node) *flow.Value {
	switch {
	case call.IsCall("cast") && call.TypeArg() == "FixedVectorType":
		return p.value(call.Arg(0))
	case call.IsCall("getVectorNumElements", "getFixedSizeInBits"), call.IsCall("getNumElements") && p.call(call).Class.IsA("LLT"):
		return p.value(call.Receiver())
	case call.IsCall("get") && p.call(call).Class.Is("VectorType") && p.code.Project == api.MLIR && len(call.Args()) == 2 && call.Arg(0).IsCall("getShape"):
		return p.value(call.Arg(0).Receiver())
	case call.IsCall("getFixedValue"):
		return measuredType(p.value(call.Receiver()))
	}
	// A TypeSize converts to an integer by asking for its fixed value.
	if call.IsCall(sizeGetters...) && call.Type().Is("TypeSize") && isTakenAsInteger(call) {
		return measuredType(p.value(call))
	}
	return flow.Nothing
}

func isTakenAsInteger(size *syntax.Node) bool {
	parent := size.Parent
	return size.StoredIn().Type().Builtin || parent.IsOp(syntax.Binary, "<", "<=", ">", ">=", "%") ||
		parent.IsOp(syntax.Assignment, "+=", "-=") && parent.Field("left").Type().Builtin ||
		parent.Is(syntax.Return) && size.Enclosing(syntax.Lambda) == nil && size.Body().Type().Builtin
}

var (
	// ownSizeGetters are asked of a type, and layoutSizeGetters of a DataLayout about a type.
	ownSizeGetters    = strings.Fields("getElementCount getVectorElementCount getPrimitiveSizeInBits getSizeInBits getStoreSize getSizeInBytes")
	layoutSizeGetters = strings.Fields("getTypeSizeInBits getTypeStoreSize getTypeAllocSize getTypeStoreSizeInBits getTypeAllocSizeInBits")
	sizeGetters       = slices.Concat(ownSizeGetters, layoutSizeGetters)
)

// measuredType returns the type whose size or element count v is.
func measuredType(size *flow.Value) *flow.Value {
	switch {
	case size.IsCall(ownSizeGetters...):
		return size.Operand
	case size.IsCall(layoutSizeGetters...):
		return size.Arg(0)
	case size.Source == flow.Parameter && size.Type().Is("ElementCount"):
		return size
	}
	return flow.Nothing
}

var fixedOrScalable = regexp.MustCompile(`(?i)scal(able|ar$)|fixed(len|vec|$)|vscale|shuffle|BUILD_?VECTOR|^is(Integer|Pointer|FloatingPoint|IntOrPtr)Ty$`)

func tellsFixedFromScalable(v *flow.Value) bool {
	return v.Is(syntax.Call, syntax.Qualified) && (fixedOrScalable.MatchString(v.Node.Name()) || fixedOrScalable.MatchString(v.Node.TypeArg()) || v.Node.Qualifier() == "MVT")
}

// knowsOfScalable tells whether the function shows in any way which kind of vector it is for.
func knowsOfScalable(call *syntax.Node) bool {
	return call.Body().Has(func(n *syntax.Node) bool {
		return len(n.Children) == 0 && !n.Within(call) && fixedOrScalable.MatchString(n.Text()) && n.Enclosing(syntax.Call).Name() != "cast"
	})
}

// callerKnowsOfScalable tells whether the function is one step of a pass that deals with scalable vectors in an earlier one.
func (p *pass) callerKnowsOfScalable(call *syntax.Node) bool {
	if !strings.Contains(p.code.Source, "calable") {
		return false
	}
	_, calls := (&flow.Helper{File: p.code, Node: call.Body()}).Calls()
	return len(calls) > 0
}

// isSomeVector tells whether the function has found a type to be a vector, with a test that a scalable one passes too.
func isSomeVector(t flow.Use) bool {
	return t.Value.Node.IsDynCast() && t.Value.Node.TypeArg() == "VectorType" || t.At.Knows(func(f flow.Fact) bool {
		subject, classes := f.Cond.ClassTest()
		return f.Holds && (f.Cond.IsCall("isVectorTy", "isVector") && f.Cond.Operand.Same(t.Value) || subject.Same(t.Value) && classes[0].Is("VectorType"))
	})
}

// isAnyType tells whether a fixed value is asked of a type that the function is handed, or of any value's, with no question asked before.
func (p *pass) isAnyType(t *flow.Value, call *syntax.Node) bool {
	owner := t.Operand.Object()
	isFree := t.Source == flow.Parameter && t.Type().Is("VectorType", "ElementCount") || t.IsCall("getType") && owner.Type().Is("Value") && (owner.Source == flow.Parameter || owner.IsArbitrary())
	return isFree && call.IsCall("getFixedValue") && !p.at(call).Tests(func(v *flow.Value) bool { return v.Same(t) || v.Same(owner) })
}

// isTypeOfAccess tells whether a type is that of any load, store, alloca or GEP, or of the vector of an extractelement.
func isTypeOfAccess(t *flow.Value) bool {
	return t.IsCall("getAllocatedType", "getLoadStoreType", "getAccessType", "getVectorOperandType", "getSourceElementType", "getMemoryVT") ||
		t.IsCall("getType") && (t.Operand.Type().Is("LoadInst") || t.Operand.IsCall("getValueOperand", "getVectorOperand"))
}
