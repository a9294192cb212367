package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
)

// builderName matches what a builder is called whose class is not known.
var builderName = regexp.MustCompile(`^(?:m_)?(?:B|IRB|MIB|[bB]uilder|M?IRBuilder)$`)

// IsOnIRBuilder reports whether the call is of a method of a builder of LLVM IR.
func (c *Call) IsOnIRBuilder() bool {
	return IsIRBuilder(c.Class) && !c.Constructs || c.isOnUnknownBuilder() && !strings.HasPrefix(c.Name, "build") && !strings.HasPrefix(c.Name, "create")
}

func (c *Call) isOnUnknownBuilder() bool {
	return c.Name != "" && !c.Class.Known() && builderName.MatchString(c.Node.Receiver().Object().Name())
}

// Emits reports whether the call asks a builder for an instruction, a recipe or an operation.
func (c *Call) Emits() bool {
	switch {
	case c.Constructs:
		return false
	case strings.HasPrefix(c.Name, "Create"):
		return c.IsOnIRBuilder()
	case strings.HasPrefix(c.Name, "build"):
		return c.Class.IsA("MachineIRBuilder") || c.isOnUnknownBuilder()
	case c.CreatesOperation():
		return true
	}
	return strings.HasPrefix(c.Name, "create") && c.Class.IsA("VPBuilder")
}

// CreatesOperation reports whether the call is one of MLIR's builder.create<Op>(...) and Op::create(builder, ...).
func (c *Call) CreatesOperation() bool {
	if c.Node.Receiver() != nil {
		return (c.Name == "create" || c.Name == "createOrFold") && len(c.Node.TypeArgs()) == 1 && (strings.HasSuffix(c.Node.TypeArg(), "Op") || c.Class.IsA("mlir::OpBuilder"))
	}
	return c.Name == "create" && strings.HasSuffix(c.Node.Scopes(), "Op") && c.info.Project == MLIR
}

// CreatesUnbuilt reports whether the call creates an instruction or a recipe without a builder.
func (c *Call) CreatesUnbuilt() bool {
	isFactory := c.Node.Is(syntax.New) || strings.HasPrefix(c.Name, "Create") && c.Node.Receiver() == nil
	return isFactory && c.Class.IsA("Instruction", "VPRecipeBase") || c.Name == "BuildMI" || c.Name == "getAsInstruction"
}

// isDeclaredByMacro reports whether the call is of a factory that the table lacks, such as BinaryOperator::CreateAdd.
func (c *Call) isDeclaredByMacro() bool {
	return strings.HasPrefix(c.Name, "Create") && len(c.Overloads) == 0 && c.Node.Receiver() == nil && c.Class.IsA("Instruction")
}

// Creates reports whether the call makes a new instruction, unless it folds.
func (c *Call) Creates() bool { return c.Emits() || c.CreatesUnbuilt() || c.Name == "clone" }

// CreatesA reports whether what the call creates is of a family, by its type or by an opcode among its arguments.
func (c *Call) CreatesA(family Family) bool {
	namesOpcode := func(n *syntax.Node) bool { return n.Is(syntax.Qualified) && family.HasOpcode(n.Name()) }
	return family.Has(c.Node.Type()) || slices.ContainsFunc(c.Node.Args(), func(arg *syntax.Node) bool {
		return namesOpcode(arg) || arg.IsCall("get") && namesOpcode(arg.Arg(0))
	})
}

// Opcode returns the argument that says which machine instruction the call creates, if one does.
func (c *Call) Opcode() *syntax.Node {
	switch c.Name {
	case "buildInstr":
		return c.Node.Arg(0)
	case "BuildMI":
		return cmp.Or(c.Node.Arg(3).Arg(0), c.Node.Arg(3))
	}
	return nil
}

// neverFolded return a Value *, which is an instruction all the same.
var neverFolded = regexp.MustCompile(`^Create(Freeze|.*(Reduce|Reverse|Splice|InvariantGroup|AccessIndex|VScale))$`)

// Folds reports whether the call is of an IR builder's method that gives a constant for constant operands.
func (c *Call) Folds() bool {
	result := c.result()
	return c.Emits() && c.IsOnIRBuilder() && result.Class() == "Value" && !neverFolded.MatchString(c.Name)
}

var simplifiers = newFunctions(`ScalarEvolution::getAddRecExpr ScalarEvolution::getAddExpr ScalarEvolution::getMulExpr
	ScalarEvolution::getUDivExpr ScalarEvolution::getZeroExtendExpr ScalarEvolution::getSignExtendExpr
	ScalarEvolution::getTruncateExpr SelectionDAG::getNode SelectionDAG::getBuildVector SelectionDAG::getSplatBuildVector
	SelectionDAG::getVectorShuffle SelectionDAG::getSetCC`)

// Simplifies reports whether the call builds a SCEV or a DAG node, and returns a simpler one of another class where it can.
func (c *Call) Simplifies() bool { return simplifiers.has(c) }

