package interp

import (
	"cmp"
	"slices"
)

// cell is one byte of memory, with the fields of a lane.
type cell struct {
	bits, free uint8
	kind       Kind
	// padding masks the bits that the source's store did not fill.
	padding uint8
	object  objectID
	cause   int16
	// writer is one more than the index of the instruction that wrote the byte.
	writer int32
}

var undefCell = cell{free: 0xff, kind: Undef}

func fillCells(cells []cell, c cell) {
	for i := range cells {
		cells[i] = c
	}
}

const (
	pageBits = 4
	pageSize = 1 << pageBits
	// maxBytes bounds one access, and one constant global.
	maxBytes = 1 << 16
)

type pageKey struct {
	index int64
	// owner is the object, and above it the generation of its contents.
	owner int64
}

func keyOf(id objectID, generation int, offset int64) pageKey {
	return pageKey{offset >> pageBits, int64(generation)<<16 | int64(uint16(id))}
}

func (k pageKey) object() objectID { return objectID(k.owner) }

func (k pageKey) compare(other pageKey) int {
	return cmp.Or(cmp.Compare(k.owner, other.owner), cmp.Compare(k.index, other.index))
}

type page struct {
	key     pageKey
	present uint16
	cells   [pageSize]cell
}

// get returns the byte at an offset, if p has it. p may be nil.
func (p *page) get(offset int64) (cell, bool) {
	if p == nil || p.present&(1<<(offset&(pageSize-1))) == 0 {
		return cell{}, false
	}
	return p.cells[offset&(pageSize-1)], true
}

func (p *page) set(offset int64, c cell) {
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

// snapshot is what a run has written outside its locals.
type snapshot struct {
	// pages are in the order of their keys.
	pages      []page
	generation int
}

func (m *machine) snapshot() snapshot {
	s := snapshot{generation: m.generation}
	m.spend(len(m.memory.list) / 4)
	for i := range m.memory.list {
		if p := &m.memory.list[i]; p.present != 0 && !p.key.object().isLocal() {
			s.pages = append(s.pages, *p)
		}
	}
	m.spend(8 * len(s.pages))
	slices.SortFunc(s.pages, func(a, b page) int { return a.key.compare(b.key) })
	return s
}

func (s snapshot) find(key pageKey) *page {
	if i, ok := slices.BinarySearchFunc(s.pages, key, func(p page, key pageKey) int { return p.key.compare(key) }); ok {
		return &s.pages[i]
	}
	return nil
}

// forget undoes the run's writes to some objects.
func (m *machine) forget(matches func(*object) bool) {
	m.effects++
	m.spend(len(m.memory.list) / 4)
	for i := range m.memory.list {
		if p := &m.memory.list[i]; matches(m.object(p.key.object())) {
			p.present = 0
		}
	}
}
