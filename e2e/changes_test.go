package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/finding"
	"reviewbot/internal/github/fake"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// These tests review, as pull requests, the LLVM changes that reviewbot starts from.

func TestTheReviewedCodeDrawsWhatItsReviewersSaw(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		number, flags string
		reverted      bool
		want          map[string]int
	}{
		"a removed builder":               {number: "71815", want: map[string]int{"constexpr-removed": 1}},
		"the same before its removal":     {number: "71815", flags: "--llvm-version 17", want: map[string]int{"constexpr-discouraged": 1}},
		"the lines that a fix removed":    {number: "93552", reverted: true, want: map[string]int{"insert-at-phi": 1, "insert-after-def": 1}},
		"the ternaries that the fix adds": {number: "93552", want: map[string]int{"ternary-statement": 2}},
		"a sound change":                  {number: "151708"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before, after := testenv.ReviewedCode(t, c.number)
			if c.reverted {
				before, after = after, before
			}
			const path = "llvm/lib/Target/SPIRV/Pass.cpp"
			_, pull, user := openPull(t, fake.Spec{Base: tree{path: before}, Head: tree{path: after}})
			got := user.report(t, strings.Fields("review 1 --post "+c.flags)...)
			counts, inline := map[string]int{}, 0
			for _, f := range got.Findings {
				counts[f.Rule]++
			}
			for _, f := range finding.MergeNits(got.Findings) {
				if f.Inline {
					inline++
				}
			}
			atLeast := func(got, want int) bool { return got >= want }
			if !maps.EqualFunc(counts, c.want, atLeast) || len(got.Skipped) > 0 || len(pull.Comments()) != inline {
				t.Errorf("found %v and posted %d comments, want %v; skipped %v", counts, len(pull.Comments()), c.want, got.Skipped)
			}
		})
	}
}

func TestTheDestructorTestIsConfirmedAndAWrongStepRefuted(t *testing.T) {
	t.Parallel()
	const path, step = "llvm/test/CodeGen/AMDGPU/lower-ctor-dtor.ll", "[[PTR]], i64 -1"
	test := testenv.ReadFile(t, testenv.Shared(t, "changes", "71815-amdgpu-fini-order", "lower-ctor-dtor.ll"))
	_, pull, user := openPull(t, fake.Spec{Head: tree{path: test}})
	has := func(r report.Report, verdict report.Verdict) bool {
		return slices.ContainsFunc(r.Checks, func(c report.Check) bool { return c.Method == report.Reference && c.Verdict == verdict })
	}
	mismatches := func(r report.Report) []string {
		return slices.DeleteFunc(places(r), func(place string) bool { return !strings.HasSuffix(place, report.RuleMismatch) })
	}
	if got := user.report(t, "review", "1"); !has(got, report.Confirmed) || has(got, report.Refuted) || len(mismatches(got)) > 0 {
		t.Errorf("as merged: %v, %+v", places(got), got.Checks)
	}

	pull.Push(tree{path: strings.Replace(test, step, "[[PTR]], i64 1", 1)})
	above, _, _ := strings.Cut(test, step)
	line := strings.Count(above, "\n") + 1
	got := user.report(t, "review", "1", "--post")
	if want := fmt.Sprintf("%s:%d %s", path, line, report.RuleMismatch); !has(got, report.Refuted) || !slices.Equal(mismatches(got), []string{want}) {
		t.Fatalf("with a step of 1: %v, want %s", places(got), want)
	}
	if !slices.ContainsFunc(pull.Comments(), func(c fake.Comment) bool { return c.Line == line && strings.Contains(c.Body, "i64 -1") }) {
		t.Errorf("no comment on line %d shows the reference's step: %+v", line, pull.Comments())
	}
}
