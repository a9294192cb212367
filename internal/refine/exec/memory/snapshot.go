package memory

import (
	"slices"

	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/witness"
)

// Snapshot is what a run has written outside its locals.
type Snapshot struct {
	// pages are in the order of their keys.
	pages      []page
	generation int
}

// Snapshot copies what the run has written so far.
func (m *Frame) Snapshot() Snapshot {
	s := Snapshot{generation: m.Generation}
	if len(m.written.list) == 0 {
		return s
	}
	m.Spend(len(m.written.list) / 4)
	for i := range m.written.list {
		if p := &m.written.list[i]; p.present != 0 && !p.key.object().IsLocal() {
			s.pages = append(s.pages, *p)
		}
	}
	m.Spend(8 * len(s.pages))
	slices.SortFunc(s.pages, func(a, b page) int { return a.key.compare(b.key) })
	return s
}

func (s Snapshot) find(key pageKey) *page {
	if i, ok := slices.BinarySearchFunc(s.pages, key, func(p page, key pageKey) int { return p.key.compare(key) }); ok {
		return &s.pages[i]
	}
	return nil
}

// IsEmpty reports whether nothing has been written.
func (s Snapshot) IsEmpty() bool { return len(s.pages) == 0 }

// EachWritten visits each byte of some objects that either snapshot holds, with its value in both.
func (m *Frame) EachWritten(source, target Snapshot, wanted func(*Object) bool, visit func(id lane.ObjectID, offset int64, want, got Cell)) {
	if source.generation != target.generation {
		return // the runs made different calls
	}
	both := func(key pageKey, sourcePage, targetPage *page) {
		id := key.object()
		if !wanted(m.Object(id)) {
			return
		}
		m.Ctx.Spent += pageSize / 2
		for i := range int64(pageSize) {
			offset := key.index<<pageBits + i
			want, inSource := sourcePage.get(offset)
			got, inTarget := targetPage.get(offset)
			switch {
			case !inSource && !inTarget:
				continue
			case !inSource:
				want = m.initial(m.Object(id), source.generation, offset, witness.Type{Width: 8})
			case !inTarget && want.State != lane.Poison:
				got = m.initial(m.Object(id), source.generation, offset, witness.Type{Width: 8})
			}
			visit(id, offset, want, got)
		}
	}
	for i := range source.pages {
		p := &source.pages[i]
		both(p.key, p, target.find(p.key))
	}
	for i := range target.pages {
		if p := &target.pages[i]; source.find(p.key) == nil {
			both(p.key, nil, p)
		}
	}
}
