package mutants

import (
	"math"
	"math/rand/v2"
)

// family is mutants that take one path through the passes, as far as their output tells.
type family struct {
	// members is a sample of the size mutants that were met.
	members []*mutant
	size    int
	// departure is that of each member.
	departure hash
	// children counts the mutants made from it.
	children int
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

func (f *family) parent(rng *rand.Rand) *mutant {
	f.children++
	return oneOf(f.members, rng)
}

type familyKey struct {
	effect, departure hash
	traits            traits
}

func (o *outcome) familyKey() familyKey { return familyKey{o.effect, o.departure, o.shape.traits} }

// families holds all that have been met.
type families struct {
	byKey map[familyKey]*family
	order []*family
	// departures counts the families that differ from the base build in each way.
	departures map[hash]int
}

func newFamilies() families {
	return families{byKey: map[familyKey]*family{}, departures: map[hash]int{}}
}

// admit reports whether the mutant founds its family.
func (fs *families) admit(o *outcome, rng *rand.Rand) bool {
	const room = 4
	key := o.familyKey()
	f, known := fs.byKey[key]
	if !known {
		f = &family{departure: o.departure}
		fs.byKey[key], fs.order = f, append(fs.order, f)
		fs.departures[f.departure]++
	}
	f.admit(o.mutant, room, rng)
	return !known
}

// weight favours the paths that are close to a test, little explored, and new in this build, above all in a rare way.
func (fs *families) weight(f *family) float64 {
	first := f.members[0]
	weight := first.weight() * math.Pow(0.5, float64(len(first.Edits))) / math.Sqrt(float64(1+f.children))
	if f.departure != 0 {
		weight *= 4 + 8/math.Sqrt(float64(fs.departures[f.departure]))
	}
	return weight
}

// efforts gives each outcome its steps: the most where the builds differ, and for the first of a family.
func (fs *families) efforts(outcomes []*outcome) []int {
	const stepsPerInstruction = 150
	steps := make([]int, len(outcomes))
	met := map[familyKey]int{}
	for i, o := range outcomes {
		key := o.familyKey()
		earlier := met[key]
		if f := fs.byKey[key]; f != nil {
			earlier += f.size
		}
		met[key]++
		effort := 1 + 3/math.Sqrt(float64(1+earlier))
		switch {
		case len(o.Edits) == 0:
			effort = 16
		case o.departure != 0:
			effort *= 3
		case o.base.function != nil && !o.differs:
			// Whatever is wrong here is not the change's fault.
			effort = 0.25
		}
		steps[i] = int(effort * stepsPerInstruction * float64(o.shape.size()+o.outputShape.size()+8))
	}
	return steps
}
