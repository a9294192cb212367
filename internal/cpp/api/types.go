package api

import (
	"maps"
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
)

// TypeOf returns the type of an expression, or for a function that of its result. It is zero if unknown.
func (i *Info) TypeOf(n *syntax.Node) syntax.Type {
	if n == nil {
		return syntax.Type{}
	}
	if v := n.Var(); v != nil {
		n = v.Name
	}
	t := i.types[n]
	if t == nil {
		t = &syntax.Type{}
		i.types[n] = t // A recursive lambda has no type yet.
		*t = i.infer(n)
	}
	return *t
}

func (i *Info) infer(n *syntax.Node) syntax.Type {
	if v := n.Var(); v != nil {
		return i.declaredType(v)
	}
	switch n.Kind {
	case syntax.Identifier:
		return i.FieldType(n)
	case syntax.This:
		return pointerTo(i.Named(i.contextAt(n).scope))
	case syntax.Member:
		return i.fieldType(i.objectOf(n), n.Name())
	case syntax.Pointer:
		if n.Op == "&" {
			return pointerTo(i.TypeOf(n.Operand()))
		}
		return i.pointee(i.TypeOf(n.Operand()))
	case syntax.Binary:
		if n.IsOp(syntax.Binary, "<<", "+", "-", "*", "&", "|") && i.isInteger(n.Field("left")) && i.isInteger(n.Field("right")) {
			return syntax.Type{Name: "integer", Builtin: true}
		}
	case syntax.Increment:
		return i.TypeOf(n.Operand())
	case syntax.Subscript:
		return i.indexed(i.TypeOf(n.Operand()))
	case syntax.Ternary:
		if then, otherwise := i.TypeOf(n.Field("consequence")), i.TypeOf(n.Field("alternative")); then.Name == otherwise.Name {
			return then
		}
	case syntax.New:
		return pointerTo(i.Spelled(n))
	case syntax.CCast, syntax.BracedValue, syntax.Function, "type_descriptor":
		return i.Spelled(n)
	case syntax.Call:
		return i.resultType(n)
	}
	return syntax.Type{}
}

// FieldType returns the type of a data member that a method or a constructor names.
func (i *Info) FieldType(name *syntax.Node) syntax.Type {
	if fields := i.find(i.contextAt(name), name.Text(), isKind(Field)); len(fields) > 0 {
		return i.typeOfMember(fields[0])
	}
	return i.Named(conventionalNames[name.Text()])
}

func (i *Info) isInteger(n *syntax.Node) bool {
	t := i.TypeOf(n)
	return n.Is(syntax.Number) || t.Builtin && !t.Pointer
}

// conventionalNames gives the types of the members that passes declare in headers of their own, which are not at hand.
var conventionalNames = map[string]string{
	"DAG": "SelectionDAG", "CurDAG": "SelectionDAG", "SE": "ScalarEvolution", "MRI": "MachineRegisterInfo",
	"TII": "TargetInstrInfo", "MIRBuilder": "MachineIRBuilder", "IRB": "IRBuilderBase",
}

// Spelled resolves the type that a node writes out.
func (i *Info) Spelled(n *syntax.Node) syntax.Type { return i.resolve(i.contextAt(n), n.Spelled()) }

func (i *Info) typeOfMember(m *Member) syntax.Type { return i.resolve(i.contextOf(m), m.Type) }

func pointerTo(t syntax.Type) syntax.Type {
	t.Array, t.Pointer, t.Reference = t.Array || t.Pointer, true, false
	return t
}

func (i *Info) declaredType(v *syntax.Var) syntax.Type {
	if v.Spelled.Name != "auto" {
		return i.resolve(i.contextAt(v.Name), v.Spelled)
	}
	t := i.TypeOf(v.Init)
	if v.Is(syntax.LoopVariable) {
		t = i.ElementOf(v.Range())
	}
	t.Pointer, t.Reference = t.Pointer || v.Spelled.Pointer, v.Spelled.Reference
	return t
}

// objectOf returns the type in which a member access looks.
func (i *Info) objectOf(access *syntax.Node) syntax.Type {
	t := i.TypeOf(access.Operand())
	if access.Op != "->" {
		return t
	}
	if t = i.pointee(t); IsOptional(i.TypeOf(access.Operand())) || t.Pointer {
		t.Pointer = false
	}
	return t
}

func (i *Info) fieldType(object syntax.Type, name string) syntax.Type {
	if position := slices.Index([]string{"first", "second"}, name); position >= 0 && object.Is("pair") {
		return object.Arg(position)
	}
	if fields := i.inherited(object.Class(), name, isKind(Field)); object.Class() != "" && len(fields) > 0 {
		return i.typeOfMember(fields[0])
	}
	return syntax.Type{}
}

