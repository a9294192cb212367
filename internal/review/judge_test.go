package review

import (
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/change"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

func TestATestPastTheLimitForJudgingLeavesRoomForSmallerOnes(t *testing.T) {
	large := judgedTest + strings.Repeat(";\n", largeTest/2)
	c := change.New([]change.Entry{added("a.ll", large, nil), added("b.ll", large, nil), added("c.ll", judgedTest, nil)}, nil)
	r := newReviewer(c, rules.DefaultConfig(), nil)
	r.files = c.Files
	if got := r.admitTests(len(large)); !slices.Equal(got, []*change.File{c.File("a.ll"), c.File("c.ll")}) {
		t.Errorf("%d tests are admitted, want a.ll and c.ll", len(got))
	}
	for _, rule := range []string{report.RuleMiscompile, report.RuleMissingNegative} {
		if r.report.Covers(rule, "b.ll") || !r.report.Covers(rule, "c.ll") {
			t.Errorf("%s must be skipped on b.ll alone; got %v", rule, r.report.Skipped)
		}
	}
	if faults := r.report.Faults(); len(faults) > 0 {
		t.Errorf("a limit is no fault; got %v", faults)
	}
}
