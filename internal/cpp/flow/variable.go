package flow

import (
	"cmp"
	"slices"

	"reviewbot/internal/cpp/syntax"
)

// variables finds what each local holds at each point, with a merge where paths join that differ.
type variables struct {
	fn     *function
	held   map[holding]*Value
	writes map[*syntax.Var][]*syntax.Node
	// carried holds the merges at the heads of loops whose back edges are still to be added.
	carried []*Value
}

// holding is a variable at the end of a block, as far as that has been built.
type holding struct {
	variable *syntax.Var
	block    *block
}

func newVariables(fn *function) *variables {
	return &variables{fn: fn, held: map[holding]*Value{}, writes: map[*syntax.Var][]*syntax.Node{}}
}

// outputOf returns the variable to which a call may assign through an argument.
func (s *variables) outputOf(arg *syntax.Node) *syntax.Node {
	name := arg
	if arg.IsOp(syntax.Pointer, "&") {
		name = arg.Operand()
	}
	v := name.Var()
	if !name.Is(syntax.Identifier) || v == nil {
		return nil
	}
	t, call := name.Type(), s.fn.file.Call(arg.PassedTo())
	isScalar := t.Pointer || t.Builtin
	// A function that is not known can only be meant to set a variable that has no value yet.
	isUnset := v.Is(syntax.Local) && (v.Init == nil || v.Init.Is(syntax.Null, syntax.Number, syntax.True, syntax.False))
	switch {
	case name.IsWritten():
		return name
	case name != arg && (isScalar || isUnset), call.MayAssign(arg.Position()) && (isScalar || !t.Reference):
		return name
	case isUnset && len(call.Overloads) == 0 && !arg.PassedTo().IsCast() && !arg.PassedTo().IsIsa() && !arg.PassedTo().IsAssert() && !arg.PassedTo().IsPattern():
		return name
	}
	return nil
}

// writesOf returns the mentions that may give a variable a new value.
func (s *variables) writesOf(v *syntax.Var) []*syntax.Node {
	writes, cached := s.writes[v]
	if !cached {
		for _, use := range v.Uses {
			arg := use
			if use.Parent.IsOp(syntax.Pointer, "&") {
				arg = use.Parent
			}
			if use.IsWritten() || arg.PassedTo() != nil && s.outputOf(arg) != nil {
				writes = append(writes, use)
			}
		}
		s.writes[v] = writes
	}
	return writes
}

// follows reports whether a mention of a variable gets the value that this function last stored.
// A lambda may run at any time, so that does not hold across one for a variable that changes.
func (s *variables) follows(name *syntax.Node) bool {
	v := name.Var()
	if v == nil || v.Is(syntax.DataMember, syntax.Global, syntax.Static) || !v.Name.Within(s.fn.node) {
		return false
	}
	writes := s.writesOf(v)
	if len(writes) == 0 {
		return true
	}
	s.fn.file.Spend(len(writes))
	home := v.Name.Enclosing(syntax.Lambda)
	isElsewhere := func(use *syntax.Node) bool { return use.Enclosing(syntax.Lambda) != home }
	return !isElsewhere(name) && !slices.ContainsFunc(writes, isElsewhere)
}

func (b *builder) define(name *syntax.Node, v *Value) {
	b.write(name, v)
	b.note(name, v)
}

func (b *builder) write(name *syntax.Node, v *Value) {
	if variable := name.Var(); variable != nil && v.Exists() {
		b.held[holding{variable, b.current}] = v
		v.Var = cmp.Or(v.Var, variable)
	}
}

func (b *builder) read(name *syntax.Node) *Value {
	v := name.Var()
	switch {
	case !b.follows(name):
	case len(b.writesOf(v)) == 0 && b.use(v.Name).Value.Exists():
		return b.use(v.Name).Value
	default:
		if held := b.heldAfter(v, b.current); held.Exists() {
			return held
		}
	}
	return b.newValue(Expression, name, Nothing)
}

func (s *variables) heldAfter(v *syntax.Var, at *block) *Value {
	key := holding{v, at}
	if held := s.held[key]; held != nil {
		return held
	}
	s.fn.file.Spend(1 + len(at.preds))
	isCarried := at.loop != nil && slices.ContainsFunc(s.writesOf(v), func(write *syntax.Node) bool { return write.Within(at.loop) })
	held, differs := Nothing, false
	for i, pred := range at.preds {
		incoming := s.heldAfter(v, pred)
		held, differs = incoming, differs || i > 0 && incoming != held
	}
	if differs || isCarried {
		held = &Value{Source: Merge, Node: v.Name, Operand: Nothing, Var: v, At: Point{at, at.start}}
		s.addInputs(held, at.preds)
	}
	if isCarried {
		s.carried = append(s.carried, held)
	}
	s.held[key] = held
	return held
}

func (s *variables) addInputs(merge *Value, preds []*block) {
	for _, pred := range preds {
		incoming := s.heldAfter(merge.Var, pred)
		merge.addInput(Use{incoming, pred.exit(), incoming.Node})
	}
}

func (s *variables) completeLoops() {
	// Completing one merge can bring up another.
	for ; len(s.carried) > 0; s.carried = s.carried[1:] {
		s.addInputs(s.carried[0], s.carried[0].At.block.back)
	}
}
