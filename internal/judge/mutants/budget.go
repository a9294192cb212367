package mutants

import "reviewbot/internal/llvm/ir"

// DefaultBudget is the number of mutants for a review.
const DefaultBudget = 30_000

// Work is counted in the interpreter's steps, and all else as the steps that take as long.
// So large functions and narrowing use a budget up sooner, and the clock plays no part.
const (
	// workPerMutant is what a budget allows for each of its mutants.
	workPerMutant = 4_800
	// workPerBirth is for making a mutant.
	workPerBirth = 1_200
	workPerStart = 450_000
	// These are charged for what goes into opt, and again for what comes out. Phis stand for the analyses of loops.
	workPerInstruction, workPerLane, workPerPhi = 70, 10, 800
	// workPerCheck is for setting a refinement check up.
	workPerCheck = 1_000
	// workPerHang is less than a hang takes, so that one does not end the hunt.
	workPerHang = 25 * workPerStart
	// leastWork lets a small budget afford the first starts of opt.
	leastWork = 16 * workPerStart
)

// budget is what is left for one pipeline.
type budget struct{ mutants, work int }

func newBudget(mutants int) budget { return budget{mutants, leastWork + mutants*workPerMutant} }

func (b budget) isSpent() bool { return b.mutants <= 0 || b.work <= 0 }

// workOn is the work of putting functions into opt, or of taking them out. They may be nil.
func workOn(functions ...*ir.Function) int {
	work := 0
	for _, f := range functions {
		if f == nil {
			continue
		}
		for _, b := range f.Blocks {
			work += len(b.Phis()) * workPerPhi
			for _, inst := range b.Instrs {
				work += workPerInstruction + inst.Typ.Len*workPerLane
			}
		}
	}
	return work
}
