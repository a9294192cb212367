package cpp

import (
	"slices"
	"strings"
)

// IsInstructionClass reports whether the name is Instruction or one of its subclasses.
func IsInstructionClass(name string) bool {
	switch name {
	case "Instruction", "PHINode", "CallBase", "BinaryOperator", "UnaryOperator", "UnaryInstruction",
		"MemIntrinsic", "AnyMemIntrinsic", "VPIntrinsic", "MinMaxIntrinsic", "DbgVariableIntrinsic":
		return true
	case "MCInst", "Inst":
		return false
	}
	return strings.HasSuffix(name, "Inst") && !strings.Contains(name, ":") && !strings.HasPrefix(name, "SPIRV")
}

// IsInstruction reports whether the type is an instruction of LLVM IR, or points to one.
func (t Type) IsInstruction() bool {
	return IsInstructionClass(t.Name) && t.Qualifier == "" && !t.Array
}

// ClassTest returns the value and the classes that n tests for, if it is an
// isa, a dyn_cast or a call of isPHI.
func (n *Node) ClassTest() (value *Node, classes []string) {
	switch {
	case n.IsIsa(), n.IsDynCast(), n.IsCastInCondition():
		for _, class := range n.TypeArgs() {
			classes = append(classes, class.Name())
		}
		return n.Arg(0), classes
	case n.IsCall("isPHI"):
		return n.Receiver(), []string{"PHINode"}
	}
	return nil, nil
}

// IsCastInCondition reports whether n is a cast whose result is tested as if it were a dyn_cast's.
func (n *Node) IsCastInCondition() bool {
	// A PointerUnion, which is cast to a pointer type, may hold null.
	if !n.isCastOf("cast") || n.TypeArgs()[0].describedType().Pointer {
		return false
	}
	v := n.Initializes()
	return n.Parent.Is(Condition) && n.IsTested() || v.Is(InCondition) && v.Decl.Parent.Is(Condition) && !v.Decl.Parent.Parent.Is(Switch)
}

// IsPHITest reports whether n tells PHIs from other instructions.
func (n *Node) IsPHITest() bool {
	_, classes := n.ClassTest()
	return slices.Contains(classes, "PHINode") || n.Is(Qualified) && isPHIOpcode(n)
}

func isPHIOpcode(n *Node) bool { return n.Name() == "PHI" || n.Name() == "G_PHI" }

// Class returns the most that is known about the class of an instruction at
// this point: what a guard has found it to be, or else its declared type. An
// opcode other than PHI, or one of several classes, yields "other".
func (n *Node) Class() string { return n.ClassAt(n) }

// ClassAt is [Node.Class] with the guards of another point.
func (n *Node) ClassAt(point *Node) string {
	for _, fact := range point.Facts() {
		if class := fact.classOf(n); class != "" && class != "Instruction" {
			return class
		}
	}
	if value := n.Value().Type(); value.IsInstruction() && n.Type().Is("Instruction") {
		return value.Name
	}
	return n.Type().Name
}

func (f Fact) classOf(value *Node) string {
	if tested, classes := f.Cond.ClassTest(); f.Holds && tested.Aliases(value) {
		if len(classes) > 1 {
			return "other"
		}
		return classes[0]
	}
	subject, opcode := f.equality()
	switch subject = subject.Value(); {
	case !subject.IsCall("getOpcode") || !subject.Receiver().Aliases(value):
		if f.Holds && f.Cond.IsCall("match") && f.Cond.Arg(0).Aliases(value) {
			return "other"
		}
		return ""
	case isPHIOpcode(opcode):
		return "PHINode"
	}
	return "other"
}

// IsPHI reports whether n is declared or guarded as a PHI.
func (n *Node) IsPHI() bool { return n.Class() == "PHINode" }

// GuardedAgainstPHI reports whether a guard around n asks if it is a PHI.
func (n *Node) GuardedAgainstPHI() bool { return n.Guarded((*Node).IsPHITest) }

// GuardedAgainstTerminator reports whether a guard around n asks if it ends its block.
func (n *Node) GuardedAgainstTerminator() bool {
	return n.Guarded(func(test *Node) bool {
		_, classes := test.ClassTest()
		return test.IsCall("isTerminator", "getTerminator") || slices.Contains(classes, "InvokeInst")
	})
}

// CreatedClass returns the class of the instruction that n creates: "Value" if
// a builder may fold it, and "" if n creates none.
func (n *Node) CreatedClass() string {
	switch {
	case n.IsBuilderCall():
		if n.IsCall("CreatePHI") || n.Has(isPHIOpcode) {
			return "PHINode"
		}
		if class := builderResults[n.Name()]; class != "" {
			return class
		}
		return "Value"
	case n.Is(New), n.Is(Call) && n.Receiver() == nil && !n.IsCast():
		if t := n.Type(); t.IsInstruction() {
			return t.Name
		}
	case n.IsCall("clone", "getAsInstruction"):
		return "Instruction"
	}
	return ""
}
