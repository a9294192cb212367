package compare

import (
	"slices"

	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/witness"
)

// volatiles compares the volatile accesses in order, with the values that they store.
func (c *Comparer) volatiles(source, target []memory.Volatile) {
	if len(source)+len(target) == 0 {
		return
	}
	isPrivate := func(v memory.Volatile) bool { return v.Private }
	isLoose := func(v memory.Volatile) bool { return !v.Whole }
	want, got := slices.DeleteFunc(slices.Clone(source), isPrivate), slices.DeleteFunc(slices.Clone(target), isPrivate)
	miscounted := difference{place: witness.InVolatiles, event: atEnd}
	switch {
	case c.env.Ctx.Machine:
		if !occursIn(want, got) {
			c.note(miscounted)
		}
	case len(want) < len(source), len(got) < len(target), slices.ContainsFunc(want, isLoose), slices.ContainsFunc(got, isLoose):
		// Passes move accesses to and from locals, and split blocks and updates.
		c.env.Ctx.Inconclusive = true
		if len(target) < len(want) && (len(target) == 0 || !slices.ContainsFunc(want, isLoose)) {
			c.note(miscounted)
		}
	case len(want) != len(got):
		c.note(miscounted)
	default:
		for i := range want {
			c.volatile(i, &want[i], &got[i])
		}
	}
}

func (c *Comparer) volatile(i int, want, got *memory.Volatile) {
	d := difference{place: witness.InVolatiles, event: atEnd, index: i, gotWriter: int32(got.At + 1), volatiles: [2]*memory.Volatile{want, got}}
	sameObject := want.Object == got.Object || c.env.Shared.Object(want.Object).IsData() && c.env.Shared.Object(got.Object).IsData()
	if want.Kind != got.Kind || !sameObject || want.Offset != got.Offset || want.Size != got.Size {
		c.note(d)
		return
	}
	for offset, stored := range got.Stored {
		d.offset, stored.Writer = int64(offset), d.gotWriter
		c.cells(d, want.Stored[offset], stored)
	}
}

// occursIn reports whether machine code, in which every access counts as volatile and may be split, makes the wanted ones in order.
func occursIn(want, got []memory.Volatile) bool {
	for _, w := range want {
		i := slices.IndexFunc(got, func(g memory.Volatile) bool {
			return g.Kind&w.Kind != 0 && g.Object == w.Object && g.Offset < w.Offset+int64(w.Size) && w.Offset < g.Offset+int64(g.Size)
		})
		switch {
		case !w.Whole:
		case i < 0:
			return false
		default:
			got = got[i+1:]
		}
	}
	return true
}
