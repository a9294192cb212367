package ir

import "strings"

// Opcode says what an instruction or constant expression does.
type Opcode uint8

// The opcodes. Terminators, binary operators and casts are each consecutive.
const (
	OpRet Opcode = iota + 1
	OpBr
	OpSwitch
	OpIndirectBr
	OpInvoke
	OpResume
	OpUnreachable
	OpCleanupRet
	OpCatchRet
	OpCatchSwitch
	OpCallBr
	OpFNeg
	OpAdd
	OpFAdd
	OpSub
	OpFSub
	OpMul
	OpFMul
	OpUDiv
	OpSDiv
	OpFDiv
	OpURem
	OpSRem
	OpFRem
	OpShl
	OpLShr
	OpAShr
	OpAnd
	OpOr
	OpXor
	OpAlloca
	OpLoad
	OpStore
	OpGetElementPtr
	OpFence
	OpCmpXchg
	OpAtomicRMW
	OpTrunc
	OpZExt
	OpSExt
	OpFPToUI
	OpFPToSI
	OpUIToFP
	OpSIToFP
	OpFPTrunc
	OpFPExt
	OpPtrToInt
	OpPtrToAddr
	OpIntToPtr
	OpBitCast
	OpAddrSpaceCast
	OpCleanupPad
	OpCatchPad
	OpICmp
	OpFCmp
	OpPhi
	OpCall
	OpSelect
	OpVAArg
	OpExtractElement
	OpInsertElement
	OpShuffleVector
	OpExtractValue
	OpInsertValue
	OpLandingPad
	OpFreeze
)

var opcodeNames = [...]string{
	OpRet: "ret", OpBr: "br", OpSwitch: "switch", OpIndirectBr: "indirectbr",
	OpInvoke: "invoke", OpResume: "resume", OpUnreachable: "unreachable", OpCleanupRet: "cleanupret",
	OpCatchRet: "catchret", OpCatchSwitch: "catchswitch", OpCallBr: "callbr", OpFNeg: "fneg",
	OpAdd: "add", OpFAdd: "fadd", OpSub: "sub", OpFSub: "fsub",
	OpMul: "mul", OpFMul: "fmul", OpUDiv: "udiv", OpSDiv: "sdiv",
	OpFDiv: "fdiv", OpURem: "urem", OpSRem: "srem", OpFRem: "frem",
	OpShl: "shl", OpLShr: "lshr", OpAShr: "ashr", OpAnd: "and",
	OpOr: "or", OpXor: "xor", OpAlloca: "alloca", OpLoad: "load",
	OpStore: "store", OpGetElementPtr: "getelementptr", OpFence: "fence", OpCmpXchg: "cmpxchg",
	OpAtomicRMW: "atomicrmw", OpTrunc: "trunc", OpZExt: "zext", OpSExt: "sext",
	OpFPToUI: "fptoui", OpFPToSI: "fptosi", OpUIToFP: "uitofp", OpSIToFP: "sitofp",
	OpFPTrunc: "fptrunc", OpFPExt: "fpext", OpPtrToInt: "ptrtoint", OpPtrToAddr: "ptrtoaddr",
	OpIntToPtr: "inttoptr", OpBitCast: "bitcast", OpAddrSpaceCast: "addrspacecast", OpCleanupPad: "cleanuppad",
	OpCatchPad: "catchpad", OpICmp: "icmp", OpFCmp: "fcmp", OpPhi: "phi",
	OpCall: "call", OpSelect: "select", OpVAArg: "va_arg", OpExtractElement: "extractelement",
	OpInsertElement: "insertelement", OpShuffleVector: "shufflevector", OpExtractValue: "extractvalue", OpInsertValue: "insertvalue",
	OpLandingPad: "landingpad", OpFreeze: "freeze",
}

func (op Opcode) String() string { return opcodeNames[op] }

// IsTerminator reports whether op ends a block.
func (op Opcode) IsTerminator() bool { return op >= OpRet && op <= OpCallBr }

// IsBinary reports whether op is an integer or floating-point binary operator.
func (op Opcode) IsBinary() bool { return op >= OpAdd && op <= OpXor }

// IsCast reports whether op is a conversion.
func (op Opcode) IsCast() bool { return op >= OpTrunc && op <= OpAddrSpaceCast }

// Flags is a set of an instruction's keywords.
type Flags uint32

// The flags, in the order in which they print. InBounds always comes with NUSW.
// Elementwise, and fast-math flags on sitofp and uitofp, are newer than LLVM 22.
const (
	Reassoc Flags = 1 << iota
	NNaN
	NInf
	NSZ
	ARcp
	Contract
	AFn
	InBounds
	NUSW
	NUW
	NSW
	Exact
	Disjoint
	NNeg
	SameSign
	Weak
	Volatile
	Elementwise
	InAlloca
	SwiftError
	Cleanup

	// Fast is every fast-math flag.
	Fast = Reassoc | NNaN | NInf | NSZ | ARcp | Contract | AFn
)

var flagNames = [...]string{
	"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "inbounds", "nusw", "nuw", "nsw",
	"exact", "disjoint", "nneg", "samesign", "weak", "volatile", "elementwise", "inalloca", "swifterror", "cleanup",
}

// Has reports whether f holds every flag of want.
func (f Flags) Has(want Flags) bool { return f&want == want }

func (f Flags) String() string {
	var words []string
	if f.Has(Fast) {
		words = append(words, "fast")
		f &^= Fast
	}
	if f.Has(InBounds) {
		f &^= NUSW
	}
	for i, name := range flagNames {
		if f.Has(1 << i) {
			words = append(words, name)
		}
	}
	return strings.Join(words, " ")
}

// Predicate is the condition of an icmp or fcmp.
type Predicate uint8

// The predicates. The bits of a floating-point one say when it holds:
// 1 equal, 2 greater, 4 less, 8 unordered.
const (
	FloatFalse Predicate = iota
	FloatOEQ
	FloatOGT
	FloatOGE
	FloatOLT
	FloatOLE
	FloatONE
	FloatORD
	FloatUNO
	FloatUEQ
	FloatUGT
	FloatUGE
	FloatULT
	FloatULE
	FloatUNE
	FloatTrue
	IntEQ
	IntNE
	IntUGT
	IntUGE
	IntULT
	IntULE
	IntSGT
	IntSGE
	IntSLT
	IntSLE
)

var predicateNames = [...]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
}

func (p Predicate) String() string { return predicateNames[p] }
