package refinement

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

// judgeWithSteps judges some RUN lines over like functions, as if steps had been spent already.
func judgeWithSteps(t *testing.T, runs, functions, steps int) (judge.Result, *work) {
	text := strings.Repeat("; RUN: opt -S -passes=instsimplify %s | FileCheck %s\n", runs)
	for i := range functions {
		text += fmt.Sprintf("define i8 @f%d(i8 %%x) {\n; CHECK-LABEL: @f%[1]d(\n; CHECK-NEXT: ret i8 [[X:%%.*]]\n  ret i8 %%x\n}\n", i)
	}
	w, method := newWork(), Method(IR)
	w.steps = steps
	start := method.Start
	method.Start = func(test *judge.Test) judge.Judge {
		r := start(test).(*refiner)
		r.work = w
		return r
	}
	c := changetest.FromTexts(nil, map[string]string{"t.ll": text})
	return judge.Methods{method}.File(t.Context(), c, c.Files[0], rules.DefaultConfig()), w
}

func TestFunctionsPastTheFileBudgetAreNotModelled(t *testing.T) {
	const functions = batchSize + 1
	unlimited, _ := judgeWithSteps(t, 1, functions, 0)
	result, _ := judgeWithSteps(t, 2, functions, stepsPerFile-unlimited.Steps*9/10)
	if len(result.Checks) != functions+1 {
		t.Fatalf("want a verdict on each function and one on the second RUN line, got %+v", result.Checks)
	}
	for i, check := range result.Checks {
		if isCutOff := strings.Contains(string(check.Detail), string(budgetSpent)); isCutOff != (i >= batchSize) || isCutOff != (check.Verdict == report.NotModelled) {
			t.Errorf("verdict %d is %+v", i, check)
		}
	}
	if len(result.Skipped) != 1 || result.Skipped[0].Rule != report.RuleMiscompile {
		t.Errorf("the report does not say once that the rule did not finish: %+v", result.Skipped)
	}
}

func TestOneOutputUnderSeveralRunLinesIsJudgedOnce(t *testing.T) {
	result, w := judgeWithSteps(t, 3, 2, 0)
	if len(result.Checks) != 6 || len(w.judged) != 2 {
		t.Errorf("%d verdicts came from %d comparisons, want 6 from 2", len(result.Checks), len(w.judged))
	}
}

func TestAPanicOnOneFunctionIsAFault(t *testing.T) {
	broken := IR
	broken.Read = func(ctx context.Context, run *Run) ([]*Function, finding.Text) {
		functions, reason := IR.Read(ctx, run)
		functions[0].Lift = func() (*Pair, finding.Text) { panic("a bug") }
		return functions, reason
	}
	c := changetest.FromTexts(nil, map[string]string{
		"t.ll": "; RUN: opt -S -passes=dce %s | FileCheck %s\ndefine void @f() {\n; CHECK-LABEL: @f(\n; CHECK-NEXT: ret void\n  ret void\n}\n",
	})
	skips := judge.Methods{Method(broken)}.File(t.Context(), c, c.Files[0], rules.DefaultConfig()).Skipped
	if len(skips) != 1 || !skips[0].Fault {
		t.Errorf("got %+v", skips)
	}
}
