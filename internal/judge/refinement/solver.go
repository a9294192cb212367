package refinement

import (
	"slices"

	"reviewbot/internal/judge"
	"reviewbot/internal/refine"
	"reviewbot/internal/report"
)

// Proving says how a test's functions are put to a solver. The zero value asks none.
type Proving struct {
	Solver refine.Solver
	// Patience is what one test may spend on the functions that a quick try leaves open.
	Patience int
}

// share is for each of some functions that are judged side by side, so what it gets does not depend on timing.
func (p Proving) share(functions int) Proving {
	return Proving{p.Solver, min(p.Patience/max(functions, 1), refine.DefaultPatience)}
}

// means names what a run needs to see a refutation again.
func means(run *Run, needsSolver bool) string {
	switch {
	case run.Output != nil && needsSolver:
		return judge.WithBuild + "," + judge.WithSolver
	case run.Output != nil:
		return judge.WithBuild
	case needsSolver:
		return judge.WithSolver
	}
	return ""
}

// clearProved clears the functions that are confirmed under every RUN line, of what only a solver would find.
func (r *refiner) clearProved() {
	var cleared []string
	for _, j := range r.proved {
		if name := j.function.Name; !r.unproved[name] && !slices.Contains(cleared, name) {
			cleared = append(cleared, name)
			r.Clear(report.RuleMiscompile, name, means(j.run, true))
		}
	}
}
