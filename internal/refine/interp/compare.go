package interp

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

type place = witness.Part

const (
	nowhere     place = ""
	inEnding          = witness.InEnding
	inResult          = witness.InResult
	inCallee          = witness.InCallee
	inArgument        = witness.InArgument
	inContents        = witness.InPointee
	inMemory          = witness.InMemory
	inVolatiles       = witness.InVolatiles
)

// atEnd stands for the end of a run where the number of an event is expected.
const atEnd = -1

// difference is something that the target does and one behaviour of the source does not allow.
type difference struct {
	place place
	event int
	// index is a lane of the result or of the arguments; for inContents, an argument.
	index     int
	object    objectID
	offset    int64
	want, got lane
	// gotWriter is that of the target's byte of memory.
	gotWriter int32
	// format is set if want and got are floats.
	format   num.Format
	weakness witness.Weakness
}

// comparer finds the first difference, or a later one if that is stronger.
type comparer struct {
	pair  *Pair
	found difference
	// freed holds the objects that the source frees at some time, whose contents are never compared.
	freed []objectID
}

func (c *comparer) note(d difference) {
	d.weakness = c.weakness(&d)
	if c.found.place == nowhere || d.weakness < c.found.weakness {
		c.found = d
	}
}

func (c *comparer) weakness(d *difference) witness.Weakness {
	target, isFloat := c.pair.target, d.format != num.Format{}
	both := func(classes num.Class) bool {
		return isFloat && d.format.Classify(d.got.bits)&classes != 0 && d.format.Classify(d.want.highest())&classes != 0
	}
	switch {
	case d.want.kind == Undef && d.got.kind == Poison:
		return witness.UndefToPoison
	case d.got.kind != Defined:
	case target.madeNaN && (both(num.NaNs) || d.want.kind == unknown || d.want.kind == anyNaN && !isFloat):
		return witness.NaNBits
	case target.metFreeZero && both(num.Zeros):
		return witness.ZeroSign
	}
	return witness.NotWeak
}

func (c *comparer) behaviours(source, target *behaviour) {
	c.freed = source.freed
	for i := range min(len(source.events), len(target.events)) {
		c.events(i, &source.events[i], &target.events[i])
	}
	switch {
	case len(target.events) > len(source.events):
		c.note(difference{place: inCallee, event: len(source.events)})
	case target.ending >= gaveUp:
	case target.ending != undefined && len(target.events) < len(source.events):
		c.note(difference{place: inCallee, event: len(target.events)})
	case target.ending != source.ending:
		c.note(difference{place: inEnding, event: atEnd})
	case target.ending == returned:
		c.lanes(inResult, atEnd, source.result, target.result, c.pair.result.lanes)
		if target.volatiles < source.volatiles {
			c.note(difference{place: inVolatiles, event: atEnd})
		}
		if len(source.memory.pages)+len(target.memory.pages) > 0 {
			c.memory(atEnd, source.memory, target.memory, func(o *object) bool { return !o.discarded })
		}
	}
}

func (c *comparer) lanes(where place, event int, want, got []lane, types []Scalar) {
	for i := range want {
		w, g := &want[i], &got[i]
		same := w.kind == Defined && g.kind == Defined && w.object == g.object && w.bits.Eq(g.bits)
		if !same && !c.covers(*w, *g, types[i].Format) {
			c.note(difference{place: where, event: event, index: i, want: *w, got: *g, format: types[i].Format})
		}
	}
}

// covers reports whether the source's lane allows the target's.
func (c *comparer) covers(want, got lane, f num.Format) bool {
	switch {
	case want.kind == Poison:
		return true
	case got.kind == Poison:
		return false
	case want.object.isLocal():
		return true // it may be anywhere, and may have been replaced by another object
	case want.object >= firstGlobal && got.object >= firstGlobal && want.object != got.object:
		// Constants may be merged.
		return c.pair.world.object(want.object).isData() && c.pair.world.object(got.object).isData()
	case want.kind == Defined:
		return got.kind == Defined && want.bits.Eq(got.bits)
	case got.kind == Undef && want.kind != Undef:
		return false
	case want.kind == anyNaN && f != num.Format{} && f.Classify(got.bits)&num.NaNs == 0:
		return false
	}
	return want.bits.Xor(got.bits).Or(got.freeBits()).AndNot(want.free).IsZero()
}

func (o *object) isData() bool { return o.constant && !o.function }

func (c *comparer) events(n int, source, target *event) {
	site := source.site
	if site.callee != target.site.callee || site.signature != target.site.signature ||
		len(site.args) != len(target.site.args) || !source.target.bits.Eq(target.target.bits) {
		c.note(difference{place: inCallee, event: n})
		return
	}
	want := source.args
	for i, first := 0, 0; i < len(site.args); i, first = i+1, first+len(site.args[i]) {
		if p := site.callee.param(i); p.byval != nil || p.uncaptured && p.forbidden == ir.ReadWrite && len(site.args[i]) == 1 {
			want = slices.Clone(want)
			want[first].kind = Poison // the callee cannot see this address
		}
	}
	c.lanes(inArgument, n, want, target.args, site.argLanes)
	for i := range min(len(source.contents), len(target.contents)) {
		for offset := range min(len(source.contents[i]), len(target.contents[i])) {
			// The target may pass an object that holds anything in place of a fresh one.
			if want := source.contents[i][offset]; want.kind != Undef {
				c.cells(difference{place: inContents, event: n, index: i, offset: int64(offset)}, want, target.contents[i][offset])
			}
		}
	}
	if !c.pair.hidesFromCalls && len(source.memory.pages)+len(target.memory.pages) > 0 {
		c.memory(n, source.memory, target.memory, func(o *object) bool {
			return o.exposed && site.callee.readsExposed() || slices.Contains(source.passed, o.id)
		})
	}
}

func (c *comparer) cells(d difference, want, got cell) {
	d.gotWriter, want.writer, got.writer = got.writer, 0, 0
	if d.want, d.got = want.lane(), got.lane(); want != got && !c.covers(d.want, d.got, num.Format{}) {
		c.note(d)
	}
}

// memory compares each visible byte that either side has written.
func (c *comparer) memory(event int, source, target snapshot, visible func(*object) bool) {
	if source.generation != target.generation {
		return // the calls differ, which has been noted
	}
	for i := range source.pages {
		p := &source.pages[i]
		c.pages(event, p.key, p, target.find(p.key), source.generation, visible)
	}
	for i := range target.pages {
		if p := &target.pages[i]; source.find(p.key) == nil {
			c.pages(event, p.key, nil, p, source.generation, visible)
		}
	}
}

func (c *comparer) pages(event int, key pageKey, source, target *page, generation int, visible func(*object) bool) {
	w, id := &c.pair.world, key.object()
	if !visible(w.object(id)) || slices.Contains(c.freed, id) {
		return
	}
	w.spent += pageSize / 2
	for i := range int64(pageSize) {
		offset := key.index<<pageBits + i
		want, inSource := source.get(offset)
		got, inTarget := target.get(offset)
		switch {
		case !inSource && !inTarget:
			continue
		case !inSource:
			want = w.initial(w.object(id), generation, offset, Scalar{Width: 8})
		case !inTarget && want.kind != Poison:
			got = w.initial(w.object(id), generation, offset, Scalar{Width: 8})
		}
		c.cells(difference{place: inMemory, event: event, object: id, offset: offset}, want, got)
	}
}
