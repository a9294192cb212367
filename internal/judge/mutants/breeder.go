package mutants

import (
	"math"
	"math/rand/v2"

	"github.com/sourcegraph/conc/iter"

	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/mutate"
	"reviewbot/internal/report"
)

// breeder chooses the next mutants from what the earlier ones showed.
type breeder struct {
	opt     testfile.Opt
	mutator *mutate.Mutator
	rng     *rand.Rand
	seeds   []*seed
	bred    int
	seen    map[hash]bool

	// stems holds each seed's root, and then the mutants that are better to start from.
	stems map[*seed][]*stem
	// near holds, for each seed, mutants that the passes treat as they treat the seed.
	near     map[*seed]*family
	families families
	yields   map[mutate.Kind]yield
}

// stem is a function of which every single edit is to be tried.
type stem struct {
	*mutant
	// singles holds those that are left, once isListed.
	singles  []mutate.Edit
	isListed bool
}

// yield counts the mutants whose last edit was of one kind: all, those that founded a family, and those on which opt failed.
type yield struct{ tried, founded, failed int }

func newBreeder(opt testfile.Opt, seeds []*seed, mutator *mutate.Mutator, rng *rand.Rand) *breeder {
	b := &breeder{
		opt: opt, mutator: mutator, rng: rng, seeds: seeds, seen: map[hash]bool{}, stems: map[*seed][]*stem{},
		near: map[*seed]*family{}, families: newFamilies(), yields: map[mutate.Kind]yield{},
	}
	for _, s := range seeds {
		if s.root != nil {
			b.stems[s], b.near[s], b.seen[s.root.shape.digest] = []*stem{{mutant: s.root}}, &family{}, true
		}
	}
	return b
}

const (
	// singlesFirst is the number of mutants before edits are stacked, unless the single ones run out.
	singlesFirst = 4000
	// After that, these are the shares of single edits and of mutants near a seed. The rest come from families.
	singlesShare, nearShare = 0.5, 0.22
	// maxEdits keeps a mutant a neighbour of its test.
	maxEdits = 6
)

// order says how to make one mutant, so that many can be made side by side.
type order struct {
	parent *mutant
	// Either single is set, or a number of edits are drawn with the random numbers from luck.
	single *mutate.Edit
	edits  int
	luck   uint64
}

// breed returns up to n mutants that have not been seen. It returns none once there are no more.
func (b *breeder) breed(n int) []*mutant {
	seeds := newLottery(b.seeds, (*seed).weight)
	families := newLottery(b.families.order, b.families.weight)
	kinds := newLottery(mutate.Kinds(), b.kindWeight)
	var mutants []*mutant
	const attempts = 4
	for attempt := 0; attempt < attempts && len(mutants) < n && !seeds.isEmpty(); attempt++ {
		orders := make([]order, n-len(mutants))
		for i := range orders {
			orders[i] = b.nextOrder(seeds.draw(b.rng), families)
		}
		for _, m := range iter.Map(orders, func(o *order) *mutant { return b.make(o, kinds) }) {
			if m != nil && !b.seen[m.shape.digest] {
				b.seen[m.shape.digest], mutants = true, append(mutants, m)
			}
		}
	}
	return mutants
}

func (b *breeder) nextOrder(s *seed, families lottery[*family]) order {
	b.bred++
	from, share := oneOf(b.stems[s], b.rng), b.rng.Float64()
	if b.bred <= singlesFirst || share < singlesShare {
		if edit := b.nextSingle(from); edit != nil {
			return order{parent: from.mutant, single: edit}
		}
		share = singlesShare + (1-singlesShare)*b.rng.Float64()
	}
	o := order{edits: 1, luck: b.rng.Uint64()}
	switch {
	case share >= singlesShare+nearShare && !families.isEmpty():
		o.parent = families.draw(b.rng).parent(b.rng)
	case b.near[s].size > 0 && b.rng.IntN(3) > 0:
		o.parent = b.near[s].parent(b.rng)
	default:
		o.parent, o.edits = from.mutant, 2
	}
	for b.rng.IntN(3) == 0 && len(o.parent.Edits)+o.edits < maxEdits {
		o.edits++
	}
	return o
}

