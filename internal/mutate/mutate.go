// Package mutate lists the small edits of an IR function, applies them, and reduces a function.
//
// It is pure: an edit gives a new function, alone in a new module with what it refers to, and the
// same function and options always give the same edits. A symbol's name always means the same
// declaration, so the mutants of one file can be imported into one module.
//
// Each mutation is a function that is shown one place and offers the edits that it can make
// there. table.go lists them.
package mutate

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"reviewbot/internal/llvm/ir"
)

// Options say which edits exist, and which come first.
type Options struct {
	// Release is the LLVM that must read the mutants; 0 is the newest.
	Release    int
	Dictionary Dictionary
	// Donors are other tests of the same file, whose code may be spliced in.
	Donors []*ir.Function
}

// Mutator makes edits. It is safe for concurrent use.
type Mutator struct {
	release    int
	dictionary Dictionary
	donors     []*ir.Function
}

// New returns a mutator.
func New(opts Options) *Mutator {
	m := &Mutator{release: opts.Release, dictionary: opts.Dictionary}
	for _, donor := range opts.Donors {
		if isSpliceable(donor) {
			m.donors = append(m.donors, Prepare(donor))
		}
	}
	return m
}

// Prepare returns a copy of a definition to start from: alone in its module with what it refers
// to, without debug information, and with external linkage so that no pass deletes it.
func Prepare(f *ir.Function) *ir.Function {
	f = f.Extract()
	f.Module.StripDebugInfo()
	f.Linkage, f.Comdat = "", nil
	return f
}

// Edit is one change to one function, not yet made.
type Edit struct {
	Kind Kind
	// At is the instruction or parameter that is edited, or the function for an edit of all of it.
	At ir.Value

	// An edit is found again by asking its mutation for the offers at its place, in any copy of the function.
	mutator      *Mutator
	parent       *ir.Function
	mutation     *mutation
	place, offer int
}

// Words describes the edit, as in "with `ninf` on `%b`". It is fit to be a [finding.Text].
func (e Edit) Words() string {
	s := e.mutator.newSubject(e.parent)
	return s.offers(e.mutation, e.place)[e.offer].words.text(ir.NewPrinter(e.parent.Module, e.mutator.release))
}

// Apply returns the edited copy of the function. It is nil if the edit does not give valid IR.
func (e Edit) Apply() *ir.Function {
	s, o := e.inCopy()
	edited := s.accept(o)
	if edited != nil && e.mutation.kind == reduction && slices.Compare(sizeOf(edited), sizeOf(e.parent)) >= 0 {
		return nil
	}
	return edited
}

// inCopy returns a copy of the edit's function, and the offer that stands for the edit there.
func (e Edit) inCopy() (*subject, offer) {
	s := e.mutator.editableCopy(e.parent)
	return s, s.offers(e.mutation, e.place)[e.offer]
}

// Edits lists every single edit of f of the given kinds, or of all kinds. The likeliest to show a
// bug come first, and kinds take turns by weight, so any prefix is a fair sample.
func (m *Mutator) Edits(f *ir.Function, kinds ...Kind) []Edit {
	if !isEditable(f) {
		return nil
	}
	var all []rankedOffer
	s := m.newSubject(f)
	for n, mutation := range mutations {
		if len(kinds) == 0 || slices.Contains(kinds, mutation.kind) {
			all = append(all, s.ranked(n)...)
		}
	}
	slices.SortFunc(all, byRank)
	edits := make([]Edit, len(all))
	for n, o := range all {
		edits[n] = m.edit(f, s.places[o.place], &mutations[o.mutation], o.place, o.offer)
	}
	return edits
}

func (m *Mutator) edit(f *ir.Function, at ir.Value, mutation *mutation, place, offer int) Edit {
	return Edit{Kind: mutation.kind, At: at, mutator: m, parent: f, mutation: mutation, place: place, offer: offer}
}

type rankedOffer struct {
	mutation, place, offer int
	rank                   float64
}

func byRank(a, b rankedOffer) int {
	return cmp.Or(cmp.Compare(a.rank, b.rank), a.mutation-b.mutation, a.place-b.place, a.offer-b.offer)
}

// ranked orders the offers of one mutation by their odds, and evenly over the places within that.
func (s *subject) ranked(mutation int) []rankedOffer {
	var offers []rankedOffer
	shuffle := rand.New(rand.NewPCG(s.fingerprint(), 0))
	for place := range s.places {
		for n, offer := range s.offers(&mutations[mutation], place) {
			offers = append(offers, rankedOffer{mutation, place, n, shuffle.Float64() - float64(offer.odds)})
		}
	}
	slices.SortFunc(offers, byRank)
	for n := range offers {
		offers[n].rank = (float64(n) + 0.5) / float64(mutations[mutation].weight)
	}
	return offers
}
