package refinement_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

const testPath = "llvm/test/t.ll"

const runInstCombine = "; RUN: opt < %s -passes=instcombine -S | FileCheck %s\n"

// decrement is eight lines: a function whose third line expects x - 1 to become an add with some flags.
func decrement(name, flags string) string {
	return fmt.Sprintf(`define i8 @%[1]s(i8 %%x) {
; CHECK-LABEL: @%[1]s(
; CHECK-NEXT:    [[R:%%.*]] = add %[2]si8 [[X:%%.*]], -1
; CHECK-NEXT:    ret i8 [[R]]
  %%r = sub i8 %%x, 1
  ret i8 %%r
}

`, name, flags)
}

func sound(name string) string       { return decrement(name, "") }
func overflowing(name string) string { return decrement(name, "nsw ") }

func refineChange(tb testing.TB, base, head map[string]string) judge.Result {
	tb.Helper()
	settings := rules.DefaultConfig()
	if err := settings.Only([]string{report.RuleMiscompile}); err != nil {
		tb.Fatal(err)
	}
	c := changetest.FromTexts(base, head)
	return judge.Methods{refinement.Method(refinement.IR)}.File(tb.Context(), c, c.File(testPath), settings)
}

func refineNew(tb testing.TB, text string) judge.Result {
	tb.Helper()
	return refineChange(tb, nil, map[string]string{testPath: text})
}

// requireRefinement compares the verdicts on functions, and then where the findings go.
func requireRefinement(t *testing.T, result judge.Result, want ...string) {
	t.Helper()
	var got []string
	for _, check := range result.Checks {
		if check.Method == report.Refinement {
			got = append(got, fmt.Sprintf("@%s %s", check.Function, check.Verdict))
		}
	}
	for _, f := range result.Findings {
		got = append(got, fmt.Sprintf("%s %s on %d", map[bool]string{true: "inline", false: "summary"}[f.Inline], f.Severity, f.Line))
	}
	for _, skip := range result.Skipped {
		got = append(got, "skipped: "+string(skip.Reason))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s\n%+v", diff, result)
	}
}

