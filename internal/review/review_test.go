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
	file := func(text string) map[string]string { return map[string]string{config.RepositoryFile: text} }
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
