package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/change"
	"reviewbot/internal/change/changetest"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

const ternary = "void f(bool C) {\n  C ? a() : b();\n}\n"

func added(path, text string, err error) change.Entry {
	return change.Entry{Path: path, Status: change.Added, ReadHead: func() ([]byte, error) { return []byte(text), err }}
}

func TestOneUnreadableFileDoesNotCostTheRest(t *testing.T) {
	c := change.New([]change.Entry{
		added("a.cpp", "", errors.New("disk on fire")), added("b.cpp", ternary, nil), added("c.cpp", "\x00", nil),
	}, nil)
	r, err := Run(t.Context(), c, rules.DefaultConfig(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Findings) != 1 || len(r.Skipped) != 2 || !slices.Equal(r.Reviewed, []string{"b.cpp"}) {
		t.Errorf("got %+v", r)
	}
	if r.Covers("ternary-statement", "a.cpp") || !r.Covers("ternary-statement", "b.cpp") || r.Covers("ternary-statement", "test/b.cpp") {
		t.Error("the report claims to cover what it did not check, or the reverse")
	}
}

func TestFilesThatNoRuleReadsAreNotFetched(t *testing.T) {
	c := change.New([]change.Entry{added("README.md", "", nil), added("third-party/a.cpp", ternary, nil)}, nil)
	r, err := Run(t.Context(), c, rules.DefaultConfig(), nil)
	if err != nil || len(r.Unread) != 2 || slices.ContainsFunc(c.Files, (*change.File).WasRead) {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAnInterruptedReviewHasNoReport(t *testing.T) {
	limit := errors.New("rate limit")
	c := change.New([]change.Entry{added("a.cpp", "", change.Interrupt(limit)), added("b.cpp", ternary, nil)}, nil)
	if r, err := Run(t.Context(), c, rules.DefaultConfig(), nil); r != nil || !errors.Is(err, limit) {
		t.Errorf("got %v, %v", r, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r, err := Run(ctx, change.New(nil, nil), rules.DefaultConfig(), nil); r != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestSettingsComeFromTheTargetBranch(t *testing.T) {
	file := func(text string) map[string]string { return map[string]string{config.RepositoryFiles[0]: text} }
	settings, err := Settings(changetest.FromTexts(file("caps: {inline: 1}"), file("caps: {inline: 99}")))
	if err != nil || settings.Caps.Inline != 1 {
		t.Errorf("got %+v, %v", settings.Caps, err)
	}
	settings, err = Settings(changetest.FromTexts(file("caps: {inline: 1}\nrulez: {}"), nil))
	if invalid, ok := errors.AsType[*config.Error](err); !ok || invalid.Line != 2 || settings.Caps.Inline != 10 {
		t.Errorf("got %+v, %v", settings.Caps, err)
	}
}

func TestASeverityNeverRaisesALesserCase(t *testing.T) {
	for _, test := range []struct{ found, set, want finding.Severity }{
		{finding.Warning, finding.Error, finding.Error},
		{finding.Warning, finding.Nit, finding.Nit},
		{finding.Nit, finding.Error, finding.Nit},
		{finding.Error, finding.Warning, finding.Error},
	} {
		f := finding.Finding{Severity: test.found}
		if applySetting(&f, config.Setting{Mode: config.On, Severity: test.set}, finding.Warning); f.Severity != test.want {
			t.Errorf("%+v: got %s", test, f.Severity)
		}
	}
}

func TestFilesPastTheReviewsLimitAreSkippedUnread(t *testing.T) {
	var entries []change.Entry
	for i := range readBatch + 1 {
		entries = append(entries, added(fmt.Sprintf("%02d.cpp", i), ternary, nil))
	}
	r := newReviewer(change.New(entries, nil), rules.DefaultConfig(), nil)
	r.room = len(ternary)
	r.admitFiles(t.Context())
	if skipped := r.report.Skipped; len(skipped) != 1 || !strings.Contains(string(skipped[0].Reason), "limit") || r.change.Files[readBatch].WasRead() {
		t.Errorf("got %v", skipped)
	}
}

func TestTestsPastTheReviewsBudgetAreSkipped(t *testing.T) {
	const test = "; RUN: opt -passes=instcombine -S %s | FileCheck %s\n" +
		"; CHECK-LABEL: @f(\n; CHECK-NEXT: ret i1 false\ndefine i1 @f(i1 %x) {\n  %r = xor i1 %x, %x\n  ret i1 %r\n}\n"
	var entries []change.Entry
	for i := range judgeBatch + 1 {
		entries = append(entries, added(fmt.Sprintf("%02d.ll", i), test, nil))
	}
	r := newReviewer(change.New(entries, nil), rules.DefaultConfig(), nil)
	r.steps = 1
	r.admitFiles(t.Context())
	r.judgeTests(t.Context())
	if len(r.report.Checks) != judgeBatch || r.report.Covers(report.RuleMiscompile, entries[judgeBatch].Path) {
		t.Errorf("got %d checks, and the skips %v", len(r.report.Checks), r.report.Skipped)
	}
}

func TestRunLinesOfOtherTestsAreListedAsNotModelled(t *testing.T) {
	c := change.New([]change.Entry{added("t.mir", "# RUN: llc -run-pass=legalizer %s -o - | FileCheck %s\n# CHECK: G_ADD\n", nil)}, nil)
	r, err := Run(t.Context(), c, rules.DefaultConfig(), nil)
	if err != nil || len(r.Checks) != 1 || r.Checks[0].Verdict != report.NotModelled {
		t.Errorf("got %+v, %v", r, err)
	}
}
