package memory

import (
	"cmp"

	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/witness"
)

// Cell is one byte of memory, with the fields of a lane.
type Cell struct {
	Bits, free uint8
	State      witness.State
	// padding masks the bits that the source's store did not fill.
	padding uint8
	object  lane.ObjectID
	cause   int16
	// Writer is one more than the index of the instruction that wrote the byte.
	Writer int32
}

var undefCell = Cell{free: 0xff, State: lane.Undef}

func fillCells(cells []Cell, c Cell) {
	for i := range cells {
		cells[i] = c
	}
}

const (
	pageBits = 4
	pageSize = 1 << pageBits
)

type pageKey struct {
	index int64
	// owner is the object, and above it the generation of its contents.
	owner int64
}

func keyOf(id lane.ObjectID, generation int, offset int64) pageKey {
	return pageKey{offset >> pageBits, int64(generation)<<16 | int64(uint16(id))}
}

func (k pageKey) object() lane.ObjectID { return lane.ObjectID(k.owner) }

func (k pageKey) compare(other pageKey) int {
	return cmp.Or(cmp.Compare(k.owner, other.owner), cmp.Compare(k.index, other.index))
}

type page struct {
	key     pageKey
	present uint16
	cells   [pageSize]Cell
}

// get returns the byte at an offset, if p has it. p may be nil.
func (p *page) get(offset int64) (Cell, bool) {
	if p == nil || p.present&(1<<(offset&(pageSize-1))) == 0 {
		return Cell{}, false
	}
	return p.cells[offset&(pageSize-1)], true
}

func (p *page) set(offset int64, c Cell) {
	p.present |= 1 << (offset & (pageSize - 1))
	p.cells[offset&(pageSize-1)] = c
}

// pages is sparse memory. A page that it returns is valid until the next is made.
type pages struct {
	list  []page
	index map[pageKey]int
	// last is where the previous search ended, as most accesses stay on one page.
	last int
}

func (ps *pages) reset() {
	if len(ps.list) > 0 {
		ps.list = ps.list[:0]
		clear(ps.index)
	}
}

func (ps *pages) find(key pageKey) *page {
	if ps.last >= len(ps.list) || ps.list[ps.last].key != key {
		i, ok := ps.index[key]
		if !ok {
			return nil
		}
		ps.last = i
	}
	return &ps.list[ps.last]
}

func (ps *pages) findOrMake(key pageKey) *page {
	if p := ps.find(key); p != nil {
		return p
	}
	if ps.index == nil {
		ps.index = map[pageKey]int{}
	}
	ps.last = len(ps.list)
	ps.index[key], ps.list = ps.last, append(ps.list, page{key: key})
	return &ps.list[ps.last]
}

// Forget undoes the run's writes to some objects.
func (m *Frame) Forget(matches func(*Object) bool) {
	m.Effects++
	m.Spend(len(m.written.list) / 4)
	for i := range m.written.list {
		if p := &m.written.list[i]; matches(m.Object(p.key.object())) {
			p.present = 0
		}
	}
}
