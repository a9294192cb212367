package ir

import (
	"maps"
	"slices"
)

// Clone returns a copy of m that prints alike, and that can be edited without changing m.
// Only what is never modified is shared: types, the data layout, and constants that name no symbol.
// Like every copy made here it only reads the original, so several goroutines may make one at once.
func (m *Module) Clone() *Module {
	c := newCloner(m.header())
	c.into.Asm, c.into.lastSuffix = slices.Clone(m.Asm), m.lastSuffix
	for _, g := range m.Globals {
		c.into.Add(c.shell(g))
	}
	for _, f := range m.Functions {
		c.into.Add(c.shell(f))
	}
	for number, v := range m.numbered {
		if copied, ok := c.values[v].(GlobalValue); ok {
			c.into.numbered[number] = copied
		}
	}
	for _, named := range m.NamedMetadata {
		c.namedMetadata(named)
	}
	c.fill()
	return c.into
}

// CloneEmpty returns a module for the target of m, with its module flags, to [Module.Import] into.
func (m *Module) CloneEmpty() *Module {
	c := newCloner(m.header())
	for _, named := range m.NamedMetadata {
		if named.Name == "llvm.module.flags" {
			c.namedMetadata(named)
		}
	}
	c.fill()
	return c.into
}

func (m *Module) header() *Module {
	return &Module{
		SourceFilename: m.SourceFilename, Triple: m.Triple, Layout: m.Layout, TypedPointers: m.TypedPointers,
		symbols: map[string]GlobalValue{}, numbered: map[string]GlobalValue{},
		types: maps.Clone(m.types), metadataKinds: maps.Clone(m.metadataKinds),
	}
}

// Import adds a copy of f under a name, made unique as by [Module.Add], and returns it. Each
// symbol that f refers to is taken to be the one in m of that name and type; where m has none it
// is copied too, with its body or initializer. Identified structs of one name must be alike.
func (m *Module) Import(f *Function, name string) *Function {
	c := newCloner(m)
	copied := c.functionShell(f)
	copied.Name = name
	m.Add(copied)
	c.fill()
	return copied
}

// Extract returns a copy of f in a new module that holds only what it refers to.
func (f *Function) Extract() *Function { return f.Module.CloneEmpty().Import(f, f.Name) }

// Clone returns a copy of f that refers to the same symbols, itself included.
// The module of f is its module too, but does not list it.
func (f *Function) Clone() *Function {
	c := newCloner(nil)
	copied := c.functionShell(f)
	delete(c.values, f)
	c.fill()
	return copied
}

// Clone returns a copy of i, in no block, with the same operands and metadata nodes.
func (i *Instruction) Clone() *Instruction {
	copied := *i
	copied.Block, copied.Records = nil, nil
	copied.unshare()
	return &copied
}

// unshare gives a shallow copy of an instruction its own lists.
func (i *Instruction) unshare() {
	i.Operands, i.Incoming, i.Indices = slices.Clone(i.Operands), slices.Clone(i.Incoming), slices.Clone(i.Indices)
	i.UnknownFlags, i.Metadata = slices.Clone(i.UnknownFlags), slices.Clone(i.Metadata)
	if i.Atomic != nil {
		i.Atomic = new(*i.Atomic)
	}
	if i.Call == nil {
		return
	}
	call := new(*i.Call)
	call.Attrs, call.RetAttrs, call.Targets = slices.Clone(call.Attrs), slices.Clone(call.RetAttrs), slices.Clone(call.Targets)
	call.ArgAttrs = mapped(call.ArgAttrs, slices.Clone)
	call.Bundles = mapped(call.Bundles, func(b Bundle) Bundle { return Bundle{b.Tag, slices.Clone(b.Inputs)} })
	i.Call = call
}

func mapped[T any](items []T, change func(T) T) []T {
	items = slices.Clone(items)
	for n, item := range items {
		items[n] = change(item)
	}
	return items
}

// cloner copies in two steps, as references form cycles: a shell is a copy that still refers
// to the originals, and fill redirects those references.
type cloner struct {
	// into is nil where symbols are not copied.
	into   *Module
	values map[Value]Value
	nodes  map[*MDNode]*MDNode

	symbolShells []GlobalValue
	nodeShells   []*MDNode
}

func newCloner(into *Module) *cloner {
	return &cloner{into: into, values: map[Value]Value{}, nodes: map[*MDNode]*MDNode{}}
}

func (c *cloner) shell(v GlobalValue) GlobalValue {
	if f, ok := v.(*Function); ok {
		return c.functionShell(f)
	}
	g := new(*v.(*Global))
	g.Keywords = slices.Clone(g.Keywords)
	c.values[v], c.symbolShells = g, append(c.symbolShells, g)
	return g
}

func (c *cloner) functionShell(f *Function) *Function {
	copied := new(*f)
	copied.names, copied.RetAttrs = nil, slices.Clone(f.RetAttrs)
	c.values[f], c.symbolShells = copied, append(c.symbolShells, copied)
	copied.Params = mapped(f.Params, func(p *Param) *Param {
		param := &Param{Name: p.Name, Typ: p.Typ, Attrs: slices.Clone(p.Attrs), Func: copied}
		if len(f.Blocks) > 0 {
			c.values[p] = param
		}
		return param
	})
	copied.Blocks = mapped(f.Blocks, func(b *Block) *Block {
		block := &Block{Name: b.Name, Instrs: make([]*Instruction, len(b.Instrs)), Func: copied, Pos: b.Pos}
		c.values[b] = block
		instrs := make([]Instruction, len(b.Instrs))
		for n, inst := range b.Instrs {
			instrs[n] = *inst
			instrs[n].Block = block
			block.Instrs[n], c.values[inst] = &instrs[n], &instrs[n]
		}
		return block
	})
	return copied
}

