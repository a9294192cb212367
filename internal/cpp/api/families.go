package api

import (
	"cmp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
)

// Family is a kind of instruction, and the ways in which code tests for it.
type Family struct {
	Classes []string
	// Predicates are methods without arguments, and Opcodes the last parts of the names of opcodes.
	Predicates, Opcodes []string
	// Bases holds the classes whose objects may or may not be of the kind.
	Bases []string
	// GivesValue is set if none has the type void.
	GivesValue bool
}

// PHI is the PHIs of LLVM IR, machine IR and VPlan.
var PHI = Family{
	Classes:    strings.Fields("PHINode GPhi VPHeaderPHIRecipe VPPhi VPIRPhi VPWidenPHIRecipe VPPhiAccessors"),
	Predicates: []string{"isPHI", "isPhi"},
	Opcodes:    []string{"PHI", "G_PHI"},
	GivesValue: true,
	Bases: strings.Fields(`Value User Instruction Operator FPMathOperator MachineInstr GenericMachineInstr
		VPValue VPUser VPDef VPRecipeBase VPSingleDefRecipe`),
}

// Terminator is the instructions that both end a block and give a value.
var Terminator = Family{
	Classes:    []string{"InvokeInst", "CallBrInst"},
	Predicates: []string{"isTerminator"},
	Opcodes:    []string{"Invoke", "CallBr"},
	GivesValue: true,
	Bases:      strings.Fields("Value User Instruction Operator FPMathOperator CallBase"),
}

// Has reports whether every object of a type is of the family.
func (f Family) Has(t syntax.Type) bool {
	return t.IsA(f.Classes...) || t.Class() == "" && t.Is(f.Classes...)
}

// HasOpcode reports whether an opcode is one of the family's, or a backend's own for the same, such as OpPhi.
func (f Family) HasOpcode(name string) bool {
	return slices.ContainsFunc(f.Opcodes, func(opcode string) bool { return strings.EqualFold(strings.TrimPrefix(name, "Op"), opcode) })
}

// MayHave reports whether some object of a type is of the family.
func (f Family) MayHave(t syntax.Type) bool {
	return f.Has(t) || slices.Contains(f.Bases, cmp.Or(t.Class(), t.Name))
}

// IsIRObject reports whether a type is in one of the hierarchies that isa and dyn_cast tell apart.
func IsIRObject(t syntax.Type) bool {
	return t.IsA("Value", "Type", "MachineInstr", "VPDef", "VPValue", "SDNode", "SCEV", "clang::Stmt", "clang::Decl", "clang::Type")
}

// IsIRBuilder reports whether a type builds LLVM IR.
func IsIRBuilder(t syntax.Type) bool {
	return t.IsA("IRBuilderBase") || t.Class() == "" && (t.Is("IRBuilder", "IRBuilderBase") || strings.HasSuffix(t.Name, "BuilderTy"))
}

// IsPosition reports whether a type is an iterator, or stands for one.
func IsPosition(t syntax.Type) bool {
	return strings.HasSuffix(t.Name, "iterator") && !strings.Contains(t.Name, "reverse") || t.Is("InsertPosition") || t.Pointer && t.Class() == "Instruction"
}

// IsRewriter reports whether a type is one of MLIR's rewriters.
func IsRewriter(t syntax.Type) bool {
	return t.IsA("mlir::RewriterBase") || t.Class() == "" && t.Is("RewriterBase", "PatternRewriter", "ConversionPatternRewriter")
}
