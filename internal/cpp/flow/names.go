package flow

import (
	"strings"

	"reviewbot/internal/cpp/syntax"
)

// Names tells the values that lead to one object.
type Names struct {
	// Root is the value that all of them are made from, by casts, & and *.
	Root *Value
	// depth is the number of dereferences from Root to the object.
	depth int
}

// Names returns the names of the object that lies that many dereferences from v.
func (v *Value) Names(depth int) Names {
	for inner := v.inner(); inner != nil && inner.Exists(); inner = v.inner() {
		// A value handle lets go of a dead object, and a slot that holds a pointer to one lives on.
		t, deeper := inner.Type(), depth+v.step()
		if strings.HasSuffix(t.Name, "VH") || t.Is("Use") || deeper > 1 || deeper < 0 || deeper == 1 && !t.Known() && !t.Pointer && v.step() == 0 {
			break
		}
		v, depth = inner, deeper
	}
	return Names{v, depth}
}

// Depth returns how many dereferences lead from a value to the object, if any do.
func (n Names) Depth(v *Value) (depth int, isName bool) {
	depth = n.depth
	// Each mention of a data member is a value of its own.
	for v != n.Root && (!n.Root.Is(syntax.Identifier) || !v.Equal(n.Root)) {
		if v.inner() == nil {
			return 0, false
		}
		v, depth = v.inner(), depth-v.step()
	}
	return depth, v.Exists() && (depth == 0 || depth == 1)
}

// Dereferences returns how many more there are from [Value.Object] to v than addresses are taken.
func (v *Value) Dereferences() int {
	count := 0
	for ; v.inner() != nil; v = v.inner() {
		count += v.step()
	}
	return count
}

// step is 1 for a dereference, and -1 for what takes an address.
func (v *Value) step() int {
	switch {
	case v.Node.IsOp(syntax.Pointer, "*"):
		return 1
	case v.Node.IsOp(syntax.Pointer, "&"), v.IsCall("getIterator") && !v.Node.Receiver().IsDereferenced():
		return -1
	}
	return 0
}
