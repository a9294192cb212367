package flow

import (
	"cmp"
	"iter"
	"slices"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

// Source says how a value arises.
type Source int

// The ways in which a value arises.
const (
	// Unknown is a value that nothing gives, or that the analysis does not follow.
	Unknown Source = iota
	// Expression is the result of Node.
	Expression
	// Parameter is what the function or lambda is passed.
	Parameter
	// Element is each element of the range in Operand.
	Element
	// Output is what the call in Operand stores through a reference, as m_Value(X) does.
	Output
	// Merge is one of several values, by the path that was taken.
	Merge
)

// Value is the result of one evaluation. A variable has no value of its own: it gives what was last stored in it.
type Value struct {
	Source Source
	// Node is the expression, or else the name of the variable.
	Node *syntax.Node
	// Operand is the receiver of a call, or the operand of a unary operator, a member access or a subscript. It is never nil.
	Operand *Value
	// Args holds the arguments of a call, the sides of a binary operator, the items of a list, or an index.
	Args []*Value
	// Var is the first variable that holds the value, if any.
	Var *syntax.Var
	At  Point

	uses   []*syntax.Node
	inputs []Use    // of a merge
	merges []*Value // of which it is an input
	number int
}

// Nothing is the value of what is no expression.
var Nothing = func() *Value {
	v := &Value{}
	v.Operand = v
	return v
}()

// Exists reports whether v is the value of some expression or variable.
func (v *Value) Exists() bool { return v != Nothing }

// Is reports whether v is the result of an expression of one of the kinds.
func (v *Value) Is(kinds ...syntax.Kind) bool { return v.Source == Expression && v.Node.Is(kinds...) }

// IsCall reports whether v is the result of calling a function of one of the names.
func (v *Value) IsCall(names ...string) bool {
	return v.Source == Expression && v.Node.IsCall(names...)
}

// Call returns what the call that gives v resolves to.
func (v *Value) Call() *api.Call {
	if v.Source != Expression {
		return &api.Call{}
	}
	return v.file().Call(v.Node)
}

func (v *Value) file() *File { return v.At.block.function.file }

// Arg returns the i-th argument, counting from the end if i is negative.
func (v *Value) Arg(i int) *Value {
	if i < 0 {
		i += len(v.Args)
	}
	if i < 0 || i >= len(v.Args) {
		return Nothing
	}
	return v.Args[i]
}

// Type returns the type of the expression, or that of the variable which holds it if that says more.
func (v *Value) Type() syntax.Type {
	t := v.Node.Type()
	if v.Var != nil && t.Class() == "" && v.Var.Name.Type().Known() {
		return v.Var.Name.Type()
	}
	return t
}

// Spend counts one step of a search through v against the file's limit.
func (v *Value) Spend() {
	if v.Exists() {
		v.file().Spend(1)
	}
}

// Sibling returns the value of another expression of v's function.
func (v *Value) Sibling(n *syntax.Node) *Value { return v.At.block.function.use(n).Value }

// Here returns the value where it arises.
func (v *Value) Here() Use { return Use{v, v.At, v.Node} }

// Uses yields the expressions that give v, in the order in which they run: its own, and the variables that hold it.
func (v *Value) Uses() iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for _, n := range v.uses {
			if !yield(v.At.block.function.use(n)) {
				return
			}
		}
	}
}

// MayUses is [Value.Uses] with the uses of the merges that v flows into.
func (v *Value) MayUses() []Use {
	var uses []Use
	values := []*Value{v}
	for i := 0; i < len(values); i++ {
		v.Spend()
		uses = slices.AppendSeq(uses, values[i].Uses())
		for _, merge := range values[i].merges {
			if !slices.Contains(values, merge) {
				values = append(values, merge)
			}
		}
	}
	return uses
}

// inner returns the value that v is a cast, an address, a dereference or an iterator of, or nil.
func (v *Value) inner() *Value {
	switch {
	case v.Source != Expression:
		return nil
	case v.Node.Is(syntax.Pointer, syntax.CCast), v.Node.IsCall("getIterator", "get", "getNode", "getOperation", "getInstr") && len(v.Args) == 0 && v.Operand.Exists():
		return v.Operand
	case len(v.Args) == 1 && (v.Node.IsCast() || v.Node.IsCall("const_cast") || v.Call().Constructs && api.IsPosition(v.Call().Class)):
		return v.Args[0]
	}
	return nil
}

