package api

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
)

// Absence says when a function returns nothing.
type Absence struct {
	// What is "null", "empty" or the like, and When the input for which the result is that.
	What, When string
	// Ordinary is set if everyday input leads to it, so that only a test can rule it out.
	Ordinary bool
}

// CouldNotCompute is what ScalarEvolution returns in place of null.
const CouldNotCompute = "`SCEVCouldNotCompute`"

func null(when string) Absence      { return Absence{"null", when, false} }
func oftenNull(when string) Absence { return Absence{"null", when, true} }

var absences = newFacts(map[string]Absence{
	// LLVM IR.
	"CallBase::getCalledFunction ?::getCalledFunction":   oftenNull("for an indirect call"),
	"Constant::getSplatValue getSplatValue":              oftenNull("for a vector whose lanes differ"),
	"Constant::getAggregateElement":                      null("for a constant expression"),
	"Instruction::getMetadata GlobalObject::getMetadata": null("without that metadata"),
	"Function::getSubprogram":                            null("without debug info"),
	"Module::getFunction Module::getGlobalVariable Module::getNamedGlobal Module::getNamedValue Module::getNamedMetadata Module::getModuleFlag": null("if the module has none of that name"),
	"GlobalAlias::getAliaseeObject GlobalValue::getAliaseeObject":                                                                               null("for an alias of an expression"),
	"BasicBlock::getSinglePredecessor BasicBlock::getUniquePredecessor":                                                                         null("for a block with several predecessors"),
	"BasicBlock::getSingleSuccessor BasicBlock::getUniqueSuccessor":                                                                             null("for a block with several successors"),
	"Value::getSingleUndroppableUse Value::getUniqueUndroppableUser":                                                                            oftenNull("for a value with several uses"),
	"PHINode::hasConstantValue":                    oftenNull("if the incoming values differ"),
	"getLoadStorePointerOperand getPointerOperand": null("for another instruction"),
	`ConstantFoldBinaryOpOperands ConstantFoldCastOperand ConstantFoldCompareInstOperands ConstantFoldUnaryOpOperand ConstantFoldIntegerCast
	 ConstantFoldInstruction ConstantFoldInstOperands ConstantFoldLoadFromConst ConstantFoldLoadFromConstPtr ConstantFoldCall
	 ConstantFoldBinaryInstruction ConstantFoldCastInstruction ConstantFoldSelectInstruction ConstantFoldBinaryIntrinsic`: null("if the operands do not fold"),
	"simplifyInstruction simplifyBinOp simplifyCmpInst simplifyICmpInst simplifyFCmpInst simplifySelectInst simplifyCastInst": oftenNull("if nothing simplifies"),
	"emitStrLen emitStrChr emitMemChr emitMemCmp emitBCmp emitMalloc emitCalloc emitPutS emitPutChar emitStrCpy emitStpCpy":   null("where the library lacks that function"),

	// Analyses.
	"LoopInfoBase::getLoopFor ?::getLoopFor":                                         null("for a block in no loop"),
	"LoopBase::getLoopPreheader LoopBase::getLoopPredecessor LoopBase::getLoopLatch": null("for a loop that is not in simplified form"),
	"LoopBase::getExitingBlock LoopBase::getExitBlock LoopBase::getUniqueExitBlock":  null("for a loop with several exits"),
	"LoopBase::getParentLoop": null("for an outermost loop"),
	"Loop::getCanonicalInductionVariable Loop::getInductionVariable Loop::getLatchCmpInst Loop::getLoopGuardBranch": oftenNull("for a loop of another shape"),
	"?::getAnalysisIfAvailable getAnalysisIfAvailable AnalysisManager::getCachedResult ?::getCachedResult":          oftenNull("unless an earlier pass computed it"),
	`ScalarEvolution::getBackedgeTakenCount ScalarEvolution::getExitCount ScalarEvolution::getConstantMaxBackedgeTakenCount
	 ScalarEvolution::getSymbolicMaxBackedgeTakenCount ScalarEvolution::getPredicatedBackedgeTakenCount
	 PredicatedScalarEvolution::getBackedgeTakenCount PredicatedScalarEvolution::getSymbolicMaxBackedgeTakenCount
	 ?::getBackedgeTakenCount ?::getExitCount`: {CouldNotCompute, "for a loop whose count is not known", true},
	"ScalarEvolution::getPtrToIntExpr ScalarEvolution::getLosslessPtrToIntExpr": {CouldNotCompute, "for a pointer that is not integral", false},

	// SelectionDAG, GlobalISel and machine IR.
	"isConstOrConstSplat isConstOrConstSplatFP":                                         oftenNull("for a value that is no constant"),
	"BuildVectorSDNode::getConstantSplatNode BuildVectorSDNode::getConstantFPSplatNode": oftenNull("for a vector whose lanes differ"),
	"getOpcodeDef":         oftenNull("if another instruction defines the register"),
	"getConstantFPVRegVal": oftenNull("for a register that is no constant"),
	"MachineRegisterInfo::getUniqueVRegDef MachineRegisterInfo::getOneDef":         null("for a register without exactly one definition"),
	"MachineRegisterInfo::getOneNonDBGUse MachineRegisterInfo::getOneNonDBGUser":   oftenNull("for a register with several uses"),
	"MachineRegisterInfo::getRegClassOrNull MachineRegisterInfo::getRegBankOrNull": null("for a register that has none yet"),
	"MachineInstr::findRegisterDefOperand MachineInstr::findRegisterUseOperand":    null("if the instruction has no such operand"),
	"MachineBasicBlock::getBasicBlock":                                             null("for a block that the backend made"),
	"MachineMemOperand::getValue":                                                  null("for an access with no IR value"),
	"TargetRegisterInfo::getCommonSubClass MachineRegisterInfo::constrainRegClass": null("if the classes share no register"),
	`getIConstantVRegVal getIConstantVRegSExtVal getIConstantVRegValWithLookThrough getAnyConstantVRegValWithLookThrough
	 getFConstantVRegValWithLookThrough getIConstantSplatVal getIConstantSplatSExtVal getFConstantSplat
	 isConstantOrConstantSplatVector ConstantFoldBinOp`: {"empty", "for a register that is no constant", true},

	// VPlan.
	"VPValue::getDefiningRecipe ?::getDefiningRecipe": oftenNull("for a live-in"),
	"VPValue::getUnderlyingValue":                     null("for a value that VPlan made"),
	"VPValue::getSingleUser":                          oftenNull("for a value with several users"),

	// MLIR.
	"mlir::Value::getDefiningOp ?::getDefiningOp":                                                  oftenNull("for a block argument, or another operation than the one asked for"),
	"mlir::Operation::getParentOfType mlir::Region::getParentOfType ?::getParentOfType":            null("outside such an operation"),
	"mlir::Operation::getAttrOfType ?::getAttrOfType":                                              null("without such an attribute"),
	"mlir::SymbolTable::lookupNearestSymbolFrom mlir::SymbolTable::lookupSymbolIn ?::lookupSymbol": null("if there is no such symbol"),
	"mlir::TypeConverter::convertType ?::convertType":                                              null("for a type that cannot be converted"),
	"getConstantIntValue": {"empty", "for a value that is no constant", true},

	// clang.
	"clang::CallExpr::getDirectCallee clang::CallExpr::getCalleeDecl ?::getDirectCallee": oftenNull("for a call through a pointer"),
	"clang::CXXMemberCallExpr::getMethodDecl":                                            null("for a call through a pointer to a member"),
	"clang::NamedDecl::getIdentifier":                                                    oftenNull("for an operator, a constructor or an unnamed declaration"),
	"clang::Type::getAsCXXRecordDecl clang::Type::getAsRecordDecl clang::Type::getAsTagDecl clang::Type::getPointeeCXXRecordDecl ?::getAsCXXRecordDecl": null("for another type, or a dependent one"),
	"clang::Type::getAsArrayTypeUnsafe clang::ASTContext::getAsArrayType clang::ASTContext::getAsConstantArrayType":                                     null("for another type"),
	"clang::TagDecl::getDefinition clang::FunctionDecl::getDefinition clang::VarDecl::getDefinition clang::ObjCInterfaceDecl::getDefinition":            null("for what is only declared"),
	"clang::FunctionDecl::getBody clang::Decl::getBody":                                                                    null("for a function without a body"),
	"clang::VarDecl::getInit clang::FieldDecl::getInClassInitializer":                                                      null("without an initialiser"),
	"clang::ReturnStmt::getRetValue":                                                                                       oftenNull("for a bare `return`"),
	"clang::IfStmt::getElse clang::IfStmt::getInit clang::ForStmt::getInit clang::ForStmt::getCond clang::ForStmt::getInc": oftenNull("where that part is left out"),
	"clang::ObjCContainerDecl::getIdentifier clang::ObjCIvarDecl::getIdentifier clang::ObjCPropertyDecl::getIdentifier":    {},
	"clang::Decl::getAttr":                     null("without that attribute"),
	"clang::DeclaratorDecl::getTypeSourceInfo": null("for an implicit declaration"),
	"clang::Decl::getAsFunction":               null("for another declaration"),
	"clang::CXXRecordDecl::getDestructor":      null("until the destructor is declared"),
})

