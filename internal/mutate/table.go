package mutate

import "reviewbot/internal/llvm/ir"

// Kind names a mutation.
type Kind string

// The kinds that callers tell apart. [Kinds] lists all.
const (
	AddFlag      Kind = "add-flag"
	AllFlags     Kind = "all-flags"
	AddAttribute Kind = "add-attribute"
	// Undef is the only kind that adds undef.
	Undef Kind = "undef"
	// Revive makes a function that was written only to be compiled worth running.
	Revive Kind = "revive"
)

type mutation struct {
	kind Kind
	// weight is the mutation's share of a budget. It is high where few edits often show a bug.
	weight int
	offer  func(s *subject, at ir.Value)
}

var mutations = []mutation{
	{Revive, 16, onFunction(revive)},

	{AddFlag, 24, onInstructions(addFlag)},
	{"drop-flag", 10, onInstructions(dropFlag)},
	{AllFlags, 6, onFunction(flagEverything)},
	{AddAttribute, 12, addAttribute},
	{"drop-attribute", 4, dropAttribute},
	{"effects", 3, addEffects},
	{"add-metadata", 4, onInstructions(addMetadata)},
	{"drop-metadata", 1, onInstructions(dropMetadata)},

	{"predicate", 12, onInstructions(changePredicate)},
	{"operation", 14, onInstructions(changeOperation)},
	{"dual", 3, onFunction(takeDual)},
	{"logic", 8, onInstructions(changeLogic)},
	{"invert", 3, onInstructions(invertCondition)},

	{"constant", 20, onInstructions(changeConstant)},
	{"all-constants", 6, onFunction(changeAllConstants)},
	{"immediate", 4, onInstructions(changeImmediate)},
	{"make-constant", 6, makeConstant},
	{"make-variable", 5, onInstructions(makeVariable)},
	{"poison", 6, onInstructions(blankOperand(poisonOf))},
	{Undef, 2, onInstructions(blankOperand(undefOf))},
	{"mixed-lanes", 6, onInstructions(mixLanes)},
	{"poison-lane", 2, onFunction(poisonOneLane)},
	{"all-lanes", 3, onInstructions(readAllLanes)},
	{"shuffle-mask", 6, onInstructions(changeShuffle)},

	{"swap", 6, onInstructions(swapOperands)},
	{"operand", 10, onInstructions(changeOperand)},
	{"value", 6, onValues(changeValue)},
	{"duplicate", 4, onInstructions(duplicate)},
	{"move", 2, onInstructions(move)},
	{"remove", 3, onInstructions(removeEffect)},
	{"extra-use", 8, onValues(addUse)},
	{"all-uses", 1, onFunction(useEverything)},
	{"return", 4, onInstructions(returnValue)},
	{"slice", 3, onInstructions(slice)},
	{"question", 6, onInstructions(askAbout)},

	{"width", 12, onFunction(changeWidth)},
	{"float-type", 3, onFunction(changeFloat)},
	{"vectorise", 6, onFunction(vectorise)},
	{"vectorise-part", 4, onInstructions(vectorisePart)},
	{"lane-count", 4, onFunction(changeLanes)},

	{"insert", 14, onValues(insertAfter)},
	{"insert-at-use", 6, onInstructions(insertBefore)},
	{"insert-in-all", 3, onInstructions(insertAfterAll)},
	{"promising-call", 4, onValues(insertPromisingCall)},
	{"derive", 5, deriveParam},
	{"join-condition", 4, onValues(joinCondition)},
	{"select", 5, onInstructions(selectOnInput)},
	{"assume", 4, onValues(assume)},
	{"guard", 4, onValues(guard)},
	{"splice", 3, onValues(splice)},
	{"replicate", 1, onFunction(replicate)},

	{"phi", 3, onValues(throughPhi)},
	{"conditional", 3, onInstructions(executeIf)},
	{"both-arms", 3, onInstructions(onBothArms)},
	{"select-to-branch", 1, onInstructions(selectToBranch)},
	{"edge", 4, onInstructions(changeEdge)},
	{"cases", 8, onInstructions(changeCases)},
	{"branch-to-switch", 1, onInstructions(branchToSwitch)},
	{"interrupt", 3, onInstructions(interrupt)},

	{"induction", 14, onInstructions(changeInduction)},
	{"trip-count", 12, onInstructions(limitTrips)},
	{"recurrence", 6, onInstructions(addRecurrence)},
	{"counter", 3, onInstructions(addInduction)},
	{"repeat", 2, repeat},

	{"ordering", 5, onInstructions(orderAccess)},
	{"alignment", 5, onInstructions(changeAlignment)},
	{"access-type", 4, onInstructions(changeAccessType)},
	{"address", 5, onInstructions(changeAddress)},
	{"indexing", 4, onInstructions(changeIndexing)},
	{"interfere", 10, onInstructions(interfere)},
	{"owner", 2, onValues(changeOwner)},
	{"through-memory", 1, onValues(throughMemory)},
}

func onFunction(offer func(*subject)) func(*subject, ir.Value) {
	return func(s *subject, at ir.Value) {
		if at == s.f {
			offer(s)
		}
	}
}

func onInstructions(offer func(*subject, *ir.Instruction)) func(*subject, ir.Value) {
	return func(s *subject, at ir.Value) {
		if inst, ok := at.(*ir.Instruction); ok {
			offer(s, inst)
		}
	}
}

// onValues shows a mutation the parameters, and the instructions that have a result.
func onValues(offer func(*subject, ir.Value)) func(*subject, ir.Value) {
	return func(s *subject, at ir.Value) {
		if isLocal(at) && !at.Type().IsVoid() {
			offer(s, at)
		}
	}
}

// Kinds lists every mutation.
func Kinds() []Kind {
	kinds := make([]Kind, len(mutations))
	for n, m := range mutations {
		kinds[n] = m.kind
	}
	return kinds
}

// Weight is the share of a budget that one of [Kinds] deserves, with nothing known of the pass.
func (k Kind) Weight() int { return mutationOf(k).weight }

func mutationOf(kind Kind) *mutation {
	for n := range mutations {
		if mutations[n].kind == kind {
			return &mutations[n]
		}
	}
	return nil
}
