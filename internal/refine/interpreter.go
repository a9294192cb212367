package refine

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Interpreter runs one function on given arguments, making each open choice as a target does.
// It is for holding other meanings of the IR against this one. It is not safe for concurrent use.
type Interpreter struct {
	env       *exec.Environment
	arguments argumentList
	behaviour exec.Behaviour
}

// NewInterpreter compiles a function, or says why it cannot.
func NewInterpreter(f *ir.Function) (*Interpreter, limit.Reason) {
	if reason := unreadable(f); reason.Kind != "" {
		return nil, reason
	}
	env, reason := exec.NewEnvironment(f, f, Options{}.settings(vscales(f)[0]))
	if env == nil {
		return nil, reason
	}
	return &Interpreter{env: env}, limit.Reason{}
}

// Run takes the lanes of each argument. The caller's memory and the results of calls
// are zero, and a pointer is to an object of its own. The reason is set if the run is unfinished, or rests on a guess.
func (in *Interpreter) Run(arguments ...[]witness.Choice) (witness.Outcome, limit.Reason) {
	env, b := in.env, &in.behaviour
	in.arguments = arguments
	if ops.Attempt(func() { env.Begin(in.arguments) }) != nil {
		return witness.Outcome{Ending: witness.Unfinished}, limit.Reason{Kind: limit.LargeObjects}
	}
	env.TargetSide.SetPolicy(0)
	env.Target.Run(b, DefaultSteps)
	switch outcome := env.Target.Outcome(b); b.Ending {
	case ops.GaveUp, ops.Unchecked:
		return outcome, b.Limit
	case ops.Exhausted:
		return outcome, limit.Reason{Kind: limit.Steps}
	default:
		return outcome, env.Ctx.Guessed
	}
}

type argumentList [][]witness.Choice

// Next implements [ops.Input].
func (a argumentList) Next(q *witness.Question) *witness.Choice {
	if q.Role == witness.Argument {
		return &a[q.Index][q.Lane]
	}
	return &witness.Choice{Bits: num.Zero(q.Type.Width)}
}
