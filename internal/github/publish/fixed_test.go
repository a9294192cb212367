package publish

import (
	"testing"

	"reviewbot/internal/report"
)

func TestAFindingThatTookMeansIsClearedOnlyWithThem(t *testing.T) {
	s := newFile(t, "function: f", "error: x")
	in := s.review()
	in.Report.Findings[0].Rule, in.Report.Findings[0].Means = report.RuleMiscompile, "solver"
	s.post(in, Result{Inline: 1})

	in.Report.Findings = nil
	in.Report.Checks = []report.Check{{Path: "a.cpp", RunLine: 1, Function: "f", Method: report.Refinement, Verdict: report.NoCounterexample}}
	in.Report.Cleared = []report.Clearance{
		{Rule: report.RuleMiscompile, Path: "a.cpp", Function: "f"},
		{Rule: report.RuleMiscompile, Path: "a.cpp", Function: "g", Means: "solver"},
		{Rule: report.RuleMiscompile, Path: "b.cpp", Function: "f", Means: "solver"},
		{Rule: report.RuleMismatch, Path: "a.cpp", Function: "f", Means: "solver"},
	}
	s.post(in, Result{})
	in.Report.Cleared = []report.Clearance{{Rule: report.RuleMiscompile, Path: "a.cpp", Function: "f", Means: "solver"}}
	s.post(in, Result{Fixed: 1})
}

func TestNoJudgeClearsAFunctionBySilence(t *testing.T) {
	for _, rule := range judges() {
		t.Run(rule, func(t *testing.T) {
			s := newFile(t, "function: f", "error: x")
			in := s.review()
			in.Report.Findings[0].Rule = rule
			s.post(in, Result{Inline: 1})
			in.Report.Findings = nil
			s.post(in, Result{})
		})
	}
}

func TestANitShownOnceIsFixedWithItsLastRepeat(t *testing.T) {
	s := newFile(t, "nit: same x", "nit: same y")
	in := s.review()
	in.Report.Findings[1].Message = in.Report.Findings[0].Message
	s.post(in, Result{Inline: 1})
	s.Push(file("fine", "nit: same y"))
	s.run(Result{Earlier: 1})
	s.Push(file("fine"))
	s.run(Result{Fixed: 1})
}

func TestAFileThatMayHaveBeenRenamedMustBeLookedAt(t *testing.T) {
	s := newFile(t, "warning: x")
	s.run(Result{Inline: 1})
	s.Push(tree{"b.cpp": "fine\n"})
	in := s.review()
	in.Report.Skipped = []report.Skip{{Path: "b.cpp"}}
	s.post(in, Result{})
	s.run(Result{Fixed: 1})
}
