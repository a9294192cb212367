package api

// Precondition is what a method asserts of its receiver.
type Precondition struct {
	// Unmet names the input on which it fails.
	Unmet string
	// Test is the call that tells.
	Test string
}

var preconditions = newFacts(map[string]Precondition{
	"GlobalVariable::getInitializer":                                     {"a global that is only declared", "hasInitializer()"},
	"Function::getEntryBlock":                                            {"a function that is only declared", "isDeclaration()"},
	"BranchInst::getCondition":                                           {"an unconditional branch", "isConditional()"},
	"MachineOperand::getReg MachineOperand::isDef MachineOperand::isUse": {"an operand that is no register", "isReg()"},
	"MachineOperand::getImm":                                             {"an operand that is no immediate", "isImm()"},
	"clang::FunctionDecl::getName":                                       {"an operator or a constructor", "getIdentifier()"},
})

// Precondition returns what the call asserts, if that is listed.
func (c *Call) Precondition() (Precondition, bool) { return preconditions.lookUp(c) }