// Absence returns when the call gives nothing, if it can. Any function that returns an optional can.
func (c *Call) Absence() (Absence, bool) {
	if absence, listed := absences.lookUp(c); listed && (!c.IsOwn() || c.Node.Receiver() != nil) {
		return absence, absence != Absence{}
	}
	if !c.Constructs && (IsOptional(c.result()) || len(c.Overloads) == 0 && c.Node.Initializes() != nil && IsOptional(c.Node.StoredIn().Type())) {
		return Absence{What: "empty", When: "where there is no result"}, true
	}
	return Absence{}, false
}

var anyValue = newFunctions(`User::getOperand ?::getOperand User::operands ?::operands User::operand_values CallBase::getArgOperand CallBase::args
	PHINode::getIncomingValue PHINode::getIncomingValueForBlock PHINode::incoming_values StoreInst::getValueOperand
	StoreInst::getPointerOperand LoadInst::getPointerOperand GetElementPtrInst::getPointerOperand BranchInst::getCondition
	SelectInst::getCondition SelectInst::getTrueValue SelectInst::getFalseValue SwitchInst::getCondition ReturnInst::getReturnValue
	Value::users ?::users Value::user_back Value::user_begin Use::getUser ?::getUser instructions
	MachineRegisterInfo::getVRegDef MachineRegisterInfo::getUniqueVRegDef MachineRegisterInfo::use_instructions
	MachineRegisterInfo::use_nodbg_instructions getDefIgnoringCopies VPValue::users VPValue::getDefiningRecipe
	SDNode::getOperand SDValue::getOperand`)

