package ir

import (
	"slices"
	"strconv"
)

// Add appends a global or function, sets its pointer type, and renames it if its name is taken.
func (m *Module) Add(v GlobalValue) {
	m.adopt(v)
	switch v := v.(type) {
	case *Global:
		m.Globals = append(m.Globals, v)
	case *Function:
		m.Functions = append(m.Functions, v)
	}
}

// AddBefore is [Module.Add] for a global that must stand before another.
func (m *Module) AddBefore(g, before *Global) {
	m.adopt(g)
	m.Globals = slices.Insert(m.Globals, slices.Index(m.Globals, before), g)
}

func (m *Module) adopt(v GlobalValue) {
	s := v.Sym()
	s.Module = m
	switch v := v.(type) {
	case *Global:
		s.Typ = m.PointerTo(v.ValueType, s.AddrSpace)
	case *Function:
		s.Typ = m.PointerTo(v.Sig, s.AddrSpace)
	}
	m.Rename(v, s.Name)
}

// Rename names a global or function, adding ".N" if the name is taken.
func (m *Module) Rename(v GlobalValue, name string) {
	s := v.Sym()
	if m.symbols[s.Name] == v {
		delete(m.symbols, s.Name)
	}
	for s.Name = name; m.symbols[s.Name] != nil; {
		m.lastSuffix++
		s.Name = name + "." + strconv.Itoa(m.lastSuffix)
	}
	if name != "" {
		m.symbols[s.Name] = v
	}
}

// Remove erases a global or function. The verifier reports any use that is left.
func (m *Module) Remove(v GlobalValue) {
	delete(m.symbols, v.Sym().Name)
	v.Sym().Module = nil
	m.Globals = slices.DeleteFunc(m.Globals, func(g *Global) bool { return g == v })
	m.Functions = slices.DeleteFunc(m.Functions, func(f *Function) bool { return f == v })
}

// AddBlock appends an empty block.
func (f *Function) AddBlock(name string) *Block {
	b := &Block{Func: f}
	f.Rename(b, name)
	f.Blocks = append(f.Blocks, b)
	return b
}

// Rename names a parameter, block or instruction of f. As in LLVM, a name that is
// taken gets the next value of one counter for the whole function.
func (f *Function) Rename(v Value, name string) {
	f.releaseName(v)
	unique := name
	for f.names[unique] != nil {
		f.lastSuffix++
		unique = name + strconv.Itoa(f.lastSuffix)
	}
	switch v := v.(type) {
	case *Param:
		v.Name = unique
	case *Block:
		v.Name = unique
	case *Instruction:
		v.Name = unique
	}
	if unique != "" {
		f.names[unique] = v
	}
}

func (f *Function) releaseName(v Value) {
	if f.names == nil {
		f.names = map[string]Value{}
		for local := range f.locals {
			f.names[NameOf(local)] = local
		}
		delete(f.names, "")
	}
	if name := NameOf(v); f.names[name] == v {
		delete(f.names, name)
	}
}

// locals yields the parameters, blocks and results of f in the order that numbers them.
func (f *Function) locals(yield func(Value) bool) {
	for _, p := range f.Params {
		if !yield(p) {
			return
		}
	}
	for _, b := range f.Blocks {
		if !yield(b) {
			return
		}
		for _, inst := range b.Instrs {
			if !inst.Typ.IsVoid() && !yield(inst) {
				return
			}
		}
	}
}

// Insert puts an instruction that is in no block at an index, renames it if its name is
// taken, and returns it.
func (b *Block) Insert(index int, inst *Instruction) *Instruction {
	b.Func.Rename(inst, inst.Name)
	inst.Block = b
	b.Instrs = slices.Insert(b.Instrs, index, inst)
	return inst
}

// Append is [Block.Insert] at the end.
func (b *Block) Append(inst *Instruction) *Instruction { return b.Insert(len(b.Instrs), inst) }

// Index returns the position of i in its block.
func (i *Instruction) Index() int { return slices.Index(i.Block.Instrs, i) }

// InsertBefore is [Block.Insert] before another instruction. It returns i.
func (i *Instruction) InsertBefore(next *Instruction) *Instruction {
	return next.Block.Insert(next.Index(), i)
}

// Named sets the name, uniquely if i is in a block, and returns i.
func (i *Instruction) Named(name string) *Instruction {
	if i.Block == nil {
		i.Name = name
	} else {
		i.Block.Func.Rename(i, name)
	}
	return i
}

// TakeName moves the name of another instruction to i.
func (i *Instruction) TakeName(from *Instruction) {
	name := from.Name
	from.Named("")
	i.Named(name)
}

// Erase takes i out of its block and frees its name. Its debug records pass to the next
// instruction. The verifier reports any use that is left.
func (i *Instruction) Erase() {
	b, index := i.Block, i.Index()
	b.Func.releaseName(i)
	b.Instrs = slices.Delete(b.Instrs, index, index+1)
	if index < len(b.Instrs) {
		b.Instrs[index].Records = slices.Concat(i.Records, b.Instrs[index].Records)
	}
	i.Block, i.Records = nil, nil
}

// ReplaceUses makes every direct use of old in f, debug records too, a use of replacement.
func (f *Function) ReplaceUses(old, replacement Value) {
	f.rewriteUses(func(v Value) Value {
		if v == old {
			return replacement
		}
		return v
	})
}

func (f *Function) rewriteUses(rewrite func(Value) Value) {
	for inst := range f.Instructions {
		for use := range inst.Uses {
			if wrapper, ok := (*use).(*MetadataValue); ok {
				rewriteWrapped(wrapper.MD, rewrite)
			} else {
				*use = rewrite(*use)
			}
		}
		for _, record := range inst.Records {
			for _, arg := range record.Args {
				rewriteWrapped(arg, rewrite)
			}
		}
	}
}

func rewriteWrapped(md Metadata, rewrite func(Value) Value) {
	switch md := md.(type) {
	case *MDValue:
		md.Value = rewrite(md.Value)
	case *MDNode:
		if md.Kind == "DIArgList" {
			for _, arg := range md.Operands {
				rewriteWrapped(arg, rewrite)
			}
		}
	}
}

// ReplaceUses replaces a global in every instruction and initializer, inside constants too.
func (m *Module) ReplaceUses(old GlobalValue, replacement Constant) {
	for _, g := range m.Globals {
		g.Init = substitute(g.Init, old, replacement)
	}
	for _, f := range m.Functions {
		for _, c := range []*Constant{&f.Prefix, &f.Prologue, &f.Personality} {
			*c = substitute(*c, old, replacement)
		}
		f.rewriteUses(func(v Value) Value {
			if c, ok := v.(Constant); ok {
				return substitute(c, old, replacement)
			}
			return v
		})
	}
}

// substitute returns c itself where it does not hold old.
func substitute(c, old, replacement Constant) Constant {
	if c == old {
		return replacement
	}
	parts := slices.Clone(Parts(c))
	for i, part := range parts {
		parts[i] = substitute(part, old, replacement)
	}
	if slices.Equal(parts, Parts(c)) {
		return c
	}
	switch c := c.(type) {
	case *ConstExpr:
		changed := *c
		changed.Operands = parts
		return &changed
	case *ConstSpecial:
		changed := *c
		changed.Operands = parts
		return &changed
	case *ConstSplat:
		return NewSplat(c.Typ, parts[0])
	}
	return NewAggregate(c.Type(), parts)
}