// Insertion says where a call puts what.
type Insertion struct {
	// Arg is the position. It is nil if the call takes none.
	Arg *syntax.Node
	// IsAfter is set if the place is the one that follows Arg, and IsFirst if it is the start of the block Arg.
	IsAfter, IsFirst bool
	// Builder is the builder that the call declares or moves, and Instruction an existing one that it puts there.
	Builder, Instruction *syntax.Node
}

var (
	// positioners take the position as their last argument.
	positioners = strings.Fields("SetInsertPoint setInsertPt setInsertPoint setInstr setInstrAndDebugLoc")
	// positionNames are those of the parameters that say where code goes.
	positionNames = strings.Fields("InsertBefore InsertPt InsertPos InsertPoint InsertionPoint InsertionPt InsertPosition InsPt IP MovePos SplitBefore")
	// positionArguments holds the positions of the functions whose parameter has another name.
	positionArguments = newFacts(map[string]int{
		"BuildMI TargetInstrInfo::copyPhysReg TargetInstrInfo::storeRegToStackSlot TargetInstrInfo::loadRegFromStackSlot TargetInstrInfo::reMaterialize": 1,
		"SCEVExpander::expandCodeFor ?::expandCodeFor": 2,
	})
)

// Insertion returns where the call puts instructions, or a builder.
func (c *Call) Insertion() Insertion {
	n := c.Node
	receiver, args := n.Receiver(), n.Args()
	switch position, isListed := positionArguments.lookUp(c); {
	case len(args) == 0 || c.info.Project == MLIR && !IsIRBuilder(c.Class) || c.info.Project == SandboxIR:
		return Insertion{}
	case c.Constructs && (IsIRBuilder(c.Class) || c.Class.IsA("MachineIRBuilder", "VPBuilder")):
		return c.builderInsertion()
	case slices.Contains(positioners, c.Name):
		return Insertion{Arg: n.Arg(-1), Builder: cmp.Or(receiver, n)}
	case receiver != nil && n.IsCall("insertAfter", "moveAfter") && len(args) == 1:
		return Insertion{Arg: args[0], IsAfter: true, Instruction: receiver}
	case receiver != nil && n.IsCall("insertBefore", "moveBefore", "moveBeforePreserving", "insertInto"):
		return Insertion{Arg: n.Arg(-1), Instruction: receiver}
	case n.IsCall("push_front") && receiver.IsCall("getInstList"):
		return Insertion{Arg: receiver.Receiver(), IsFirst: true, Instruction: args[0]}
	case n.IsCall("insert", "insertAfter") && len(args) == 2 && (c.Class.IsA("MachineBasicBlock") || receiver.IsCall("getInstList")):
		return Insertion{Arg: args[0], IsAfter: c.Name == "insertAfter", Instruction: args[1]}
	case n.IsCall("insert") && len(args) == 2 && c.Class.IsA("VPBasicBlock"):
		return Insertion{Arg: args[1], Instruction: args[0]}
	case strings.HasPrefix(c.Name, "InsertNewInst") && len(args) == 2:
		return Insertion{Arg: args[1], Instruction: args[0]}
	case n.IsCall("InsertPoint", "InsertPointTy") && len(args) == 2:
		return Insertion{Arg: args[1]}
	case c.isDeclaredByMacro() && len(args) > 2 && (n.Arg(-2).Has((*syntax.Node).IsString) || n.Arg(-2).IsCall("getName")):
		return Insertion{Arg: n.Arg(-1)} // The position follows the name.
	case n.IsCall("getAsInstruction"):
		return Insertion{Arg: args[0]}
	case isListed && (c.Name != "BuildMI" || len(args) > 3 && !args[1].Type().Is("DebugLoc", "MIMetadata") && !args[2].IsCall("get")):
		return Insertion{Arg: n.Arg(position)}
	}
	return Insertion{Arg: cmp.Or(c.Argument(positionNames...), c.blockIterator())}
}

var (
	inserterName = regexp.MustCompile(`(?i)insert|expand|create|emit|build|hoist|sink|materiali[sz]e|splitBasicBlock`)
	// debugRecordName matches the functions that place debug records, which are no instructions.
	debugRecordName = regexp.MustCompile(`Record|Marker`)
)

// blockIterator returns the only iterator into a block that is passed to a function whose name says that it makes code.
func (c *Call) blockIterator() *syntax.Node {
	iterators := slices.DeleteFunc(slices.Clone(c.Node.Args()), func(arg *syntax.Node) bool {
		return !arg.Type().Is("iterator") || arg.Type().Qualifier != "BasicBlock"
	})
	if len(iterators) != 1 || c.Constructs && !c.Node.Is(syntax.New) || !inserterName.MatchString(c.Name) || debugRecordName.MatchString(c.Name) {
		return nil
	}
	return iterators[0]
}

