package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

const (
	foldPath  = "llvm/test/Transforms/InstCombine/double.ll"
	foldRun   = "; RUN: opt -passes=instcombine -S %s | FileCheck %s\n"
	rightFold = "shl i8 [[X]], 1"
	wrongFold = "shl nuw i8 [[X]], 1"
)

// doublingFunction is a function that doubles its argument, and CHECK lines that expect an instruction in its place.
func doublingFunction(name, attributes, expected string) string {
	return fmt.Sprintf(`define i8 @%s(i8 %%x) %s{
; CHECK-LABEL: define i8 @%[1]s(
; CHECK-SAME: i8 [[X:%%.*]]) {
; CHECK-NEXT:    [[R:%%.*]] = %[3]s
; CHECK-NEXT:    ret i8 [[R]]
;
  %%r = add i8 %%x, %%x
  ret i8 %%r
}
`, name, attributes, expected)
}

func doublingTest(attributes, expected string) string {
	return foldRun + doublingFunction("twice", attributes, expected)
}

func TestOnlyACheckThatRanOnTheFunctionClearsItsComment(t *testing.T) {
	t.Parallel()
	const otherRun = "; RUN: llvm-as < %s | llvm-dis | sed s/a/b/ | FileCheck %s --check-prefix=NONE --allow-unused-prefixes\n"
	wrong, right, neighbour := doublingTest("", wrongFold), doublingTest("", rightFold), doublingFunction("neighbour", "", rightFold)
	otherPass := strings.NewReplacer("instcombine", "asan").Replace
	only := func(text string) tree { return tree{foldPath: text} }
	for name, c := range map[string]struct {
		first string
		next  tree
		flags []string
		fixed bool
	}{
		"mended":                         {next: only(right), fixed: true},
		"mended, beside an unjudged RUN": {first: otherRun + wrong, next: only(otherRun + right), fixed: true},
		"mended in a renamed file":       {next: tree{"llvm/test/b.ll": right}, fixed: true},
		"deleted":                        {next: only(foldRun + neighbour), fixed: true},
		"its file left the change":       {next: passWith("return;"), fixed: true},

		"another pass":              {next: only(otherPass(wrong))},
		"a typo in the IR":          {next: only(strings.Replace(wrong, "add i8", "ad i8", 1))},
		"strictfp":                  {next: only(doublingTest("strictfp ", wrongFold) + neighbour)},
		"its CHECK lines are gone":  {next: only(strings.ReplaceAll(wrong, "; CHECK", "; was") + neighbour)},
		"the RUN line is gone":      {next: only(strings.TrimPrefix(wrong, foldRun))},
		"renamed, and not modelled": {next: only(otherPass(strings.ReplaceAll(wrong, "twice", "doubled")))},
		"moved, and not modelled":   {next: tree{"llvm/test/b.ll": otherPass(wrong)}},
		"grouped with another":      {next: only(foldRun + doublingFunction("first", "", wrongFold) + strings.TrimPrefix(wrong, foldRun))},
		"the rule is off":           {next: tree{"llvm/test/b.ll": wrong}, flags: []string{"--rule=ternary-statement"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.first == "" {
				c.first = wrong
			}
			_, pull, user := openPull(t, fake.Spec{Head: only(c.first)})
			user.post(t, "(1 inline", "--rule=check-miscompile")
			pull.Push(c.next)
			if c.flags == nil {
				c.flags = []string{"--rule=check-miscompile"}
			}
			user.post(t, "", c.flags...)
			if body := pull.Comments()[0].Body; strings.Contains(body, "**Fixed") != c.fixed {
				t.Errorf("the comment is now:\n%s", body)
			}
		})
	}
}

func TestAMutantsCommentIsClearedOnlyByItsReproducer(t *testing.T) {
	t.Parallel()
	with := func(release int, budget string) []string {
		return []string{"--rule=mutant-miscompile", "--mutants", budget, "--llvm-bin", testenv.LLVMBin(t, release), "--base-llvm-bin", testenv.LLVMBin(t, 22)}
	}
	_, pull, user := openPull(t, fake.Spec{Head: tree{foldPath: mergedCompares}})
	user.post(t, "(1 inline", with(19, "200")...)
	// The bug stays, though no mutant of this test meets it.
	pull.Push(tree{foldPath: strings.Replace(doublingTest("", rightFold), "twice", "within", 2)})
	user.post(t, "no review posted\n", with(19, "200")...)
	user.post(t, "1 comment marked as fixed", with(22, "1")...)
}

func TestACommentThatTookABuildIsClearedOnlyWithOne(t *testing.T) {
	t.Parallel()
	opt, err := filepath.EvalSymlinks(testenv.Tool(t, "opt-22"))
	if err != nil {
		t.Fatal(err)
	}
	withBuild := []string{"--rule=check-fails", "--llvm-bin", filepath.Dir(opt)}
	_, pull, user := openPull(t, fake.Spec{Head: tree{foldPath: doublingTest("", "mul i8 [[X]], 2")}})
	user.post(t, "(1 inline", withBuild...)
	pull.Push(tree{foldPath: doublingTest("", rightFold)})
	user.post(t, "no review posted\n")
	user.post(t, "1 comment marked as fixed", withBuild...)
}
