package api

import (
	"slices"
	"strings"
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
	"Function::getSubprogram":                            oftenNull("without debug info"),
	"Instruction::getDebugLoc MachineInstr::getDebugLoc": {"empty", "without debug info", true},
	"ReturnInst::getReturnValue":                         oftenNull("for `ret void`"),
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
	"DominatorTree::getNode":                 null("for an unreachable block"),
	"?::getIDom":                             null("for the entry block"),
	"MemorySSA::getMemoryAccess":             null("for an instruction that touches no memory"),
	"LoopInfoBase::getLoopFor ?::getLoopFor": null("for a block in no loop"),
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
	"SelectionDAG::getSplatValue BuildVectorSDNode::getSplatValue":                      {"empty", "for a vector whose lanes differ", true},
	"SelectionDAG::FoldConstantArithmetic SelectionDAG::FoldSetCC":                      {"empty", "if the operands do not fold", false},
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
	"?::getCurFunctionDecl ?::getCurMethodDecl getCurFunctionDecl":                                                         null("outside a function"),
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

// contentReaders are the methods that read through a handle, which may be empty.
var contentReaders = newFunctions(`DebugLoc::getLine DebugLoc::getCol DebugLoc::getScope DebugLoc::getInlinedAt
	SDValue::getOpcode SDValue::getOperand SDValue::getValueType SDValue::hasOneUse SDValue::isUndef`)

// ReadsContent reports whether the call fails on a receiver that is empty.
func (c *Call) ReadsContent() bool { return contentReaders.has(c) }

var argumentReaders = newFunctions(`isa cast dyn_cast TypeSwitch Value::replaceAllUsesWith ?::replaceAllUsesWith SelectionDAG::getNode
	?::replaceOpWithNewOp mlir::RewriterBase::replaceOpWithNewOp`)

// ReadsArgument reports whether the call fails on a null or empty argument in a position.
func (c *Call) ReadsArgument(position int) bool {
	takesOperands := c.Emits() && c.IsOnIRBuilder() || c.Class.Is("ConstantExpr") && c.Node.Receiver() == nil
	param := c.Param(position)
	return argumentReaders.has(c) || takesOperands && !param.Optional && param.Type.Pointer && param.Type.IsA("Value")
}

var anyValue = newFunctions(`User::getOperand ?::getOperand User::operands ?::operands User::operand_values CallBase::getArgOperand CallBase::args
	PHINode::getIncomingValue PHINode::getIncomingValueForBlock PHINode::incoming_values StoreInst::getValueOperand
	StoreInst::getPointerOperand LoadInst::getPointerOperand GetElementPtrInst::getPointerOperand BranchInst::getCondition
	SelectInst::getCondition SelectInst::getTrueValue SelectInst::getFalseValue SwitchInst::getCondition ReturnInst::getReturnValue
	Value::users ?::users Value::user_back Value::user_begin Use::getUser ?::getUser instructions
	MachineRegisterInfo::getVRegDef MachineRegisterInfo::getUniqueVRegDef MachineRegisterInfo::use_instructions
	MachineRegisterInfo::use_nodbg_instructions getDefIgnoringCopies VPValue::users VPValue::getDefiningRecipe
	SDNode::getOperand SDValue::getOperand mlir::Operation::getOperands mlir::Operation::getUsers mlir::Value::getUsers`)

var useLists = newFunctions(`Value::uses ?::uses MachineRegisterInfo::use_operands MachineRegisterInfo::use_nodbg_operands mlir::Value::getUses`)

// ReturnsUses reports whether the call returns all the uses of a value or a register.
func (c *Call) ReturnsUses() bool { return useLists.has(c) }

// ReturnsAnyValue reports whether the call returns an operand, a user or a definition, or a range of them, which the input chooses freely.
func (c *Call) ReturnsAnyValue() bool { return anyValue.has(c) }

var commonQuestions = strings.Fields(`getType getParent getFunction getModule getContext getName hasName getDebugLoc getDataLayout getNumOperands
	getOperand getOperandUse operands users uses use_empty hasOneUse hasNUses getNumUses getNextNode getPrevNode dominates comesBefore
	count contains insert find lookup getIncomingBlock getMetadata hasMetadata getFunctionType arg_size getLoc getLoop`)

// IgnoresClass reports whether the call asks what can be asked of any instruction, and so tells nothing of its class.
func (c *Call) IgnoresClass() bool { return slices.Contains(commonQuestions, c.Name) }

var sideQuestions = strings.Fields(`isDeclaration isInvalidDecl isSimple isVolatile isAtomic isUnordered hasOneUse use_empty hasName getSubReg
	hasOptNone hasOptSize hasMinSize skipFunction`)

// AsksAside reports whether the call asks something that says nothing of an object's type, operands or surroundings.
func (c *Call) AsksAside() bool { return slices.Contains(sideQuestions, c.Name) }
