package mutants

// DefaultBudget is the number of mutants for a review.
const DefaultBudget = 30_000

// Work is counted in the interpreter's steps, and all else as the steps that take as long.
// So large functions and narrowing use a budget up sooner, and the clock plays no part.
const (
	// workPerMutant is what a budget allows for each of its mutants.
	workPerMutant = 16_000
	workPerStart  = 1_200_000
	// workPerInstruction is charged for those that go into opt, and again for those that come out.
	workPerInstruction = 400
	// workPerCheck is for setting a refinement check up.
	workPerCheck = 1_000
	// workPerHang is less than a hang takes, so that one does not end the hunt.
	workPerHang = 15 * workPerStart
	// leastWork lets a small budget afford the first starts of opt.
	leastWork = 12 * workPerStart
)

// budget is what is left for one pipeline.
type budget struct{ mutants, work int }

func newBudget(mutants int) budget { return budget{mutants, leastWork + mutants*workPerMutant} }

func (b budget) isSpent() bool { return b.mutants <= 0 || b.work <= 0 }