// nextSingle passes over the kinds of edit that keep making opt fail.
func (b *breeder) nextSingle(s *stem) *mutate.Edit {
	if !s.isListed {
		s.singles, s.isListed = b.mutator.Edits(s.Function), true
	}
	for len(s.singles) > 0 {
		edit := &s.singles[0]
		if s.singles = s.singles[1:]; b.rng.Float64() < b.reliability(edit.Kind) {
			return edit
		}
	}
	return nil
}

func (b *breeder) reliability(kind mutate.Kind) float64 {
	failed := b.yields[kind].failed
	return 1 / float64(1+failed*failed)
}

// kindWeight favours the edits that lead these passes to do something new.
func (b *breeder) kindWeight(kind mutate.Kind) float64 {
	const prior = 20
	y := b.yields[kind]
	return float64(kind.Weight()) * b.reliability(kind) * math.Sqrt(float64(y.founded+1)/float64(y.tried+prior))
}

func (b *breeder) make(o *order, kinds lottery[mutate.Kind]) *mutant {
	var m mutate.Mutant
	if o.single != nil {
		m, _ = o.parent.With(*o.single)
	} else {
		m = b.stack(o.parent.Mutant, o.edits, kinds, rand.New(rand.NewPCG(o.luck, 0)))
	}
	if m.Function == o.parent.Function || whyUnfit(b.opt, m.Function) != "" {
		return nil
	}
	return newMutant(o.parent.seed, m)
}

// promises are the edits that make poison or undefined behaviour possible, as often as each is drawn.
var promises = []mutate.Kind{mutate.AddFlag, mutate.AddFlag, mutate.AddFlag, mutate.AllFlags, mutate.AddAttribute}

// stack leaves out an edit that cannot be made.
func (b *breeder) stack(m mutate.Mutant, edits int, kinds lottery[mutate.Kind], rng *rand.Rand) mutate.Mutant {
	nextKind := func() mutate.Kind {
		if sequels := m.LastKind().Sequels(); len(sequels) > 0 && rng.IntN(2) == 0 {
			if kind := oneOf(sequels, rng); rng.Float64() < b.reliability(kind) {
				return kind
			}
		}
		return kinds.draw(rng)
	}
	for range edits {
		m, _ = b.mutator.Stack(m, rng, nextKind)
	}
	// Most miscompiles are a fold that fires, and a promise that it keeps or ignores.
	if rng.IntN(3) == 0 {
		m, _ = b.mutator.Stack(m, rng, func() mutate.Kind { return oneOf(promises, rng) })
	}
	return m
}

// learn keeps a mutant as a parent if the passes transformed it, rightly. A wrong one would only repeat its fault.
func (b *breeder) learn(o *outcome) {
	y := b.yields[o.LastKind()]
	defer func() { b.yields[o.LastKind()] = y }()
	y.tried++
	if o.output.failure != nil || o.base.failure != nil {
		y.failed++
	}
	if !o.isJudged() || o.verdict == report.Refuted || len(o.Edits) >= maxEdits {
		return
	}
	const nearMembers, maxStems = 64, 4
	s := o.seed
	if o.effect == s.effect {
		b.near[s].admit(o.mutant, nearMembers, b.rng)
	}
	if o.isBetterStart() && len(b.stems[s]) < maxStems {
		b.stems[s] = append(b.stems[s], &stem{mutant: o.mutant})
	}
	if b.families.admit(o, b.rng) {
		y.founded++
	}
}

// isBetterStart tells whether one edit has made a test that shows little into one that can show a wrong result.
func (o *outcome) isBetterStart() bool {
	return len(o.Edits) == 1 && (o.LastKind() == mutate.Revive || o.seed.isUnjudged && o.effect == o.seed.effect)
}