func (c *cloner) fill() {
	for len(c.symbolShells)+len(c.nodeShells) > 0 {
		symbols, nodes := c.symbolShells, c.nodeShells
		c.symbolShells, c.nodeShells = nil, nil
		for _, v := range symbols {
			c.fillSymbol(v)
		}
		for _, node := range nodes {
			node.Operands = mapped(node.Operands, c.metadata)
			node.Fields = mapped(node.Fields, func(f MDField) MDField { return MDField{f.Name, f.Text, c.metadata(f.MD)} })
		}
	}
}

func (c *cloner) fillSymbol(v GlobalValue) {
	s := v.Sym()
	s.Attrs, s.Metadata = slices.Clone(s.Attrs), mapped(s.Metadata, c.attachment)
	if s.Comdat != nil && c.into != nil {
		s.Comdat = c.into.comdatLike(s.Comdat)
	}
	switch v := v.(type) {
	case *Global:
		v.Init = c.constant(v.Init)
	case *Function:
		v.Prefix, v.Prologue, v.Personality = c.constant(v.Prefix), c.constant(v.Prologue), c.constant(v.Personality)
		for inst := range v.Instructions {
			c.fillInstruction(inst)
		}
	}
}

// comdatLike returns the first comdat in m of the same name, as one name must be one comdat.
func (m *Module) comdatLike(comdat *Comdat) *Comdat {
	for v := range m.allSymbols {
		if own := v.Sym().Comdat; own != nil && own.Name == comdat.Name {
			return own
		}
	}
	return comdat
}

func (c *cloner) fillInstruction(inst *Instruction) {
	inst.unshare()
	for use := range inst.Uses {
		*use = c.value(*use)
	}
	for n, b := range inst.Incoming {
		inst.Incoming[n] = c.block(b)
	}
	if inst.Call != nil {
		inst.Call.Targets = mapped(inst.Call.Targets, c.block)
	}
	for n, a := range inst.Metadata {
		inst.Metadata[n] = c.attachment(a)
	}
	inst.Records = mapped(inst.Records, func(r *DebugRecord) *DebugRecord {
		return &DebugRecord{Kind: r.Kind, Args: mapped(r.Args, c.metadata)}
	})
}

func (c *cloner) value(v Value) Value {
	switch v := v.(type) {
	case Constant:
		return c.constant(v)
	case *MetadataValue:
		return &MetadataValue{MD: c.metadata(v.MD)}
	}
	if copied, ok := c.values[v]; ok {
		return copied
	}
	return v
}

func (c *cloner) block(b *Block) *Block { return c.value(b).(*Block) }

func (c *cloner) constant(k Constant) Constant {
	switch k := k.(type) {
	case GlobalValue:
		return c.symbol(k)
	case *ConstSpecial:
		copied := new(*k)
		if copied.Operands = mapped(k.Operands, c.constant); k.Block != nil {
			copied.Block = c.block(k.Block)
		}
		return copied
	case *ConstExpr:
		copied := new(*k)
		copied.Operands = mapped(k.Operands, c.constant)
		return copied
	case *ConstSplat:
		if elem := c.constant(k.Elem); elem != k.Elem {
			return &ConstSplat{Typ: k.Typ, Elem: elem}
		}
	case *ConstAggregate:
		if elems := mapped(k.Elems, c.constant); !slices.Equal(elems, k.Elems) {
			return &ConstAggregate{Typ: k.Typ, Elems: elems}
		}
	}
	return k
}

func (c *cloner) symbol(v GlobalValue) GlobalValue {
	if copied, ok := c.values[v].(GlobalValue); ok {
		return copied
	}
	if c.into == nil {
		return v
	}
	if own := c.into.Lookup(v.Sym().Name); own != nil && valueType(own).Equal(valueType(v)) && own.Type().Equal(v.Type()) {
		return own
	}
	copied := c.shell(v)
	c.into.Add(copied)
	return copied
}

func valueType(v GlobalValue) *Type {
	if f, ok := v.(*Function); ok {
		return f.Sig
	}
	return v.(*Global).ValueType
}

func (c *cloner) namedMetadata(named *NamedMetadata) {
	c.into.NamedMetadata = append(c.into.NamedMetadata, &NamedMetadata{Name: named.Name, Nodes: mapped(named.Nodes, c.node)})
}

func (c *cloner) attachment(a Attachment) Attachment { return Attachment{a.Kind, c.node(a.Node)} }

func (c *cloner) metadata(md Metadata) Metadata {
	switch md := md.(type) {
	case *MDValue:
		return &MDValue{Value: c.value(md.Value)}
	case *MDNode:
		return c.node(md)
	}
	return md
}

func (c *cloner) node(node *MDNode) *MDNode {
	copied, ok := c.nodes[node]
	if !ok {
		copied = new(*node)
		c.nodes[node], c.nodeShells = copied, append(c.nodeShells, copied)
	}
	return copied
}
