package refinement

import (
	"cmp"
	"context"
	"slices"

	"github.com/sourcegraph/conc/iter"
	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/refine"
	"reviewbot/internal/report"
)

const (
	// stepsPerFile is enough for several hundred functions that each use up their own budget.
	stepsPerFile = 500 * refine.DefaultSteps
	// The budget is looked at between batches, so what it cuts off does not depend on timing.
	batchSize = 32

	// Reading is charged as the number of steps that take as long.
	stepsPerCheckLine = 500
	// stepsPerInputByte also bounds the memory that many targets' copies of one input take.
	stepsPerInputByte = 10
)

const budgetSpent finding.Text = "the file's budget of steps is spent"

// work is one budget of steps, and what it has paid for, as RUN lines mostly share their input and output.
type work struct {
	steps  int
	inputs map[inputKey]parsedInput
	judged map[outcomeKey]*Outcome
	// proving has the patience that is left.
	proving Proving
}

type inputKey struct {
	test    *testfile.File
	part    string
	edit    Edit
	options ir.Options
}

type parsedInput struct {
	module *ir.Module
	err    error
}

// outcomeKey is all that an outcome depends on.
type outcomeKey struct {
	test     *testfile.File
	function int
	pair     string
}

func newWork() *work {
	return &work{inputs: map[inputKey]parsedInput{}, judged: map[outcomeKey]*Outcome{}}
}

func (w *work) isSpent() bool { return w.steps >= stepsPerFile }

// task is a function to judge.
type task struct {
	function *Function
	// before is the function at the merge base, if it need not be judged should only names have changed.
	before *Function
	// maxSteps is zero for the language's own budget.
	maxSteps int
}

// judgeAll judges some of a test's functions side by side, unless the budget is spent. A mere renaming has a nil outcome.
func (w *work) judgeAll(ctx context.Context, test *testfile.File, tasks []task) []*Outcome {
	if w.isSpent() {
		return slices.Repeat([]*Outcome{unfinished(budgetSpent)}, len(tasks))
	}
	share := w.proving.share(len(tasks))
	outcomes := iter.Map(tasks, func(t *task) (o *Outcome) {
		if recovered := panics.Try(func() { o = w.judge(ctx, test, *t, share) }); recovered != nil {
			o = unfinished(finding.Textf("reviewbot failed on %s: %s", "@"+t.function.Name, recovered.Value))
			o.Crashed = true
		}
		return o
	})
	for i, o := range outcomes {
		checks := tasks[i].function.Checks
		w.steps += (checks.Last - checks.First) * stepsPerCheckLine
		if o == nil || w.judged[o.key] == o {
			continue
		}
		w.steps += o.Steps
		w.proving.Patience -= o.patience
		if o.key != (outcomeKey{}) {
			w.judged[o.key] = o
		}
	}
	return outcomes
}

func (w *work) judgeOne(ctx context.Context, test *testfile.File, f *Function) *Outcome {
	return w.judgeAll(ctx, test, []task{{function: f}})[0]
}

func (w *work) judge(ctx context.Context, test *testfile.File, t task, proving Proving) *Outcome {
	pair, reason := t.function.Lift()
	if reason != "" {
		return &Outcome{Verdict: report.NotModelled, Detail: reason}
	}
	if t.before != nil && isRenaming(pair, t.before) {
		return nil
	}
	var key outcomeKey
	if pair.Key != "" {
		key = outcomeKey{test, t.function.Input.First, pair.Key}
	}
	if known := w.judged[key]; known != nil {
		return known
	}
	pair = new(*pair)
	pair.Options.Solver, pair.Options.Patience = proving.Solver, proving.Patience
	if t.maxSteps > 0 {
		pair.Options.Steps = min(cmp.Or(pair.Options.Steps, refine.DefaultSteps), t.maxSteps)
	}
	o := pair.Compare(ctx)
	o.key = key
	return o
}

func unfinished(reason finding.Text) *Outcome {
	return &Outcome{Verdict: report.NotModelled, Detail: reason, Unfinished: true}
}
