package refinement

import (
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
}

type inputKey struct {
	test    *testfile.File
	part    string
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

// judgeAll judges some of a test's functions side by side, unless the budget is spent.
func (w *work) judgeAll(ctx context.Context, test *testfile.File, functions []*Function) []*Outcome {
	if w.isSpent() {
		return slices.Repeat([]*Outcome{unfinished(budgetSpent)}, len(functions))
	}
	outcomes := iter.Map(functions, func(f **Function) (o *Outcome) {
		if recovered := panics.Try(func() { o = w.judge(ctx, test, *f) }); recovered != nil {
			return unfinished(finding.Textf("reviewbot failed on %s: %s", "@"+(*f).Name, recovered.Value))
		}
		return o
	})
	for i, o := range outcomes {
		f := functions[i]
		w.steps += (f.Checks.Last - f.Checks.First) * stepsPerCheckLine
		if o.key != (outcomeKey{}) {
			if w.judged[o.key] == o {
				continue
			}
			w.judged[o.key] = o
		}
		w.steps += o.Steps
	}
	return outcomes
}

func (w *work) judge(ctx context.Context, test *testfile.File, f *Function) *Outcome {
	pair, reason := f.Lift()
	if reason != "" {
		return &Outcome{Verdict: report.NotModelled, Detail: reason}
	}
	var key outcomeKey
	if pair.Key != "" {
		key = outcomeKey{test, f.Input.First, pair.Key}
	}
	o := w.judged[key]
	if o == nil {
		o = pair.Compare(ctx)
		o.key = key
	}
	return o
}

func unfinished(reason finding.Text) *Outcome {
	return &Outcome{Verdict: report.NotModelled, Detail: reason, Unfinished: true}
}