// Object returns v without the &, *, casts and iterators that leave it the same object.
func (v *Value) Object() *Value {
	for v.inner() != nil {
		v = v.inner()
	}
	return v
}

// Takes tells whether another value is v's operand, or one of its arguments.
func (v *Value) Takes(other *Value) bool {
	return v.Operand.Same(other) || slices.ContainsFunc(v.Args, other.Same)
}

// Same reports whether two values are the same object, or the result of asking the same of the same objects.
func (v *Value) Same(other *Value) bool { return v.Object().Equal(other.Object()) }

// Equal is [Value.Same] without looking through the outermost casts.
func (v *Value) Equal(other *Value) bool {
	return v.Exists() && other.Exists() && v.At.block.function == other.At.block.function && v.numbered() == other.numbered()
}

// numberKey is one step of the computation of a value: what is applied, to what came before and one more operand.
type numberKey struct {
	text            string
	earlier, latest int
	unique          *Value
}

// numbered gives equal numbers to equal computations. It takes every call but those that create or consume for pure.
func (v *Value) numbered() int {
	if v.number != 0 || !v.Exists() {
		return v.number
	}
	fn := v.At.block.function
	intern := func(key numberKey) int {
		if fn.numbers[key] == 0 {
			fn.numbers[key] = len(fn.numbers) + 1
		}
		return fn.numbers[key]
	}
	if v.Source != Expression || v.Is(syntax.New, syntax.Lambda, syntax.InitDeclarator) || v.IsCall("pop_back_val") || v.Call().Creates() {
		v.number = intern(numberKey{unique: v})
		return v.number
	}
	text := v.Node.Name()
	switch {
	case v.Is(syntax.Call) && len(v.Node.TypeArgs()) > 0:
		text += "<" + v.Node.TypeArgs()[0].Text()
	case len(v.Node.Children) == 0, v.Is(syntax.Qualified):
		text = v.Node.Text()
	case text == "":
		text = v.Node.Op
	}
	number := intern(numberKey{text: text, latest: v.Operand.Object().numbered()})
	for _, arg := range v.Args {
		number = intern(numberKey{earlier: number, latest: arg.Object().numbered()})
	}
	v.number = number
	return number
}

// Find returns the first of v and the values that it is computed from which matches, or nothing.
// It looks through variables, but only a few operations deep.
func (v *Value) Find(matches func(*Value) bool) *Value {
	const depth = 7
	return cmp.Or(v.find(matches, depth), Nothing)
}

func (v *Value) find(matches func(*Value) bool, depth int) *Value {
	if !v.Exists() || depth == 0 {
		return nil
	}
	v.Spend()
	if matches(v) {
		return v
	}
	found := v.Operand.find(matches, depth-1)
	for _, arg := range v.Args {
		if found == nil {
			found = arg.find(matches, depth-1)
		}
	}
	for _, input := range v.inputs {
		if found == nil {
			found = input.Value.find(matches, depth/2)
		}
	}
	return found
}

// Has reports whether [Value.Find] finds a value.
func (v *Value) Has(matches func(*Value) bool) bool { return v.Find(matches).Exists() }

// HasCall reports whether v is computed from a call of one of the names.
func (v *Value) HasCall(names ...string) bool {
	return v.Has(func(part *Value) bool { return part.IsCall(names...) })
}

// IsBoundBy reports whether one of the matchers, such as m_APInt, stored v.
func (v *Value) IsBoundBy(matchers ...string) bool {
	return slices.ContainsFunc(v.Leaves(), func(leaf Use) bool { return leaf.Value.Source == Output && leaf.Value.Operand.IsCall(matchers...) })
}

// Leaves returns what v may be, with every merge taken apart.
func (v *Value) Leaves() []Use {
	var leaves []Use
	seen := map[*Value]bool{}
	for pending := []Use{v.Here()}; len(pending) > 0; pending = pending[1:] {
		if u := pending[0]; u.Value.Source != Merge {
			leaves = append(leaves, u)
		} else if !seen[u.Value] {
			seen[u.Value] = true
			v.file().Spend(len(u.Value.inputs))
			pending = append(pending, u.Value.inputs...)
		}
	}
	return leaves
}

// IsLoopCarried reports whether v is a merge at the head of a loop.
func (v *Value) IsLoopCarried() bool { return v.Source == Merge && v.At.block.loop != nil }
