package e2e

import (
	"testing"

	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// rareAndRight has a fold that is wrong for one value of a hash, and a right one with too many inputs to try.
const rareAndRight = `; RUN: opt -S -passes=instcombine < %s | FileCheck %s
define i1 @rare(i32 %x) {
; CHECK-LABEL: @rare(
; CHECK-NEXT:    ret i1 false
  %m = mul i32 %x, 40503
  %s = lshr i32 %m, 13
  %k = xor i32 %m, %s
  %h = mul i32 %k, 77
  %c = icmp eq i32 %h, 305419896
  ret i1 %c
}
define i32 @right(i32 %x, i32 %y) {
; CHECK-LABEL: @right(
; CHECK-NEXT:    ret i32 [[X:%.*]]
  %a = add i32 %x, %y
  %r = sub i32 %a, %y
  ret i32 %r
}
`

func TestASolverDecidesWhatSamplingLeavesOpen(t *testing.T) {
	t.Parallel()
	user := run{dir: t.TempDir()}
	writeFiles(t, user.dir, map[string]string{"t.ll": rareAndRight})
	verdicts := func(r report.Report) [2]report.Verdict {
		byName := map[string]report.Verdict{}
		for _, c := range r.Checks {
			byName[c.Function] = c.Verdict
		}
		return [2]report.Verdict{byName["rare"], byName["right"]}
	}

	proved := user.report(t, "check", "t.ll", "--solver", testenv.Tool(t, "z3"))
	if got := verdicts(proved); got != [2]report.Verdict{report.Refuted, report.Confirmed} || len(proved.Findings) != 1 {
		t.Errorf("with a solver: %v and the findings %v", got, proved.Findings)
	}

	sampled := user.report(t, "check", "t.ll", "--solver", "./no-such-solver")
	if got := verdicts(sampled); got != [2]report.Verdict{report.NoCounterexample, report.NoCounterexample} || len(sampled.Notes) != 1 {
		t.Fatalf("with a missing solver: %v and the notes %v", got, sampled.Notes)
	}
	wantContains(t, string(sampled.Notes[0]), "no-such-solver", "keeps its sampled verdict")
}

func TestAServerDoesNotStartWithoutItsSolver(t *testing.T) {
	t.Parallel()
	got := run{dir: t.TempDir()}.reviewbot(t, "serve", "--solver", "./no-such-solver")
	if got.status != 2 {
		t.Errorf("the status is %d", got.status)
	}
	wantContains(t, got.stderr, "--solver", "no-such-solver")
}