func TestMiscompileComment(t *testing.T) {
	result := refineNew(t, runInstCombine+overflowing("f")+sound("g")+overflowing("h"))
	requireRefinement(t, result, "@f refuted", "@g confirmed", "@h refuted", "inline error on 4")
	want := finding.Finding{
		Message: "In `@f`, for `%x = -128` the input returns `127`, but the checked output is poison: `add nsw` overflows here. " +
			"The same goes for `@h`. These CHECK lines record a miscompile: fix the transform, or mark the test `FIXME` if the bug is known.",
		Evidence: []finding.Evidence{{
			Title: "The input and the checked output, for `reviewbot ir refine` or Alive2", Language: "llvm", Folded: true,
			Content: "define i8 @src(i8 %x) {\n  %r = sub i8 %x, 1\n  ret i8 %r\n}\n\ndefine i8 @tgt(i8 %x) {\n  %r = add nsw i8 %x, -1\n  ret i8 %r\n}",
		}},
	}
	if diff := cmp.Diff(want, finding.Finding{Message: result.Findings[0].Message, Evidence: result.Findings[0].Evidence}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestWhichRunLinesAreJudged(t *testing.T) {
	for command, judged := range map[string]bool{
		"opt -S -passes=instcombine %s":                                                      true,
		"opt -S -p 'instcombine<no-verify-fixpoint;max-iterations=2>' %s":                    true,
		"opt -S -passes='function<eager-inv>(require<aa>,loop-mssa(licm),gvn),verify' %s":    true,
		"opt -S -codegenprepare -mtriple=x86_64-- -cgp-optimize-phi-types %s":                true,
		"opt -S -passes=loop-vectorize -tail-folding-policy=must-fold-tail -march=native %s": true,
		"opt -S -O2 %s":                         true,
		"opt -S -passes=ipsccp %s":              true,
		"opt -S -basic-aa -instcombine -dce %s": true,
		"opt -S -passes=slp-vectorizer -slp-threshold=-9 -mtriple=x86_64-- -mattr=+avx %s": true,
		"llvm-as < %s | opt -passes=sroa | opt -passes=instcombine | llvm-dis":             true,

		"opt -S -passes=instcombine -mtriple=novel32-- %s": false,
		"opt -S %s":                   false,
		"opt -S -passes=verify %s":    false,
		"opt -S -internalize -O2 %s":  false,
		"opt -S -passes='lto<O2>' %s": false,
		"opt -S -passes='cgscc(inline),function(instcombine)' %s":         false,
		"opt -S -globalopt -instcombine %s":                               false,
		"opt -S -passes='require<globals-aa>,gvn' %s":                     false,
		"opt -S -aa-pipeline=basic-aa,globals-aa -passes=gvn %s":          false,
		"opt -S -passes=instcombine -enable-no-nans-fp-math %s":           false,
		"opt -S -passes=loop-flatten -loop-flatten-assume-no-overflow %s": false,
		"opt -passes=instcombine -disable-output -print-before-all %s":    false,
		"opt -S -passes=adce -adce-remove-loops %s":                       false,
		"sed s/sub/add/ %s | opt -S -passes=instcombine":                  false,
		"opt -S -passes=instcombine %s | grep -v store":                   false,
	} {
		t.Run(command, func(t *testing.T) {
			result := refineNew(t, "; RUN: "+command+" | FileCheck %s\n"+overflowing("f"))
			if judged {
				requireRefinement(t, result, "@f refuted", "inline error on 4")
				return
			}
			requireRefinement(t, result)
			if len(result.Checks) != 1 || result.Checks[0].Verdict != report.NotModelled {
				t.Errorf("the RUN line is not listed as not modelled: %+v", result.Checks)
			}
		})
	}
}

func TestRefinementOfANewTest(t *testing.T) {
	const swapped = `define i8 @f(i8 %x, i8 %y) {
; CHECK-LABEL: HEADER
; CHECK-NEXT:    [[R:%.*]] = sub i8 OPERANDS
; CHECK-NEXT:    ret i8 [[R]]
  %r = sub i8 %x, %y
  ret i8 %r
}`
	const highHalf = `define i2 @f(i4 %x) {
; CHECK-LABEL: @f(
; CHECK-NEXT:    [[R:%.*]] = trunc i4 [[X:%.*]] to i2
; CHECK-NEXT:    ret i2 [[R]]
  %v = bitcast i4 %x to <2 x i2>
  %r = extractelement <2 x i2> %v, i64 1
  ret i2 %r
}`
	const undefLane = `define <2 x i1> @f(<2 x i1> %x) {
; CHECK-LABEL: @f(
; CHECK-NEXT:    [[R:%.*]] = shufflevector <2 x i1> [[X:%.*]], <2 x i1> poison, <2 x i32> <i32 0, i32 LANE>
; CHECK-NEXT:    ret <2 x i1> [[R]]
  %r = insertelement <2 x i1> %x, i1 undef, i64 1
  ret <2 x i1> %r
}`
	const runTimeCheck = `define i8 @f(i1 %c) {
; CHECK-LABEL: @f(
; CHECK-NEXT:    br i1 [[C:%.*]], label [[EXIT:%.*]], label [[EXIT]]
; CHECK:       exit:
; CHECK-NEXT:    ret i8 0
  ret i8 0
}`
	fill := func(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	withOption := func(option string) string { return fill(runInstCombine, "-S", "-S "+option) }
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"each RUN line has its own prefixes": {
			fill(runInstCombine, "FileCheck %s", "FileCheck %s --check-prefixes=CHECK,A") +
				fill(runInstCombine, "FileCheck %s", "FileCheck %s --check-prefixes=CHECK,B") +
				fill(sound("f"), "CHECK", "A", "  %r", "; B-LABEL: @f(\n; B-NEXT: ret i8 0\n  %r") + sound("g"),
			[]string{"@f confirmed", "@g confirmed", "@f refuted", "@g confirmed", "inline error on 8"},
		},
		"two RUN lines with one mistake give one finding": {
			runInstCombine + withOption("-mtriple=x86_64--") + overflowing("f"),
			[]string{"@f refuted", "@f refuted", "inline error on 5"},
		},
		"unlike mistakes give a finding each": {
			runInstCombine + overflowing("f") + fill(sound("g"), "add i8", "xor i8"),
			[]string{"@f refuted", "@g refuted", "inline error on 4", "inline error on 12"},
		},
		"partial checks": {
			runInstCombine + fill(overflowing("f"), "CHECK-NEXT:    [[R", "CHECK:    [[R"),
			[]string{"@f not-modelled"},
		},
		"captures that are right in another order": {
			runInstCombine + fill(swapped, "HEADER", "@f(", "OPERANDS", "[[Y:%.*]], [[X:%.*]]"),
			[]string{"@f not-modelled"},
		},
		"captures that the signature pins": {
			runInstCombine + fill(swapped, "HEADER", "@f(\n; CHECK-SAME: i8 [[X:%.*]], i8 [[Y:%.*]]) {", "OPERANDS", "[[Y]], [[X]]"),
			[]string{"@f refuted", "inline error on 5"},
		},
		"the data layout is the RUN line's": {
			withOption("-data-layout=E") + withOption("-mtriple=powerpc64--") + withOption("-data-layout=e") + highHalf,
			[]string{"@f confirmed", "@f confirmed", "@f refuted", "inline error on 6"},
		},
		"undef that becomes poison": {
			runInstCombine + fill(undefLane, "LANE", "poison"),
			[]string{"@f refuted", "summary warning on 4"},
		},
		"an undef lane of a mask dates the test": {
			runInstCombine + fill(undefLane, "LANE", "undef"),
			[]string{"@f no-counterexample"},
		},
		"a new branch on poison": {
			runInstCombine + runTimeCheck,
			[]string{"@f refuted", "inline error on 4"},
		},
		"a new branch on poison from a pass that versions loops": {
			fill(runInstCombine, "instcombine", "loop-vectorize") + runTimeCheck,
			[]string{"@f refuted", "summary warning on 4"},
		},
		"a pass on the module, on functions that do not stand alone": {
			fill(runInstCombine, "instcombine", "ipsccp") + fill(overflowing("f"), "define", "define internal") +
				fill(overflowing("g"), "  ret i8 %r", "  call i8 @f(i8 0)\n  ret i8 %r") +
				fill(overflowing("h"), "  ret i8 %r", "  load ptr, ptr @table\n  ret i8 %r") + "@table = constant ptr @f\n",
			[]string{"@f not-modelled", "@g not-modelled", "@h not-modelled"},
		},
		"a body that stops short is never confirmed": {
			runInstCombine + fill(runTimeCheck, "i1 %c)", "i1 noundef %c)", "label [[EXIT]]", "label [[REST:%.*]]"),
			[]string{"@f no-counterexample"},
		},
		"a part of a split file": {
			"; RUN: split-file %s %t\n; RUN: opt -S -passes=instcombine %t/a.ll | FileCheck %t/a.ll\n;--- a.ll\n" + overflowing("f"),
			[]string{"@f refuted", "inline error on 6"},
		},
	} {
		t.Run(name, func(t *testing.T) { requireRefinement(t, refineNew(t, c.text), c.want...) })
	}
}

func TestAdmittedMiscompilesGoToTheSummary(t *testing.T) {
	for comment, admits := range map[string]bool{
		"FIXME: nsw must be dropped.":            true,
		"This is a miscompile.":                  true,
		"Known miscompile, see the tracker.":     true,
		"TODO: The fold is incorrect.":           true,
		"This is currently miscompiled.":         true,
		"Make sure that this is not miscompiled": false,
		"This was a miscompile.":                 false,
		"TODO: Could fold further.":              false,
	} {
		t.Run(comment, func(t *testing.T) {
			want := []string{"@f refuted", "@g refuted", "inline error on 6"}
			if admits {
				want = []string{"@f refuted", "@g refuted", "summary warning on 6", "inline error on 14"}
			}
			requireRefinement(t, refineNew(t, runInstCombine+"; "+comment+"\n\n"+overflowing("f")+overflowing("g")), want...)
		})
	}
}

func TestRefinementOfAChangedTest(t *testing.T) {
	const otherPath = "llvm/test/other.ll"
	for name, c := range map[string]struct {
		base, head string
		// movedOut is a function that the change removes from another test.
		movedOut string
		want     []string
	}{
		"only touched functions are judged": {
			base: overflowing("old") + sound("f"), head: overflowing("old") + overflowing("f"),
			want: []string{"@f refuted", "inline error on 12"},
		},
		"a changed input is blamed where it changes": {
			base: strings.Replace(overflowing("f"), "sub i8", "sub nsw i8", 1), head: overflowing("f"),
			want: []string{"@f refuted", "inline error on 6"},
		},
		"a fix is confirmed": {
			base: overflowing("f"), head: sound("f"),
			want: []string{"@f confirmed"},
		},
		"wrong at the merge base already": {
			base: overflowing("f"), head: decrement("f", "nuw nsw "),
			want: []string{"@f refuted", "summary warning on 4"},
		},
		"only a value is renamed": {
			base: overflowing("f") + sound("g"), head: strings.ReplaceAll(overflowing("f"), "[[R", "[[TMP1") + overflowing("g"),
			want: []string{"@g refuted", "inline error on 12"},
		},
		"renamed": {
			base: overflowing("f"), head: overflowing("g"),
			want: []string{"@g refuted", "summary warning on 3"},
		},
		"moved from another test": {
			head: overflowing("f"), movedOut: overflowing("f"),
			want: []string{"@f refuted", "summary warning on 4"},
		},
		"moved from another test, and made wrong": {
			head: overflowing("f"), movedOut: sound("f"),
			want: []string{"@f refuted", "inline error on 4"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			base := map[string]string{testPath: runInstCombine + c.base, otherPath: runInstCombine + c.movedOut}
			head := map[string]string{testPath: runInstCombine + c.head, otherPath: runInstCombine}
			requireRefinement(t, refineChange(t, base, head), c.want...)
		})
	}
}

func TestAChangedRunLineTouchesEveryFunction(t *testing.T) {
	functions := overflowing("f") + sound("g")
	for name, c := range map[string]struct {
		former string
		want   []string
	}{
		"the test had to fail":        {runInstCombine + "; XFAIL: *\n", []string{"@f refuted", "@g confirmed", "inline error on 1"}},
		"another prefix":              {strings.Replace(runInstCombine, "\n", " --check-prefix=OLD\n", 1), []string{"@f refuted", "@g confirmed", "inline error on 1"}},
		"another pass":                {strings.Replace(runInstCombine, "instcombine", "gvn", 1), []string{"@f refuted", "@g confirmed", "summary warning on 1"}},
		"an option that is not known": {strings.Replace(runInstCombine, "-S", "-S -novel", 1), []string{"@f refuted", "@g confirmed", "summary warning on 1"}},
		"the line is only wrapped":    {strings.Replace(runInstCombine, "|", "\\\n; RUN: |", 1), nil},
	} {
		t.Run(name, func(t *testing.T) {
			base, head := c.former+"\n"+functions, runInstCombine+"\n"+functions
			requireRefinement(t, refineChange(t, map[string]string{testPath: base}, map[string]string{testPath: head}), c.want...)
		})
	}
}

func TestACheckedDefinitionTouchesTheFunctionsThatUseIt(t *testing.T) {
	for name, c := range map[string]struct{ text, right, wrong string }{
		"metadata": {`define i8 @f(ptr %p) {
; CHECK-LABEL: @f(
; CHECK-NEXT:    [[V:%.*]] = load i8, ptr [[P:%.*]], align 1, !range [[RNG0:![0-9]+]]
; CHECK-NEXT:    ret i8 [[V]]
  %v = load i8, ptr %p, !range !{i8 0, i8 9}
  ret i8 %v
}
`, "[[RNG0]] = !{i8 0, i8 9}", "[[RNG0]] = !{i8 0, i8 5}"},
		"attributes": {`define void @f() nounwind {
; CHECK-LABEL: define void @f(
; CHECK-SAME: ) #[[ATTR0:[0-9]+]] {
; CHECK-NEXT:    ret void
  ret void
}
`, "attributes #[[ATTR0]] = { nounwind }", "attributes #[[ATTR0]] = { noreturn nounwind }"},
	} {
		t.Run(name, func(t *testing.T) {
			with := func(definition string) map[string]string {
				return map[string]string{testPath: runInstCombine + c.text + sound("g") + "\n;.\n; CHECK: " + definition + "\n;.\n"}
			}
			got := refineChange(t, with(c.right), with(c.wrong))
			if len(got.Checks) != 1 || got.Checks[0].Function != "f" || got.Checks[0].Verdict != report.Refuted {
				t.Errorf("want only @f judged, and refuted; got %+v", got.Checks)
			}
			line := strings.Count(with(c.wrong)[testPath], "\n") - 1
			if len(got.Findings) != 1 || got.Findings[0].Severity != finding.Error || got.Findings[0].Line != line {
				t.Errorf("want one error, on the definition; got %+v", got.Findings)
			}
		})
	}
}

func TestSettingsExtendPassesOptionsAndDrivers(t *testing.T) {
	const text = "; RUN: clspv-opt %s -o %t.ll --passes=instcombine,lower-things -things-per-row=2\n; RUN: FileCheck %s < %t.ll\n"
	c := changetest.FromTexts(nil, map[string]string{testPath: text + overflowing("f")})
	settings := rules.DefaultConfig()
	for _, setting := range []string{"opt-drivers: [clspv-opt]", "extra-refinement-passes: [lower-things]", "extra-refinement-options: [-things-*]"} {
		requireRefinement(t, judge.Methods{refinement.Method(refinement.IR)}.File(t.Context(), c, c.Files[0], settings))
		if err := settings.Load("settings", setting); err != nil {
			t.Fatal(err)
		}
	}
	requireRefinement(t, judge.Methods{refinement.Method(refinement.IR)}.File(t.Context(), c, c.Files[0], settings), "@f refuted", "inline error on 5")
}

func TestALayoutFromTheTripleIsThatOfTheRelease(t *testing.T) {
	// The offset is 16 from LLVM 20 on, and no layout is inferred before 18.
	const text = `; RUN: opt -S -passes=instcombine -mtriple=wasm64 %s | FileCheck %s
define ptr @f(ptr %p) {
; CHECK-LABEL: @f(
; CHECK-NEXT:    [[R:%.*]] = getelementptr i8, ptr [[P:%.*]], i64 8
; CHECK-NEXT:    ret ptr [[R]]
  %r = getelementptr { i8, i128 }, ptr %p, i32 0, i32 1
  ret ptr %r
}`
	c := changetest.FromTexts(nil, map[string]string{testPath: text})
	for version, want := range map[int]report.Verdict{17: report.Refuted, 19: report.NoCounterexample, 21: report.Refuted, 22: report.NotModelled} {
		settings := rules.DefaultConfig()
		settings.LLVMVersion = version
		result := judge.Methods{refinement.Method(refinement.IR)}.File(t.Context(), c, c.Files[0], settings)
		if got := result.Checks[0]; got.Verdict != want {
			t.Errorf("LLVM %d: got %+v, want %s", version, got, want)
		}
	}
}

func TestCommentAwayFromItsCauseNamesTheLine(t *testing.T) {
	head := runInstCombine + overflowing("f")
	base := strings.Replace(head, "sub i8", "sub nsw i8", 1)
	findings := refineChange(t, map[string]string{testPath: base}, map[string]string{testPath: head}).Findings
	if len(findings) != 1 || !strings.Contains(string(findings[0].Message), "`add nsw` overflows on line 4.") {
		t.Errorf("got %+v", findings)
	}
}

func TestFunctionsAreListedInOrder(t *testing.T) {
	text, want := runInstCombine, []string(nil)
	for i := range 40 {
		text += sound(fmt.Sprint("f", i))
		want = append(want, fmt.Sprintf("@f%d confirmed", i))
	}
	requireRefinement(t, refineNew(t, text), want...)
}
