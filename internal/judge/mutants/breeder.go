package mutants

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/sourcegraph/conc/iter"

	"reviewbot/internal/mutate"
	"reviewbot/internal/report"
)

// breeder chooses the next mutants from what the earlier ones showed.
type breeder struct {
	mutator *mutate.Mutator
	rng     *rand.Rand
	seeds   []*seed
	bred    int
	seen    map[hash]bool

	// singles holds each seed's single edits that are still to be tried.
	singles map[*seed][]mutate.Edit
	// near holds, for each seed, mutants that the passes treat as they treat the seed.
	near map[*seed]*family
	// families holds the others by what the passes did, and order lists those as they were met.
	families map[familyKey]*family
	order    []*family
	yields   map[mutate.Kind]yield
}

// yield counts the mutants whose last edit was of one kind: all, those that founded a family, and those on which opt failed.
type yield struct{ tried, founded, failed int }

// family is mutants that take one path through the passes, as far as their output tells.
type family struct {
	// members is a sample of the size mutants that were met.
	members []*mutant
	size    int
	departs bool
	// children counts the mutants made from it.
	children int
}

type familyKey struct{ effect, departure hash }

func (o *outcome) familyKey() familyKey { return familyKey{o.effect, o.departure} }

func newBreeder(seeds []*seed, mutator *mutate.Mutator, rng *rand.Rand) *breeder {
	b := &breeder{
		mutator: mutator, rng: rng, seeds: seeds, seen: map[hash]bool{}, singles: map[*seed][]mutate.Edit{},
		near: map[*seed]*family{}, families: map[familyKey]*family{}, yields: map[mutate.Kind]yield{},
	}
	for _, s := range seeds {
		b.near[s] = &family{}
		if s.root != nil {
			b.seen[s.root.shape.digest] = true
		}
	}
	return b
}

const (
	// singlesFirst is the number of mutants before edits are stacked, unless the single ones run out.
	singlesFirst = 4000
	// After that, these are the shares of single edits and of mutants near a seed. The rest come from families.
	singlesShare, nearShare = 0.35, 0.3
	// maxEdits keeps a mutant a neighbour of its test.
	maxEdits = 6
)

// promises are the edits that make poison or undefined behaviour possible, as often as each is drawn.
var promises = []mutate.Kind{mutate.AddFlag, mutate.AddFlag, mutate.AddFlag, mutate.AllFlags, mutate.AddAttribute}

// order says how to make one mutant, so that many can be made side by side.
type order struct {
	parent *mutant
	// Either single is set, or kinds lists the edits to draw with the random numbers from luck.
	single *mutate.Edit
	kinds  []mutate.Kind
	luck   uint64
}

// breed returns up to n mutants that have not been seen. It returns none once there are no more.
func (b *breeder) breed(n int) []*mutant {
	seeds := newLottery(b.seeds, (*seed).weight)
	families := newLottery(b.order, (*family).weight)
	kinds := newLottery(mutate.Kinds(), b.kindWeight)
	var mutants []*mutant
	const attempts = 4
	for attempt := 0; attempt < attempts && len(mutants) < n && !seeds.isEmpty(); attempt++ {
		orders := make([]order, n-len(mutants))
		for i := range orders {
			orders[i] = b.nextOrder(seeds.draw(b.rng), families, kinds)
		}
		for _, m := range iter.Map(orders, b.make) {
			if m != nil && !b.seen[m.shape.digest] {
				b.seen[m.shape.digest], mutants = true, append(mutants, m)
			}
		}
	}
	return mutants
}

func (b *breeder) nextOrder(s *seed, families lottery[*family], kinds lottery[mutate.Kind]) order {
	b.bred++
	share := b.rng.Float64()
	if b.bred <= singlesFirst || share < singlesShare {
		if edit := b.nextSingle(s); edit != nil {
			return order{parent: s.root, single: edit}
		}
		share = singlesShare + (1-singlesShare)*b.rng.Float64()
	}
	o := order{parent: s.root, luck: b.rng.Uint64()}
	from := b.near[s]
	if share >= singlesShare+nearShare && !families.isEmpty() {
		from = families.draw(b.rng)
	}
	edits := 1
	if len(from.members) > 0 && (from != b.near[s] || b.rng.IntN(3) > 0) {
		o.parent = from.members[b.rng.IntN(len(from.members))]
		from.children++
	} else {
		edits++
	}
	for b.rng.IntN(3) == 0 && len(o.parent.edits)+edits < maxEdits {
		edits++
	}
	for range edits {
		o.kinds = append(o.kinds, kinds.draw(b.rng))
	}
	// Most miscompiles are a fold that fires, and a promise that it keeps or ignores.
	if b.rng.IntN(3) == 0 {
		o.kinds = append(o.kinds, promises[b.rng.IntN(len(promises))])
	}
	return o
}