// ReturnsAnyValue reports whether the call returns an operand, a user or a definition, or a range of them, which the input chooses freely.
func (c *Call) ReturnsAnyValue() bool { return anyValue.has(c) }

var commonQuestions = strings.Fields(`getType getParent getFunction getModule getContext getName hasName getDebugLoc getDataLayout getNumOperands
	getOperand getOperandUse operands users uses use_empty hasOneUse hasNUses getNumUses getNextNode getPrevNode dominates comesBefore
	count contains insert find lookup getIncomingBlock getMetadata hasMetadata getFunctionType arg_size getLoc getLoop`)

// IgnoresClass reports whether the call asks what can be asked of any instruction, and so tells nothing of its class.
func (c *Call) IgnoresClass() bool { return slices.Contains(commonQuestions, c.Name) }

// UnsignedConstant is a call that makes a constant of a value which it takes as unsigned.
type UnsignedConstant struct {
	// Type is the argument that gives the type or the width.
	Value, Type *syntax.Node
	// Signed says, in Markdown, what to use for a signed value.
	Signed string
	// Truncates is set if a value that does not fit is cut to the width, up to LLVM 22. The others assert from LLVM 20 on.
	Truncates bool
}

type constantMaker struct {
	value, width int
	signed       string
	truncates    bool
}

var constantMakers = newFacts(map[string]constantMaker{
	"APInt::APInt":                    {1, 0, "`/*isSigned=*/true`", false},
	"ConstantInt::get":                {1, 0, "`ConstantInt::getSigned`", true},
	"ScalarEvolution::getConstant":    {1, 0, "`/*isSigned=*/true`", true},
	"SelectionDAG::getConstant":       {0, 2, "`getSignedConstant`", false},
	"SelectionDAG::getTargetConstant": {0, 2, "`getSignedTargetConstant`", false},
	"IRBuilderBase::getIntN":          {1, 0, "`ConstantInt::getSigned`", true},
})

// UnsignedConstant returns the arguments of a call that makes a constant of a uint64_t.
func (c *Call) UnsignedConstant() (UnsignedConstant, bool) {
	maker, found := constantMakers.lookUp(c)
	constant := UnsignedConstant{c.Node.Arg(maker.value), c.Node.Arg(maker.width), maker.signed, maker.truncates}
	return constant, found && constant.Value != nil && constant.Type != nil
}
