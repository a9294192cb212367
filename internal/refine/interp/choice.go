package interp

import (
	"math/rand/v2"

	"reviewbot/internal/finding"
	"reviewbot/internal/refine/num"
)

// choices is how a run resolves what the semantics leave open.
type choices struct {
	// path holds the source's answers to choose, of which this run has used depth.
	path  []fork
	depth int

	// policy says which values the target picks; the flags, that it had to and what for.
	policy                                    int
	picked, madeNaN, metFreeZero, flippedZero bool
	random                                    rand.PCG
}

type fork struct{ taken, ways int }

// choose makes the source go each of several ways, in one run each.
func (m *machine) choose(ways int) int {
	m.effects++
	if m.depth == len(m.path) {
		m.path = append(m.path, fork{ways: ways})
	}
	m.depth++
	return m.path[m.depth-1].taken
}

// nextPath prepares the source's next run, and reports whether there is one.
func (m *machine) nextPath() bool {
	m.depth = 0
	for len(m.path) > 0 {
		last := &m.path[len(m.path)-1]
		if last.taken++; last.taken < last.ways {
			return true
		}
		m.path = m.path[:len(m.path)-1]
	}
	return false
}

// policies is the number of runs that a target with choices gets on one input.
const policies = 4

// arbitrary returns the value that the target picks: zeros, ones, then a seeded mixture.
func (m *machine) arbitrary(width int) num.Int {
	m.effects++
	m.picked, m.pair.trial.Sampled = true, true
	way := uint64(m.policy)
	if way > 1 {
		way = m.random.Uint64() % 6
	}
	switch way {
	case 0:
		return num.Zero(width)
	case 1:
		return num.Ones(width)
	case 2:
		return num.MinSigned(width)
	case 3:
		return num.MaxSigned(width)
	}
	return num.NewSigned(width, int64(m.random.Uint64()))
}

// pick returns the value that the target sees in one use of l, which is not poison.
func (m *machine) pick(l lane) lane {
	if l.kind == Defined {
		return l
	}
	return defined(l.bits.Or(m.arbitrary(l.width()).And(l.free)))
}

// mayFail reports whether l, which is not poison, is to be taken to fail a test:
// in the source if any of its values might, in the target only if it has just one.
func (m *machine) mayFail(l lane, fails func(num.Int) bool) bool {
	if l.kind == Defined {
		return fails(l.bits)
	}
	if !m.source {
		return false
	}
	m.out.approximate = true
	if l.free.OnesCount() > fewBits {
		return true
	}
	for v := range l.values() {
		if fails(v) {
			return true
		}
	}
	return false
}

// maxFreezeForks keeps a vector of frozen lanes from using up the source's runs.
const maxFreezeForks = 3

func (m *machine) freeze(l lane) lane {
	if l.kind == Poison {
		l = anything(Undef, l.width())
	}
	switch {
	case l.kind != Undef:
		return l
	case !m.source:
		return m.pick(l)
	case l.width() == 1 && m.depth < maxFreezeForks:
		return boolean(m.choose(2) == 1)
	}
	// An unknown value forgets that all its uses agree.
	m.out.approximate = true
	return partly(unknown, l.bits, l.free)
}

// actedOn returns a value that decides what an operation does. For poison, the target gives up with the reason.
func (m *machine) actedOn(l lane, ifPoison finding.Text) num.Int {
	switch {
	case l.kind != Defined && m.source:
		m.mayBeUndefined()
	case l.kind == Poison:
		m.giveUp(ifPoison)
	}
	return m.pick(l).bits
}
