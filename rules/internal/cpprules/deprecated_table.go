package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp"
)

// knownDeprecation is an API that needs a test of its own, as its name is
// common or only one overload is affected, or that went without a marker.
type knownDeprecation struct {
	header, owner, name string
	// parameter starts the first parameter of the affected overload, if only one is.
	parameter string
	// since is the first release that deprecates it, and gone the first without it. 0 is none up to 22.
	since, gone int
	replacement string
	matches     func(call *cpp.Node) bool
}

const iteratorOverload = "getIterator()"

var knownDeprecations = []knownDeprecation{
	{"IR/Instruction.h", "Instruction", "insertBefore", "Instruction *", 20, 0, iteratorOverload, takesInstructionPointer},
	{"IR/Instruction.h", "Instruction", "moveBefore", "Instruction *", 20, 0, iteratorOverload, takesInstructionPointer},
	{"IR/Instruction.h", "Instruction", "moveBeforePreserving", "Instruction *", 20, 0, iteratorOverload, takesInstructionPointer},
	{"IR/Instruction.h", "Instruction", "getNextNonDebugInstruction", "", 0, 22, "getNextNode()", isMethodCall},
	{"IR/Instruction.h", "Instruction", "getPrevNonDebugInstruction", "", 0, 22, "getPrevNode()", isMethodCall},
	{"IR/BasicBlock.h", "BasicBlock", "getFirstNonPHI", "", 20, 0, "getFirstNonPHIIt()", calledOn("BasicBlock")},
	{"IR/Type.h", "Type", "getPointerTo", "", 20, 0, "PointerType::get", isMethodCall},
	{"IR/IRBuilder.h", "IRBuilderBase", "CreateGlobalStringPtr", "", 20, 0, "CreateGlobalString", isMethodCall},
	{"IR/DerivedTypes.h", "PointerType", "get", "Type *", 21, 0, "the overload that takes an LLVMContext", takesPointeeType},
	{"IR/DerivedTypes.h", "PointerType", "getUnqual", "Type *", 21, 0, "the overload that takes an LLVMContext", takesPointeeType},
	{"IR/Intrinsics.h", "Intrinsic", "getDeclaration", "", 21, 22, "Intrinsic::getOrInsertDeclaration", qualifiedBy("Intrinsic")},
	{"ADT/PointerUnion.h", "PointerUnion", "is", "", 20, 0, "isa", calledOn("PointerUnion")},
	{"ADT/PointerUnion.h", "PointerUnion", "get", "", 20, 0, "cast", calledOn("PointerUnion")},
	{"ADT/ScopeExit.h", "llvm", "make_scope_exit", "", 22, 0, "scope_exit", qualifiedBy("")},
	{"ADT/StringSwitch.h", "StringSwitch", "Cases", "StringLiteral", 22, 0, "a braced list of cases", takesLooseCases},
	{"ADT/StringSwitch.h", "StringSwitch", "CasesLower", "StringLiteral", 22, 0, "a braced list of cases", takesLooseCases},
}

// pointerPosition is the conversion behind an Instruction * as the last argument of Create or a constructor.
var pointerPosition = knownDeprecation{
	header: "IR/Instruction.h", owner: "InsertPosition", name: "InsertPosition", parameter: "Instruction *",
	since: 20, replacement: iteratorOverload,
}

func isMethodCall(call *cpp.Node) bool { return call.Receiver() != nil }

func calledOn(class string) func(*cpp.Node) bool {
	return func(call *cpp.Node) bool {
		return call.Receiver().Type().Is(class) && call.Receiver().Type().Qualifier == ""
	}
}

func qualifiedBy(scope string) func(*cpp.Node) bool {
	return func(call *cpp.Node) bool { return call.Receiver() == nil && call.Qualifier() == scope }
}

func isInstructionPointer(n *cpp.Node) bool { return n.Type().IsInstruction() && n.Type().Pointer }

func takesInstructionPointer(call *cpp.Node) bool {
	receiver := call.Receiver().Type()
	return isMethodCall(call) && len(call.Args()) == 1 && isInstructionPointer(call.Arg(0)) && (!receiver.Known() || receiver.IsInstruction())
}

func takesPointeeType(call *cpp.Node) bool {
	pointee := call.Arg(0)
	isType := pointee.Type().Pointer && slices.Contains([]string{"Type", "IntegerType", "StructType", "ArrayType", "FunctionType"}, pointee.Type().Name)
	isLLVMs := !call.MayBeNamesake() || strings.HasPrefix(call.Text(), "llvm::")
	return call.Qualifier() == "PointerType" && isLLVMs && (isType || pointee.IsCall("getType", "getInt8Ty", "getInt32Ty", "getInt64Ty"))
}

func takesLooseCases(call *cpp.Node) bool {
	return isMethodCall(call) && len(call.Args()) > 2 && call.Arg(0).IsString()
}