// pointee returns the type of *x.
func (i *Info) pointee(t syntax.Type) syntax.Type {
	switch {
	case t.Array:
		t.Array = false
		return t
	case t.Pointer:
		t.Pointer, t.Reference = false, false
		return t
	case IsOptional(t), t.Is("unique_ptr", "shared_ptr", "IntrusiveRefCntPtr"):
		return t.Arg(0)
	case strings.HasSuffix(t.Name, "iterator"):
		return i.Named(iteratedElement(t))
	case t.Class() == "":
		return syntax.Type{}
	}
	if arrows := i.inherited(t.Class(), "operator->", isKind(Function)); len(arrows) > 0 {
		target := i.typeOfMember(arrows[0])
		target.Pointer = false
		return target
	}
	if slices.Contains(slices.Collect(maps.Values(conventionalNames)), t.Class()) {
		return t // The name does not say whether it is a pointer.
	}
	return syntax.Type{}
}

// indexed returns the type of x[n].
func (i *Info) indexed(t syntax.Type) syntax.Type {
	switch container := ContainerOf(t); {
	case t.Array, t.Pointer:
		return i.pointee(t)
	case container.IsMap:
		return referenceTo(t.Arg(1))
	case container.IsSequence:
		return referenceTo(t.Arg(0))
	}
	return syntax.Type{}
}

func referenceTo(t syntax.Type) syntax.Type {
	t.Reference = t.Known()
	return t
}

// ElementOf returns the type of the elements of a range.
func (i *Info) ElementOf(over *syntax.Node) syntax.Type {
	t := i.TypeOf(over)
	switch container := ContainerOf(t); {
	case over.IsCall("make_early_inc_range", "reverse", "drop_begin", "drop_end", "make_filter_range", "to_vector"):
		return i.ElementOf(over.Arg(0))
	case container.IsMap:
		return syntax.Type{Name: "pair", Args: t.Args}
	case container != Container{}:
		return t.Arg(0)
	case listElements[t.Class()] != "":
		return i.Named(listElements[t.Class()])
	}
	element, _ := rangeElements.lookUp(i.Call(over))
	class, isPointer := strings.CutSuffix(element, "*")
	t = i.Named(class)
	t.Pointer = isPointer
	return t
}

func (i *Info) resultType(n *syntax.Node) syntax.Type {
	call := i.Call(n)
	object, container := call.Class, ContainerOf(call.Class)
	switch {
	case n.IsCast():
		return i.castType(n)
	case call.Constructs:
		return object
	case n.IsCall("to_string") && n.Qualifier() == "std", n.IsCall("str") && object.Is("stringstream", "ostringstream"), n.IsCall("substr") && object.Is("string"):
		return syntax.Type{Name: "string", Qualifier: "std"}
	case n.IsCall("value") && IsOptional(object):
		return object.Arg(0)
	case n.IsCall("lookup", "at") && container.IsMap:
		return object.Arg(1)
	case n.IsCall("front", "back", "emplace_back") && container.IsSequence:
		return referenceTo(object.Arg(0))
	case n.IsCall("pop_back_val") && container.IsSequence:
		return object.Arg(0)
	case n.IsCall("getIterator") && object.IsA("Instruction"):
		return typeNamed("BasicBlock::iterator")
	case n.IsCall("next", "prev") && n.Qualifier() == "std":
		return i.TypeOf(n.Arg(0))
	}
	if class, isListed := templateResults.lookUp(call); isListed {
		return pointerTo(i.Named(class))
	}
	if call.isDeclaredByMacro() {
		return pointerTo(object)
	}
	return call.result()
}

// templateResults gives the class to which the methods point that come from a base template.
var templateResults = newFacts(map[string]string{
	`Instruction::getParent Loop::getHeader Loop::getLoopPreheader Loop::getLoopLatch Loop::getLoopPredecessor Loop::getExitBlock
	 Loop::getUniqueExitBlock Loop::getExitingBlock BasicBlock::getNextNode BasicBlock::getPrevNode`: "BasicBlock",
	"Instruction::getNextNode Instruction::getPrevNode":   "Instruction",
	"MachineInstr::getNextNode MachineInstr::getPrevNode": "MachineInstr",
	"LoopInfo::getLoopFor Loop::getParentLoop":            "Loop",
})

func (i *Info) castType(cast *syntax.Node) syntax.Type {
	t, operand := i.TypeOf(cast.TypeArgs()[0]), i.TypeOf(cast.Arg(0))
	if !t.Known() {
		t = i.Spelled(cast.TypeArgs()[0])
	}
	isHandle := i.Project == MLIR && (t.Class() == "" || strings.HasPrefix(t.Class(), "mlir::"))
	isReference := !operand.Pointer && t.IsA(operand.Class()) && !cast.IsDynCast()
	t.Pointer = t.Pointer || !cast.IsCall("static_cast") && !isHandle && !isReference
	return t
}
