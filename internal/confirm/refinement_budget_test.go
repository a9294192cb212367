package confirm

import (
	"fmt"
	"strings"
	"testing"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

// judgeWithSteps judges some RUN lines over like functions, as if steps had been spent already.
func judgeWithSteps(t *testing.T, runs, functions, steps int) *judge {
	text := strings.Repeat("; RUN: opt -S -passes=instsimplify %s | FileCheck %s\n", runs)
	for i := range functions {
		text += fmt.Sprintf("define i8 @f%d(i8 %%x) {\n; CHECK-LABEL: @f%[1]d(\n; CHECK-NEXT: ret i8 [[X:%%.*]]\n  ret i8 %%x\n}\n", i)
	}
	c, settings := changetest.FromTexts(nil, map[string]string{"t.ll": text}), rules.DefaultConfig()
	j := &judge{change: c, file: c.Files[0], settings: settings, rules: settings.For("t.ll"), refinement: refinement{steps: steps}}
	if reason := j.load(); reason != "" {
		t.Fatal(reason)
	}
	for _, run := range j.head.lit.Checks() {
		j.judgeRun(t.Context(), run)
	}
	return j
}

func TestFunctionsPastTheFileBudgetAreNotModelled(t *testing.T) {
	const functions = batchSize + 1
	needed := judgeWithSteps(t, 1, functions, 0).refinement.steps
	result := judgeWithSteps(t, 2, functions, stepsPerFile-needed*9/10).result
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
	j := judgeWithSteps(t, 3, 2, 0)
	if len(j.result.Checks) != 6 || len(j.refinement.judged) != 2 {
		t.Errorf("%d verdicts came from %d comparisons, want 6 from 2", len(j.result.Checks), len(j.refinement.judged))
	}
}
