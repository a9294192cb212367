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

const judgedTest = "; RUN: opt -passes=instcombine -S %s | FileCheck %s\n" +
	"; CHECK-LABEL: @f(\n; CHECK-NEXT: ret i1 false\ndefine i1 @f(i1 %x) {\n  %r = xor i1 %x, %x\n  ret i1 %r\n}\n"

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
	if faults := r.Faults(); len(faults) != 1 || faults[0].Path != "a.cpp" {
		t.Errorf("a binary file is no fault, and a failed read is one; got %v", faults)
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

func TestAnInterruptedSourceLeavesNoReport(t *testing.T) {
	limit := errors.New("rate limit")
	c := change.New([]change.Entry{added("a.cpp", "", change.Interrupt(limit)), added("b.cpp", ternary, nil)}, nil)
	if r, err := Run(t.Context(), c, rules.DefaultConfig(), nil); r != nil || !errors.Is(err, limit) {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestAnOldVersionLostToAFaultMakesTheReportIncomplete(t *testing.T) {
	entry := added("a.cpp", ternary, nil)
	entry.Status, entry.Patch = change.Modified, "@@ -2 +2 @@\n-old\n+not the head's line\n"
	entry.ReadBase = func() ([]byte, error) { return nil, errors.New("disk on fire") }
	r, err := Run(t.Context(), change.New([]change.Entry{entry}, nil), rules.DefaultConfig(), nil)
	if err != nil || len(r.Skipped) != 1 || !r.Skipped[0].Fault {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAStoppedReviewReportsWhatItHas(t *testing.T) {
	for _, c := range []struct {
		stage          string
		time, findings int
		lost           []string
	}{
		{"reading files", 1, 0, []string{"a.ll", "b.cpp"}},
		{"running rules", 1, 0, []string{"a.ll", "b.cpp"}},
		{"reading files", 2, 1, []string{"a.ll"}},
		{"running rules", 2, 1, []string{"a.ll"}},
		{"judging CHECK lines", 1, 1, []string{"a.ll"}},
	} {
		ctx, stop := context.WithCancelCause(t.Context())
		files := change.New([]change.Entry{added("a.ll", judgedTest, nil), added("b.cpp", ternary, nil)}, nil)
		seen := 0
		r, err := Run(ctx, files, rules.DefaultConfig(), func(stage string, _, _ int) {
			if stage == c.stage {
				seen++
			}
			if seen == c.time {
				stop(finding.Problem("time is up"))
			}
		})
		stop(nil)
		if err != nil {
			t.Fatal(err)
		}
		var lost []string
		for _, skip := range r.Faults() {
			if skip.Reason == "time is up" {
				lost = append(lost, skip.Path)
			}
		}
		if len(r.Findings) != c.findings || !slices.Equal(slices.Compact(lost), c.lost) {
			t.Errorf("%+v: got %+v", c, r)
		}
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
		applySetting(&f, config.Setting{Mode: config.On, Severity: test.set}, finding.Warning)
		if f.Severity != test.want {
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
	r.room = 2*len(ternary) + 1
	admitted := r.admitFiles(t.Context(), r.change.Files)
	skipped := r.report.Skipped
	if len(admitted) != 2 || len(skipped) != readBatch-1 || !strings.Contains(string(skipped[0].Reason), "limit") || r.change.Files[readBatch].WasRead() {
		t.Errorf("got %v", skipped)
	}
}

func TestTestsPastTheReviewsBudgetAreSkipped(t *testing.T) {
	var entries []change.Entry
	for i := range judgeBatch + 1 {
		entries = append(entries, added(fmt.Sprintf("%02d.ll", i), judgedTest, nil))
	}
	r := newReviewer(change.New(entries, nil), rules.DefaultConfig(), nil)
	r.steps = 1
	r.files = r.admitFiles(t.Context(), r.change.Files)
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
