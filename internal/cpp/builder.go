package cpp

import (
	"regexp"
	"slices"
	"strings"
)

// builderName matches what an undeclared builder is called: often it is a
// member of a class that a header defines.
var builderName = regexp.MustCompile(`^(?:m_)?(?:B|IRB|MIB|[bB]uilder|M?IRBuilder)$`)

// IsIRBuilder reports whether the type builds LLVM IR.
func (t Type) IsIRBuilder() bool {
	return t.Is("IRBuilder", "IRBuilderBase", "InstrumentationIRBuilder", "NextNodeIRBuilder") || strings.HasSuffix(t.Name, "BuilderTy")
}

func (t Type) isBuilder() bool { return t.IsIRBuilder() || t.Is("MachineIRBuilder", "CSEMIRBuilder") }

// IsBuilder reports whether n is a builder of LLVM IR or machine IR.
func (n *Node) IsBuilder() bool {
	n = n.Object()
	if t := n.Type(); t.Known() {
		return t.isBuilder()
	}
	return n.IsCall("IRBuilder") || n.Is(Identifier, Member) && builderName.MatchString(n.Name())
}

// IsBuilderCall reports whether n asks a builder for an instruction.
func (n *Node) IsBuilderCall() bool {
	if !n.isEmitting() || n.Receiver() == nil {
		return false
	}
	// Projects derive builders of their own, and keep them under any name.
	name := n.Name()
	return n.Receiver().IsBuilder() || (builderResults[name] != "" || FoldsConstants(name)) && !strings.Contains(n.Receiver().Name(), "Folder")
}

var foldingMethod = regexp.MustCompile(`^Create(Trunc|[ZS]Ext|FP(To[US]I|Trunc|Ext|Cast)|[US]IToFP|PtrTo(Int|Addr)|IntToPtr|` +
	`(Trunc|[ZS]Ext)Or\w+|(Bit|Int|AddrSpace|Pointer|BitOrPointer|PointerBitCastOrAddrSpace)?Cast|` +
	`(NSW|NUW|Exact)?(F?(Add|Sub|Mul|Neg)|[USF](Div|Rem))(FMF)?|Shl|[LA]Shr|And|Or|Xor|Not|BinOp|UnOp|[IF]?Cmp[A-Z]*|` +
	`Is(Not)?(Null|Neg)|Select|Logical(And|Or|Op)|\w*GEP\w*|\w*PtrAdd|(Extract|Insert)(Element|Value)|ShuffleVector|VectorSplat|BinaryIntrinsic)$`)

// FoldsConstants reports whether the name is that of a method of LLVM 22's IRBuilder that may return a constant.
func FoldsConstants(method string) bool { return foldingMethod.MatchString(method) }

func (n *Node) isEmitting() bool {
	if !n.Is(Call) {
		return false
	}
	name := n.Name()
	return strings.HasPrefix(name, "Create") || strings.HasPrefix(name, "build")
}

// BuilderInScope returns the text that starts a call on the IR builder visible
// at n, such as "Builder." or "B->", or "" if there is none.
func (n *Node) BuilderInScope() string {
	access := ""
	for name := range n.Body().All(Identifier) {
		v := name.Var()
		switch {
		case v == nil:
			call := name.MethodCall()
			if access == "" && name.IsBuilder() && call != nil && !strings.HasPrefix(call.Name(), "build") &&
				(name.Text() != "B" || call.IsBuilderCall()) {
				access = name.Text() + name.Parent.Op
			}
		case !v.Type().IsIRBuilder(), !v.Is(DataMember) && (!n.Within(v.scope) || v.Name.Start > n.Start):
		case v.Type().Pointer:
			access = name.Text() + "->"
		default:
			access = name.Text() + "."
		}
	}
	return access
}

// builderResults holds the IRBuilder methods that return a class of
// instruction in LLVM 22, and so never fold.
var builderResults = map[string]string{
	"CreateAlloca": "AllocaInst", "CreateLoad": "LoadInst", "CreateAlignedLoad": "LoadInst",
	"CreateStore": "StoreInst", "CreateAlignedStore": "StoreInst", "CreateFence": "FenceInst",
	"CreateAtomicRMW": "AtomicRMWInst", "CreateAtomicCmpXchg": "AtomicCmpXchgInst",
	"CreatePHI": "PHINode", "CreateCall": "CallInst", "CreateIntrinsic": "CallInst",
	"CreateMemCpy": "CallInst", "CreateMemMove": "CallInst", "CreateMemSet": "CallInst",
	"CreateInvoke": "InvokeInst", "CreateCallBr": "CallBrInst", "CreateLandingPad": "LandingPadInst",
	"CreateBr": "BranchInst", "CreateCondBr": "BranchInst", "CreateSwitch": "SwitchInst",
	"CreateRet": "ReturnInst", "CreateRetVoid": "ReturnInst", "CreateUnreachable": "UnreachableInst",
	"CreateVAArg": "VAArgInst",
}

// IsNeverConstant reports whether a value is an instruction or an argument, or is built from one.
func (n *Node) IsNeverConstant() bool {
	if n == nil {
		return false
	}
	n.file.spend(1)
	value := n.Value()
	switch {
	case n.Type().IsInstruction(), n.Type().Is("Argument"), value.Type().IsInstruction(), value.IsCall("getArg", "CreateFreeze"):
		return true
	case value.Is(BracedList):
		return slices.ContainsFunc(value.Children, (*Node).IsNeverConstant)
	}
	return value.IsBuilderCall() && slices.ContainsFunc(value.Args(), (*Node).IsNeverConstant)
}

// IsVisiblyConstant reports whether an argument is a literal, a constant of the IR, a type or a name.
func (n *Node) IsVisiblyConstant() bool {
	value := n.Value()
	switch {
	case value.Is(Number, String, Strings, True, False, Null, Qualified):
		return true
	case value.Is(BracedList):
		return !slices.ContainsFunc(value.Children, func(element *Node) bool { return !element.IsVisiblyConstant() })
	case value.IsBuilderCall():
		return !value.EmitsInstruction()
	}
	return constantClass.MatchString(n.Type().Name) || constantClass.MatchString(value.Qualifier()) ||
		value.Is(Call) && constantGetter.MatchString(value.Name()) || value.Is(Identifier) && strings.HasSuffix(value.Text(), "Ty")
}

var (
	constantClass  = regexp.MustCompile(`^(Constant\w*|UndefValue|PoisonValue|Global\w+|\w*Type|LLT)$`)
	constantGetter = regexp.MustCompile(`^get(Int\d*N?|True|False|\w*Ty|\w*Type|Name|Size)$`)
)

// EmitsInstruction reports whether n is a builder call with an operand that is not visibly constant.
func (n *Node) EmitsInstruction() bool {
	isMLIR := n.IsCall("create") && (strings.HasSuffix(n.TypeArg(), "Op") && n.Receiver() != nil || strings.HasSuffix(n.Qualifier(), "Op") && n.MayBeNamesake())
	if !isMLIR && !n.IsBuilderCall() {
		return false
	}
	n.file.spend(1)
	return builderResults[n.Name()] != "" || slices.ContainsFunc(n.Args(), func(arg *Node) bool { return !arg.IsVisiblyConstant() })
}
