package interp

import (
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// objectID is a pointer's provenance. The locals of a run are negative.
type objectID int16

const (
	noObject objectID = iota
	// anywhere is the provenance of a pointer made from an integer, and the
	// object that stands for all memory outside other objects.
	anywhere
	firstGlobal
	firstInput objectID = 1 << 12
)

func (id objectID) isLocal() bool { return id < 0 }

// object is an allocation. Offsets count from base.
type object struct {
	id        objectID
	name      string
	base      uint64
	addrSpace int32
	// low and high bound the offsets. An object of the input is elastic: it has the least
	// extent that the source needs, so any access that the target adds is out of bounds.
	low, high int64
	elastic   bool
	// align is all that is known of a local's address.
	align uint64

	constant, function bool
	// writable is set on an elastic object once the source has written to it.
	writable bool
	// exposed objects can be reached by other pointers of the input, and by any callee.
	exposed bool
	// shared objects have more than one pointer of the input into them.
	shared bool
	// discarded objects do not outlive the function.
	discarded bool
	// forbidden and uncaptured are what the source's attributes promise.
	forbidden  ir.Access
	uncaptured bool
	// deniedToTarget is what only the target's attributes promise of the argument that points here.
	deniedToTarget ir.Access
	// promised says that an attribute made it dereferenceable, which LLVM takes to outlast a call to free.
	promised bool

	dead, heap, zeroed bool
	// scoped says that a local has lifetime markers, and so may share its address.
	scoped bool
	// static is set on an alloca of fixed size in the entry block, and marksStack on what llvm.stacksave returns.
	static, marksStack bool
	// contents holds a constant global's bytes, in the source's module and in the target's.
	contents [2]struct {
		init  ir.Constant
		cells []cell
	}
}

func (o *object) offset(address num.Int) int64 {
	if o.id == anywhere {
		return int64(address.Uint64())
	}
	return address.Sub(num.New(address.Width(), o.base)).Int64()
}

func (o *object) pointer(width int, offset int64) lane {
	return lane{bits: num.New(width, o.base+uint64(offset)), object: o.id}
}

// An address space is cut into equal regions. The first is around null, and each
// object of the input has one to itself, in which it can stretch either way.
const (
	stackRegion = 1 + iota
	globalRegion
	firstInputRegion
)

func regionSize(width int) uint64 { return 1 << (width - min(width/4+1, 8)) }

// inputRegions leaves the last region free, for small negative addresses.
func inputRegions(width int) int { return min(1<<min(width/4+1, 8)-1-firstInputRegion, 200) }

// granule is the alignment of every base, so that raising an object's alignment changes nothing.
func granule(width int) uint64 { return min(regionSize(width)/16, 1<<16) }

// place finds room for an object in a region, of which top bytes are taken.
func (m *machine) place(o *object, region uint64, top *uint64, width int, align uint64) {
	align = max(align, 1)
	start := (*top + align) &^ (align - 1)
	if size := regionSize(width); o.high < 0 || uint64(o.high) > size || align > size || start+uint64(o.high) >= size {
		m.giveUp("the objects do not fit in the address space")
	}
	o.base, *top = region*regionSize(width)+start, start+uint64(o.high)
}

func (m *machine) object(id objectID) *object {
	if id.isLocal() {
		return &m.locals[-id-1]
	}
	return m.world.object(id)
}

const maxLocals = 1024

func (m *machine) newLocal(o object, t Scalar) lane {
	if len(m.locals) == maxLocals {
		panic(&stop{ending: exhausted})
	}
	m.effects++
	o.id, o.addrSpace, o.writable = objectID(-len(m.locals)-1), t.AddrSpace, true
	m.place(&o, stackRegion, &m.stackTop, t.Width, o.align)
	m.locals = append(m.locals, o)
	return o.pointer(t.Width, 0)
}

// symbolName names a global alike in both modules.
func symbolName(v ir.GlobalValue) string {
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

// addressOf returns a pointer to a global or function.
func (m *machine) addressOf(v ir.GlobalValue) lane {
	w, name, t := m.world, symbolName(v), m.scalar(v.Type())
	if v.Sym().Metadata.Get("absolute_symbol") != nil {
		m.unsupported("the address of the absolute symbol %s is not modelled", name)
	}
	g, isGlobal := v.(*ir.Global)
	described := object{name: name, addrSpace: t.AddrSpace, constant: true, function: true, high: 1}
	if isGlobal {
		described = m.describeGlobal(g, name)
	}
	o := w.globalNamed[name]
	if o == nil {
		if firstGlobal+objectID(len(w.globals)) == firstInput {
			m.giveUp("the function uses too many globals")
		}
		o = &described
		o.id = firstGlobal + objectID(len(w.globals))
		m.place(o, globalRegion, &w.globalTop, t.Width, max(granule(t.Width), v.Sym().Align))
		w.globals, w.globalNamed[name] = append(w.globals, o), o
	}
	if o.high != described.high || o.constant != described.constant {
		m.unsupported("the global %s has changed", name)
	}
	if isGlobal && g.Constant && isDefinitive(g) {
		for side := range o.contents {
			if side == m.side() || o.contents[side].init == nil {
				o.contents[side].init = g.Init
			}
		}
	}
	return o.pointer(t.Width, 0)
}

func (m *machine) side() int {
	if m.source {
		return 0
	}
	return 1
}

func (m *machine) describeGlobal(g *ir.Global, name string) object {
	if g.Kind != ir.Variable {
		m.unsupported("the alias %s is not modelled", name)
	}
	size := int64(m.layout.AllocSize(g.ValueType))
	if size == 0 && g.Init == nil {
		size = int64(granule(m.scalar(g.Typ).Width)) // declared without its length
	}
	internal := g.Linkage == "internal" || g.Linkage == "private"
	return object{
		name: name, addrSpace: int32(g.AddrSpace), high: size,
		constant: g.Constant, writable: !g.Constant, exposed: !g.Constant && !internal,
	}
}

// isDefinitive reports whether the linker keeps a global's initializer.
func isDefinitive(g *ir.Global) bool {
	replaceable := g.Linkage == "common" || strings.HasSuffix(g.Linkage, "weak") || g.Linkage == "linkonce"
	return g.Init != nil && !g.ExternallyInitialized && !replaceable
}
