package mutants

import (
	"math"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
)

// seed is a function that the change touches, under one RUN line.
type seed struct {
	name string
	// line is where a finding stands.
	line int
	// root is the function unedited. It is nil if the function is left out, and leftOut then says why.
	root    *mutant
	leftOut finding.Text
	// interest is how much of the change the function shows.
	interest float64
	// effect is what the passes do to the root.
	effect hash
	// isUnjudged says that they transform it, but that the output cannot be judged.
	isUnjudged bool
	// isNewSyntax says that the base build does not read the root.
	isNewSyntax bool

	tried, transformed, judged, refuted, failed int
}

// mutant is a function alone in its module, and how it came from a seed.
type mutant struct {
	mutate.Mutant
	seed  *seed
	shape shape
}

func newMutant(s *seed, m mutate.Mutant) *mutant { return &mutant{m, s, shapeOf(m.Function)} }

// maxSeedSize leaves out functions of which few mutants could be afforded, and none reduced.
const maxSeedSize = 1000

func newSeed(t *judge.Test, run *refinement.OptRun, f *refinement.Function) *seed {
	input := run.Module.Function(f.Name)
	s := &seed{name: f.Name, line: anchor(t.Diff, f), interest: 1}
	if !t.Diff.Added.Overlaps(f.Input.First, f.Input.First) {
		// New functions were written for the change. Others only have new output.
		s.interest = 0.4
	}
	switch {
	case ir.VerifyFunction(input) != nil:
		s.leftOut = "could not be read"
	case shapeOf(input).size() > maxSeedSize:
		s.leftOut = finding.Textf("has over %d instructions", maxSeedSize)
	default:
		s.leftOut = whyUnfit(run.Opt, input)
	}
	if s.leftOut == "" {
		s.root = newMutant(s, mutate.Mutant{Function: alone(input)})
	}
	return s
}

// alone returns a copy of f whose callees are only declared: the passes do not look inside them, and the interpreter must not.
func alone(f *ir.Function) *ir.Function {
	f = mutate.Prepare(f)
	for _, callee := range f.Module.Functions {
		if callee != f && !callee.IsDeclaration() {
			callee.Blocks, callee.Err, callee.Personality, callee.Prefix, callee.Prologue = nil, nil, nil, nil, nil
			callee.Linkage, callee.Comdat, callee.Metadata = "", nil, nil
		}
	}
	return f.Extract()
}

// anchor is the function's first line, or else its first that the change touches.
func anchor(diff *change.Diff, f *refinement.Function) int {
	for _, lines := range []change.Lines{diff.Added, diff.HeadTouched} {
		for _, within := range []change.Range{f.Input, f.Checks} {
			if next, ok := lines.From(within.First); ok && next.First <= within.Last {
				return max(next.First, within.First)
			}
		}
	}
	return f.Input.First
}

// weight is the seed's share of the mutants.
func (s *seed) weight() float64 {
	if s.root == nil {
		return 0
	}
	return s.root.weight()
}

// weight is what a mutant is worth as a parent. A large function has more edits, but each costs more.
func (m *mutant) weight() float64 {
	s := m.seed
	const leastModelled, patience = 0.1, 20
	modelled := float64(s.judged+patience) / float64(s.transformed+patience)
	return s.interest * max(modelled, leastModelled) / math.Sqrt(float64(m.shape.size()+4))
}

func (s *seed) leaveOut(reason finding.Text) { s.root, s.leftOut = nil, reason }