// nextSingle passes over the kinds of edit that keep making opt fail.
func (b *breeder) nextSingle(s *seed) *mutate.Edit {
	edits, listed := b.singles[s]
	if !listed {
		edits = b.mutator.Edits(s.root.function)
	}
	for len(edits) > 0 && b.rng.Float64() >= b.reliability(edits[0].Kind) {
		edits = edits[1:]
	}
	b.singles[s] = edits
	if len(edits) == 0 {
		return nil
	}
	b.singles[s] = edits[1:]
	return &edits[0]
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

func (b *breeder) make(o *order) *mutant {
	m := &mutant{seed: o.parent.seed, function: o.parent.function, edits: slices.Clip(o.parent.edits)}
	if o.single != nil {
		m.function, m.edits = o.single.Apply(), []mutate.Edit{*o.single}
	}
	rng := rand.New(rand.NewPCG(o.luck, 0))
	for _, kind := range o.kinds {
		if edit, f := b.mutator.Random(m.function, rng, kind); f != nil {
			m.function, m.edits = f, append(m.edits, edit)
		}
	}
	if m.function == nil || m.function == o.parent.function {
		return nil
	}
	m.shape = shapeOf(m.function)
	return m
}

// learn keeps a mutant as a parent if the passes transformed it, rightly. A wrong one would only repeat its fault.
func (b *breeder) learn(o *outcome) {
	y := b.yields[o.lastKind()]
	defer func() { b.yields[o.lastKind()] = y }()
	y.tried++
	if o.output.failure != nil || o.base.failure != nil {
		y.failed++
	}
	if !o.isJudged() || o.verdict == report.Refuted || len(o.edits) >= maxEdits {
		return
	}
	const nearMembers, familyMembers = 64, 4
	if o.effect == o.seed.effect {
		b.near[o.seed].admit(o.mutant, nearMembers, b.rng)
	}
	f := b.families[o.familyKey()]
	if f == nil {
		f = &family{departs: o.departure != 0}
		y.founded++
		b.families[o.familyKey()], b.order = f, append(b.order, f)
	}
	f.admit(o.mutant, familyMembers, b.rng)
}

// admit keeps an even sample.
func (f *family) admit(m *mutant, room int, rng *rand.Rand) {
	f.size++
	if len(f.members) < room {
		f.members = append(f.members, m)
	} else if i := rng.IntN(f.size); i < room {
		f.members[i] = m
	}
}

// weight favours the paths that are close to a test, seldom taken, little explored, and new in this build.
func (f *family) weight() float64 {
	first := f.members[0]
	weight := first.seed.weight() * math.Pow(0.5, float64(len(first.edits))) / math.Sqrt(float64(1+f.children))
	if f.departs {
		weight *= 6
	}
	return weight
}

// efforts gives each outcome its steps: the most where the builds differ, and for the first of a family.
func (b *breeder) efforts(outcomes []*outcome) []int {
	const stepsPerInstruction = 150
	steps := make([]int, len(outcomes))
	met := map[familyKey]int{}
	for i, o := range outcomes {
		key := o.familyKey()
		earlier := met[key]
		if f := b.families[key]; f != nil {
			earlier += f.size
		}
		met[key]++
		effort := 1 + 3/math.Sqrt(float64(1+earlier))
		switch {
		case len(o.edits) == 0:
			effort = 16
		case o.departure != 0:
			effort *= 3
		case o.base.function != nil && !o.differs:
			// Whatever is wrong here is not the change's fault.
			effort = 0.5
		}
		steps[i] = int(effort * stepsPerInstruction * float64(o.shape.size()+o.outputShape.size()+8))
	}
	return steps
}

// lottery draws items in proportion to their weights.
type lottery[T any] struct {
	items []T
	sums  []float64
}

func newLottery[T any](items []T, weight func(T) float64) lottery[T] {
	var l lottery[T]
	sum := 0.0
	for _, item := range items {
		if w := weight(item); w > 0 {
			sum += w
			l.items, l.sums = append(l.items, item), append(l.sums, sum)
		}
	}
	return l
}

func (l lottery[T]) isEmpty() bool { return len(l.items) == 0 }

func (l lottery[T]) draw(rng *rand.Rand) T {
	return l.items[sort.SearchFloat64s(l.sums, rng.Float64()*l.sums[len(l.sums)-1])]
}
