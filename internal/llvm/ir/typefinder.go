package ir

import (
	"maps"
	"slices"
	"strings"
)

// NamedTypes returns the identified structs that the text defined, used or not, sorted by name.
func (m *Module) NamedTypes() []*Type {
	types := slices.DeleteFunc(slices.Collect(maps.Values(m.types)), func(t *Type) bool { return !t.isIdentified() })
	slices.SortFunc(types, func(a, b *Type) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(types)
}

// typeFinder meets identified structs in the order in which LLVM prints their definitions.
type typeFinder struct {
	structs []*Type
	seen    map[*Type]bool
	nodes   map[*MDNode]bool
}

func usedStructs(m *Module) []*Type {
	finder := &typeFinder{seen: map[*Type]bool{}, nodes: map[*MDNode]bool{}}
	for v := range m.allSymbols {
		switch v := v.(type) {
		case *Global:
			finder.typ(v.ValueType)
			finder.value(v.Init)
		case *Function:
			finder.function(v)
		}
	}
	for _, named := range m.NamedMetadata {
		for _, node := range named.Nodes {
			finder.metadata(node)
		}
	}
	return finder.structs
}

func (tf *typeFinder) function(f *Function) {
	tf.typ(f.Sig)
	tf.attributes(f.Attrs)
	for _, param := range f.Params {
		tf.attributes(param.Attrs)
	}
	for _, c := range []Constant{f.Personality, f.Prefix, f.Prologue} {
		tf.value(c)
	}
	for inst := range f.Instructions {
		tf.instruction(inst)
	}
}

func (tf *typeFinder) instruction(inst *Instruction) {
	tf.typ(inst.Typ)
	for use := range inst.Uses {
		tf.value(*use)
	}
	tf.typ(inst.ElemType)
	if inst.Call != nil {
		tf.attributes(inst.Call.Attrs)
		for _, attrs := range inst.Call.ArgAttrs {
			tf.attributes(attrs)
		}
	}
	for _, a := range inst.Metadata {
		tf.metadata(a.Node)
	}
	for _, record := range inst.Records {
		for _, arg := range record.Args {
			tf.metadata(arg)
		}
	}
}

func (tf *typeFinder) attributes(attrs Attributes) {
	for _, a := range attrs {
		tf.typ(a.Type)
	}
}

func (tf *typeFinder) value(v Value) {
	switch v := v.(type) {
	case *Instruction, *Param, *Block, *ConstInt, *ConstFloat, *Function, *Global:
	case *MetadataValue:
		tf.metadata(v.MD)
	case Constant:
		tf.typ(v.Type())
		if expr, ok := v.(*ConstExpr); ok {
			tf.typ(expr.ElemType)
		}
		for _, part := range Parts(v) {
			tf.value(part)
		}
	}
}

func (tf *typeFinder) metadata(root Metadata) {
	walkMetadata(root, func(md Metadata) bool {
		if wrapped, ok := md.(*MDValue); ok {
			tf.value(wrapped.Value)
		}
		node, ok := md.(*MDNode)
		isNew := ok && !tf.nodes[node]
		tf.nodes[node] = true
		return isNew
	})
}

func mayHoldStruct(t *Type) bool {
	for t != nil && t.Elem != nil {
		t = t.Elem
	}
	return t != nil && (t.Kind == StructKind || t.Kind == FunctionKind || t.Kind == TargetKind)
}

// typ marks a type as seen when it is put on the stack, not when it is taken, as LLVM does.
func (tf *typeFinder) typ(root *Type) {
	if !mayHoldStruct(root) {
		return
	}
	var stack []*Type
	push := func(t *Type) {
		if mayHoldStruct(t) && !tf.seen[t] {
			tf.seen[t] = true
			stack = append(stack, t)
		}
	}
	for push(root); len(stack) > 0; {
		t := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if t.isIdentified() {
			tf.structs = append(tf.structs, t)
		}
		for _, part := range slices.Backward(slices.Collect(t.parts)) {
			push(part)
		}
	}
}
