package filecheck_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"reviewbot/internal/llvm/filecheck"
)

func match(t *testing.T, checks, input string) (filecheck.Result, error) {
	t.Helper()
	file, err := filecheck.Parse(checks, filecheck.Options{})
	if err != nil {
		return filecheck.Result{}, err
	}
	return file.Match(input)
}

func TestEachBlockHasItsOwnVerdict(t *testing.T) {
	result, err := match(t, `CHECK-LABEL: f:
CHECK-NEXT: add
CHECK-NEXT: sub
CHECK-LABEL: gone:
CHECK: mul
CHECK-LABEL: g:
CHECK-DAG: ret
CHECK-DAG: nop
CHECK-LABEL: h:
CHECK-NOT: trap
`, "f:\n  add\n\tmul  x\n  sub\ng:\n  nop\n  ret\nh:\n  nop\n  trap\n")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, block := range result.Blocks[1:] {
		text := fmt.Sprintf("%s at %d", block.Label.Text, block.InputLine)
		for _, m := range block.Matches {
			text += fmt.Sprintf(", %s at %d", m.Directive.Text, m.InputLine)
		}
		if f := block.Failure; f != nil {
			text += fmt.Sprintf(", %s fails at %d %q", f.Directive.Text, f.InputLine, f.InputText)
		}
		got = append(got, text)
	}
	want := []string{
		`f: at 1, add at 2, sub fails at 3 "\tmul  x"`,
		`gone: at 0, gone: fails at 2 "  add"`,
		`g: at 5, ret at 7, nop at 6`,
		`h: at 8, trap fails at 10 "  trap"`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPatternParts(t *testing.T) {
	got, err := filecheck.Directive{Text: "[[A:%.*]] = add {{i[0-9]+}} [[B]], [[#%x,N:M+1]]"}.Pattern()
	want := []filecheck.Part{
		{Kind: filecheck.Definition, Name: "A", Text: "%.*"},
		{Text: " = add "},
		{Kind: filecheck.Regex, Text: "i[0-9]+"},
		{Text: " "},
		{Kind: filecheck.Use, Name: "B"},
		{Text: ", "},
		{Kind: filecheck.Numeric, Name: "N", Text: "M+1"},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(filecheck.Part{})); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestCostlyPatternsExceedTheBudget(t *testing.T) {
	for name, checks := range map[string]string{
		"back-references": "CHECK: [[A:a*]][[B:a*]][[C:a*]][[D:a*]][[A]][[B]][[C]][[D]]{{b}}",
		"nesting":         "CHECK: {{" + strings.Repeat("(", 200) + "a" + strings.Repeat(")", 200) + "}}",
		"parts":           "CHECK: " + strings.Repeat("{{a}}", 5000),
		"numbers":         "CHECK: [[#" + strings.Repeat("mul(99999999,", 200) + "1" + strings.Repeat(")", 200) + "]]",
	} {
		if _, err := match(t, checks, strings.Repeat("a", 500)); !errors.Is(err, filecheck.ErrBudget) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestWildcardsOnALongLineStayWithinTheBudget(t *testing.T) {
	result, err := match(t, "CHECK: "+strings.Repeat("{{.*}}a", 10)+"{{b}}", strings.Repeat("a", 20_000))
	if err != nil || len(result.Failures) != 1 {
		t.Errorf("got %d failures, %v", len(result.Failures), err)
	}
}
