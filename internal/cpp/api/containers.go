package api

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
)

// Container says how a collection keeps its elements. It is zero for other types.
type Container struct {
	IsSequence, IsMap, IsSet bool
	// Moves is set if an insertion may move every element.
	Moves bool
	// Hashed is set if the elements come in the order of their hashes.
	Hashed bool
}

var containers = byName(map[string]Container{
	"SmallVector SmallVectorImpl vector":                 {IsSequence: true, Moves: true},
	"ArrayRef MutableArrayRef array deque list":          {IsSequence: true},
	"SetVector SmallSetVector":                           {IsSequence: true, IsSet: true, Moves: true},
	"DenseMap SmallDenseMap ValueMap":                    {IsMap: true, Moves: true, Hashed: true},
	"MapVector SmallMapVector":                           {IsMap: true, Moves: true},
	"unordered_map":                                      {IsMap: true, Hashed: true},
	"map":                                                {IsMap: true},
	"DenseSet SmallDenseSet SmallPtrSet SmallPtrSetImpl": {IsSet: true, Moves: true, Hashed: true},
	"unordered_set":                                      {IsSet: true, Hashed: true},
	"set SmallSet":                                       {IsSet: true},
})

func byName[T any](rows map[string]T) map[string]T {
	table := map[string]T{}
	for names, value := range rows {
		for name := range strings.FieldsSeq(names) {
			table[name] = value
		}
	}
	return table
}

// ContainerOf returns how a type keeps its elements.
func ContainerOf(t syntax.Type) Container {
	if t.Array {
		return Container{}
	}
	return containers[t.Name]
}

// IsOptional reports whether a value of the type may hold nothing, which * and -> then assert on.
func IsOptional(t syntax.Type) bool {
	return t.Is("optional", "Optional", "FailureOr", "Expected", "ErrorOr", "MaybeAlign") && !t.Pointer
}

// IsView reports whether a value of the type points to data that it does not own.
func IsView(t syntax.Type) bool {
	isClass := t.Is("StringRef", "ArrayRef", "MutableArrayRef", "string_view", "function_ref", "ValueRange", "TypeRange")
	return isClass && !t.Pointer || t.Is("char") && t.Pointer
}

// OwnsData reports whether a value of the type frees, when it dies, the data that a view of it points to.
func OwnsData(t syntax.Type) bool {
	return t.IsObject() && t.Is("string", "SmallString", "SmallVector", "vector")
}

// listElements gives the classes that are intrusive lists, and what they hold.
var listElements = map[string]string{
	"Module": "Function", "Function": "BasicBlock", "BasicBlock": "Instruction",
	"MachineFunction": "MachineBasicBlock", "MachineBasicBlock": "MachineInstr", "VPBasicBlock": "VPRecipeBase",
	"mlir::Region": "mlir::Block", "mlir::Block": "mlir::Operation",
}

// iteratedElement returns the class to which an iterator of an intrusive list points. A block's other iterators, such as succ_iterator, are not that.
func iteratedElement(iterator syntax.Type) string {
	if !slices.Contains([]string{"iterator", "instr_iterator", "reverse_iterator", "reverse_instr_iterator"}, strings.TrimPrefix(iterator.Name, "const_")) {
		return ""
	}
	return listElements[iterator.Qualifier]
}

// rangeElements gives what the ranges hold whose types the table cannot follow.
var rangeElements = newFacts(map[string]string{
	"instructions BasicBlock::instructionsWithoutDebug": "Instruction",
	"BasicBlock::phis": "PHINode",
	"successors predecessors Loop::blocks Loop::getBlocks": "BasicBlock*",
	"Function::args":    "Argument",
	"Module::functions": "Function",
	"Module::globals":   "GlobalVariable",
	"Value::users":      "User*",
	"Value::uses User::operands CallBase::args PHINode::incoming_values": "Use",
	"User::operand_values": "Value*",
	"MachineBasicBlock::instrs MachineBasicBlock::phis MachineBasicBlock::terminators MachineRegisterInfo::use_instructions MachineRegisterInfo::use_nodbg_instructions": "MachineInstr",
	"MachineBasicBlock::successors MachineBasicBlock::predecessors": "MachineBasicBlock*",
	"MachineInstr::operands MachineInstr::explicit_operands MachineInstr::defs MachineInstr::uses MachineRegisterInfo::use_operands MachineRegisterInfo::use_nodbg_operands MachineRegisterInfo::reg_operands": "MachineOperand",
	"SDNode::users":                                   "SDNode*",
	"SDNode::ops SDNode::op_values":                   "SDValue",
	"VPBasicBlock::phis":                              "VPRecipeBase",
	"VPValue::users":                                  "VPUser*",
	"mlir::Value::getUsers mlir::Operation::getUsers": "mlir::Operation*",
	"mlir::Value::getUses mlir::Operation::getUses":   "mlir::OpOperand",
})

var linkedRanges = newFunctions(`instructions Value::users Value::uses ?::users ?::uses BasicBlock::phis ?::phis BasicBlock::getInstList
	Module::functions Module::globals Module::aliases Module::ifuncs Module::getFunctionList ?::functions ?::globals
	MachineBasicBlock::instrs MachineBasicBlock::phis MachineBasicBlock::terminators ?::instrs ?::terminators VPBasicBlock::phis
	MachineRegisterInfo::use_instructions MachineRegisterInfo::use_nodbg_instructions MachineRegisterInfo::reg_instructions
	MachineRegisterInfo::use_operands MachineRegisterInfo::use_nodbg_operands MachineRegisterInfo::reg_operands
	mlir::Value::getUsers mlir::Value::getUses mlir::Operation::getUsers mlir::Operation::getUses
	mlir::Block::getOps mlir::Block::getOperations mlir::Block::without_terminator mlir::Region::getOps
	?::getOps ?::getOperations ?::without_terminator ?::getUses`)

// IsLinkedRange reports whether an expression ranges over an intrusive list or a list of uses, and so steps from the current element.
func (i *Info) IsLinkedRange(over *syntax.Node) bool {
	call := i.Call(over)
	isUsers := call.Name == "getUsers" && call.Class.Class() == "" && len(over.Args()) == 0
	isSlice := over.IsCall("make_range") && (iteratedElement(i.TypeOf(over.Arg(0))) != "" || over.Arg(0).IsCall("getIterator"))
	return listElements[i.TypeOf(over).Class()] != "" || isSlice || linkedRanges.has(call) || isUsers
}

// Grows reports whether the call may insert into its receiver.
func (c *Call) Grows() bool {
	return c.Node.IsCall("push_back", "emplace_back", "append", "insert", "emplace", "try_emplace", "insert_or_assign", "insert_range", "resize", "reserve") &&
		c.Node.Receiver() != nil
}