func (c *Call) builderInsertion() Insertion {
	builder, position := c.Node, c.Node.Arg(0)
	if c.Node.Is(syntax.InitDeclarator) {
		builder = c.Node.NameNode()
	}
	second := c.Node.Arg(1)
	if t := position.Type(); second != nil && !t.IsA("Instruction", "MachineInstr", "LLVMContext", "MachineFunction") && !second.Is(syntax.Null) {
		position = second
	}
	if t := position.Type(); t.Known() && !IsPosition(t) && !t.IsA("Value", "MachineInstr", "VPRecipeBase") {
		return Insertion{}
	}
	return Insertion{Arg: position, Builder: builder}
}

// MovesBuilder reports whether the call gives its receiver another position.
func (c *Call) MovesBuilder() bool {
	return slices.Contains(positioners, c.Name) || c.Node.IsCall("SetInsertPointPastAllocas", "restoreIP", "setMBB", "ClearInsertionPoint")
}

// SkipsPHIs reports whether the call returns a place in its block past the PHIs.
func (c *Call) SkipsPHIs() bool {
	return strings.HasPrefix(c.Name, "getFirstNonPHI") || strings.HasPrefix(c.Name, "SkipPHIs") || c.Name == "getFirstInsertionPt" || c.Name == "getFirstNonPhi"
}

// operand says which of a call's expressions a fact is about: an argument by its index, or the receiver.
type operand int

const receiver operand = -1

var erasers = newFacts(map[string]operand{
	`Value::eraseFromParent ?::eraseFromParent MachineInstr::eraseFromParent MachineBasicBlock::eraseFromParent VPRecipeBase::eraseFromParent
	 DbgRecord::eraseFromParent MachineInstr::eraseFromBundle ?::eraseFromBundle Value::deleteValue ?::deleteValue
	 mlir::Operation::erase mlir::Operation::destroy mlir::OpState::erase mlir::Block::erase`: receiver,
	`eraseInstFromFunction InstCombiner::eraseInstFromFunction ?::eraseInstFromFunction DeleteDeadBlock ReplaceInstWithInst
	 SelectionDAG::RemoveDeadNode SelectionDAG::DeleteNode MachineFunction::deleteMachineInstr eraseInstr
	 ReplaceNode deleteAndRecombine`: 0,
})

// Erases returns the expression for the object that the call frees.
func (c *Call) Erases() *syntax.Node {
	n := c.Node
	switch erased, found := erasers.lookUp(c); {
	case found && erased == receiver, n.IsCall("erase") && len(n.Args()) == 0 && c.mayBeOperation():
		return n.Receiver()
	case found && (c.Name != "ReplaceInstWithInst" || len(n.Args()) == 2):
		return n.Arg(int(erased))
	case c.IsRewriterErase(), n.IsCall("erase") && len(n.Args()) == 1 && c.Class.IsA("MachineBasicBlock"):
		return n.Arg(0)
	}
	return nil
}

var (
	movers = strings.Fields("removeFromParent moveBefore moveAfter moveBeforePreserving removeFromBundle")
	// conditionalErasers free their first argument if they can.
	conditionalErasers = newFunctions(`MergeBlockIntoPredecessor RecursivelyDeleteTriviallyDeadInstructions RecursivelyDeleteDeadPHINode
		TryToSimplifyUncondBranchFromEmptyBlock InlineFunction changeToCall changeToUnreachable replaceAndRecursivelySimplify`)
)

// MayUnlink returns the expression for an object that the call may take out of its list, be that by freeing it.
func (c *Call) MayUnlink() *syntax.Node {
	switch {
	case c.Node.Receiver() != nil && slices.Contains(movers, c.Name):
		return c.Node.Receiver()
	case conditionalErasers.has(c):
		return c.Node.Arg(0)
	}
	return c.Erases()
}

func (c *Call) mayBeOperation() bool {
	return c.Class.Class() == "" && (strings.HasSuffix(c.Class.Name, "Op") || c.Class.Is("Operation") || c.info.Project == MLIR && !c.Class.Is("string"))
}

// IsRewriterErase reports whether the call asks an MLIR rewriter to erase, which a conversion may defer.
func (c *Call) IsRewriterErase() bool {
	return c.Node.IsCall("eraseOp", "replaceOp", "replaceOpWithNewOp")
}

var rewrites = strings.Fields(`eraseOp eraseBlock replaceOp replaceOpWithNewOp replaceAllUsesWith replaceAllOpUsesWith replaceAllUsesExcept
	replaceUsesWithIf modifyOpInPlace updateRootInPlace finalizeOpModification inlineRegionBefore inlineBlockBefore mergeBlocks
	splitBlock moveOpBefore moveOpAfter createBlock clone`)

// Rewrites reports whether the call changes existing MLIR through a rewriter.
func (c *Call) Rewrites() bool { return IsRewriter(c.Class) && slices.Contains(rewrites, c.Name) }

var exits = newFunctions(`llvm_unreachable report_fatal_error reportFatalInternalError reportFatalUsageError report_bad_alloc_error
	PrintFatalError abort exit fatal LLVM_BUILTIN_TRAP __builtin_unreachable`)

// NeverReturns reports whether the call ends the program.
func (c *Call) NeverReturns() bool { return exits.has(c) }
