package memory

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
)

// SymbolName names a global alike in both modules.
func SymbolName(v ir.GlobalValue) string {
	sym := v.Sym()
	if sym.Name != "" {
		return "@" + sym.Name
	}
	number := 0
	for _, g := range sym.Module.Globals {
		if g.Sym() == sym {
			return "@" + strconv.Itoa(number)
		}
		if g.Name == "" {
			number++
		}
	}
	unnamed := slices.DeleteFunc(slices.Clone(sym.Module.Functions), func(f *ir.Function) bool { return f.Name != "" })
	return "@" + strconv.Itoa(number+slices.IndexFunc(unnamed, func(f *ir.Function) bool { return f.Sym() == sym }))
}

// AddressOf returns a pointer to a global or function.
func (m *Frame) AddressOf(v ir.GlobalValue) lane.Lane {
	w, name, t := m.Shared, SymbolName(v), m.LaneType(v.Type())
	if v.Sym().Metadata.Get("absolute_symbol") != nil {
		m.Unsupported(limit.AbsoluteSymbol, name)
	}
	g, isGlobal := v.(*ir.Global)
	described := Object{name: name, addrSpace: t.AddrSpace, Constant: true, Function: true, High: 1}
	if isGlobal {
		described = m.describeGlobal(g, name)
	}
	o := w.globalNamed[name]
	if o == nil {
		if lane.FirstGlobal+lane.ObjectID(len(w.globals)) == lane.FirstInput {
			m.GiveUp(limit.ManyGlobals)
		}
		o = &described
		o.ID = lane.FirstGlobal + lane.ObjectID(len(w.globals))
		m.place(o, globalRegion, &w.globalTop, m.addressWidth(t), max(granule(m.addressWidth(t)), v.Sym().Align))
		w.globals, w.globalNamed[name] = append(w.globals, o), o
	}
	if o.High != described.High || o.Constant != described.Constant {
		m.Unsupported(limit.ChangedGlobal, name)
	}
	if strings.HasSuffix(v.Sym().Linkage, "weak") {
		m.Ctx.NeverConclusive = true // it may be null
	}
	if isGlobal && g.Constant && isDefinitive(g) {
		m.setInitializer(o, g.Init)
	}
	return o.pointer(t.Width, 0)
}

func (m *Frame) describeGlobal(g *ir.Global, name string) Object {
	if g.Kind != ir.Variable {
		m.Unsupported(limit.Alias, name)
	}
	size := int64(m.Layout.AllocSize(g.ValueType))
	if size == 0 && g.Init == nil {
		size = int64(granule(m.addressWidth(m.LaneType(g.Typ)))) // declared without its length
	}
	internal := g.Linkage == "internal" || g.Linkage == "private"
	return Object{
		name: name, addrSpace: int32(g.AddrSpace), High: size, align: cmp.Or(g.Align, m.Layout.ABIAlign(g.ValueType)),
		Constant: g.Constant, mergeable: g.Constant && g.UnnamedAddr != "", Writable: !g.Constant, Exposed: !g.Constant && !internal && !m.isReadOnlySpace(g.AddrSpace),
	}
}

// isDefinitive reports whether the linker keeps a global's initializer.
func isDefinitive(g *ir.Global) bool {
	replaceable := g.Linkage == "common" || strings.HasSuffix(g.Linkage, "weak") || g.Linkage == "linkonce"
	return g.Init != nil && !g.ExternallyInitialized && !replaceable
}

// initializer is a constant global's value. Its bytes are made on first use.
type initializer struct {
	value ir.Constant
	cells []Cell
}

// contents returns the bytes of a constant global. One that this function does not name has the other module's.
func (m *Frame) contents(o *Object) []Cell {
	init := m.initializers[o.ID]
	if init == nil {
		init = m.setInitializer(o, o.init)
	}
	if init.cells == nil {
		init.cells = m.bytesOf(init.value)
	}
	return init.cells
}

func (m *Frame) setInitializer(o *Object, value ir.Constant) *initializer {
	if m.initializers == nil {
		m.initializers = map[lane.ObjectID]*initializer{}
	}
	if o.init == nil {
		o.init = value
	} else if !ir.SameValue(o.init, value) {
		m.Ctx.NeverConclusive = true // other functions may read it
	}
	m.initializers[o.ID] = &initializer{value: value}
	return m.initializers[o.ID]
}

// bytesOf returns the bytes of a constant global.
func (m *Frame) bytesOf(c ir.Constant) []Cell {
	size := m.Layout.AllocSize(c.Type())
	if size > ops.MaxBytes {
		m.Unsupported(limit.LargeConstant, c.Type())
	}
	m.Reserve(int(size) / 4) // a cell is about a quarter of a lane
	// Padding is undef, and zero in every object file.
	cells := make([]Cell, size)
	if m.Side.Lenient() && !ir.IsZero(c) {
		fillCells(cells, undefCell)
	}
	m.lay(cells, c)
	return cells
}

func (m *Frame) lay(cells []Cell, c ir.Constant) {
	t := c.Type()
	if text, ok := c.(*ir.ConstString); ok {
		for i := range len(text.Bytes) {
			cells[i] = Cell{Bits: text.Bytes[i]}
		}
		return
	}
	aggregate, ok := c.(*ir.ConstAggregate)
	switch {
	case ir.IsZero(c):
		clear(cells[:m.Layout.StoreSize(t)])
	case ok && t.Kind == ir.ArrayKind:
		for i, elem := range aggregate.Elems {
			m.lay(cells[uint64(i)*m.AllocSize(t.Elem):], elem)
		}
	case ok && t.Kind == ir.StructKind:
		for i, elem := range aggregate.Elems {
			m.lay(cells[m.FieldOffset(t, i):], elem)
		}
	default:
		s, lanes := m.ShapeOf(t), m.Register(c)
		for _, u := range s.Units {
			m.encode(cells[u.Offset:][:u.Size()], u, lanes)
		}
	}
}
