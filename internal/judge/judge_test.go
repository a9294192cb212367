package judge_test

import (
	"context"
	"testing"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

// panicking is a judge that panics in one of its methods.
type panicking string

func (p panicking) Run(context.Context, lit.Check) finding.Text {
	if p == "Run" {
		panic("a bug")
	}
	return ""
}

func (p panicking) Finish(context.Context) {
	if p == "Finish" {
		panic("a bug")
	}
}

func TestAPanicIsAFaultOfItsMethodAlone(t *testing.T) {
	c := changetest.FromTexts(nil, map[string]string{"t.ll": "; RUN: opt -S %s | FileCheck %s\n; CHECK: x\n"})
	method := func(rule string, j judge.Judge) judge.Method {
		return judge.Method{Rules: []string{rule}, Extensions: []string{".ll"}, Start: func(*judge.Test) judge.Judge { return j }}
	}
	for _, broken := range []panicking{"Run", "Finish"} {
		methods := judge.Methods{method(report.RuleMiscompile, broken), method(report.RuleMismatch, panicking(""))}
		skips := methods.File(t.Context(), c, c.Files[0], rules.DefaultConfig()).Skipped
		if len(skips) != 1 || !skips[0].Fault || skips[0].Rule != report.RuleMiscompile {
			t.Errorf("a panic in %s gives %+v", broken, skips)
		}
	}
}
