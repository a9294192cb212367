package missing_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/missing"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
)

const (
	codePath = "llvm/lib/Transforms/InstCombine/InstCombineDemo.cpp"
	// unrelatedCode is an edit of the optimiser that says nothing of any fold.
	unrelatedCode = "static bool isEnabled() {\n  return true;\n}\n"
)

func reviewTexts(t *testing.T, base, head map[string]string, settings *config.Config) judge.Result {
	t.Helper()
	c := changetest.FromTexts(base, head)
	return missing.Review(t.Context(), c, c.Files, settings)
}

const testPath = "llvm/test/Transforms/InstCombine/t.ll"

// testOf makes a test from functions whose checked output stands in lines that start with ">".
func testOf(functions ...string) string {
	text := "; RUN: opt -S -passes=instcombine < %s | FileCheck %s\ndeclare void @use(i8)\n"
	for _, function := range functions {
		for line := range strings.Lines(function + "\n") {
			checked, isChecked := strings.CutPrefix(line, ">")
			switch {
			case isChecked:
				text += "; CHECK-NEXT:" + checked
			case strings.HasPrefix(line, "define"):
				text += line + "; CHECK-LABEL: " + line[strings.Index(line, "@"):strings.Index(line, "(")] + "(\n"
			default:
				text += line
			}
		}
	}
	return text
}

// unfolded makes a function whose checked output is its input.
func unfolded(header string, lines ...string) string {
	return header + " {\n> " + strings.Join(lines, "\n> ") + "\n  " + strings.Join(lines, "\n  ") + "\n}"
}

func foldDemo(body string) string {
	return "static Value *foldDemo(Instruction &I) {\n  " + body + "\n}\n"
}

const (
	addSlt = `define i1 @add_slt(i8 %x, i8 %y) {
> %c = icmp slt i8 %y, 0
> ret i1 %c
  %a = add nsw i8 %x, %y
  %c = icmp slt i8 %a, %x
  ret i1 %c
}`
	matchesAddSlt = "match(&I, m_SpecificICmp(ICmpInst::ICMP_SLT, m_Add(m_Value(X), m_Value(Y)), m_Deferred(X)));"

	andOfNots = `define i8 @nots(i8 %x, i8 %y) {
> %o = or i8 %x, %y
> %r = xor i8 %o, -1
> ret i8 %r
  %a = xor i8 %x, -1
  %b = xor i8 %y, -1
  %r = and i8 %a, %b
  ret i8 %r
}`
	selectOfShift = `define i8 @guarded(i8 %x, i8 %y) {
> %m = lshr i8 %x, %y
> ret i8 %m
  %c = icmp eq i8 %y, 0
  %m = lshr i8 %x, %y
  %r = select i1 %c, i8 %x, i8 %m
  ret i8 %r
}`
	negatedInSelect = `define i8 @leak(i8 %x) {
> %n = sub i8 0, %x
> ret i8 %n
  %c = icmp eq i8 %x, -128
  %n = sub i8 0, %x
  %r = select i1 %c, i8 -128, i8 %n
  ret i8 %r
}`
	bothZero = `define i1 @both_zero(i8 %x, i8 %y) {
> %o = or i8 %x, %y
> %r = icmp eq i8 %o, 0
> ret i1 %r
  %a = icmp eq i8 %x, 0
  %b = icmp eq i8 %y, 0
  %r = and i1 %a, %b
  ret i1 %r
}`
	forwarded = `define i8 @forward(ptr %p, i8 %x) {
> store i8 %x, ptr %p, align 1
> ret i8 %x
  store i8 %x, ptr %p, align 1
  %v = load i8, ptr %p, align 1
  ret i8 %v
}`
	thawed = `define i8 @thaw(i8 noundef %x) {
> ret i8 %x
  %f = freeze i8 %x
  ret i8 %f
}`
	maskInSelect = `define <2 x i8> @mask(<2 x i1> %c, <2 x i8> %x) {
> %s = select <2 x i1> %c, <2 x i8> %x, <2 x i8> zeroinitializer
> %r = and <2 x i8> %s, splat (i8 7)
> ret <2 x i8> %r
  %a = and <2 x i8> %x, splat (i8 7)
  %r = select <2 x i1> %c, <2 x i8> %a, <2 x i8> zeroinitializer
  ret <2 x i8> %r
}`
	assumed = `define i1 @assumed(i8 %x, i8 %y) {
> %k = icmp ult i8 %x, %y
> call void @llvm.assume(i1 %k)
> ret i1 false
  %k = icmp ult i8 %x, %y
  call void @llvm.assume(i1 %k)
  %r = icmp eq i8 %y, 0
  ret i1 %r
}
declare void @llvm.assume(i1)`
	twoAdds = `define i8 @adds(i8 %x) {
> %r = add i8 %x, 3
> ret i8 %r
  %a = add nuw i8 %x, 1
  %r = add nuw i8 %a, 2
  ret i8 %r
}`
)

// summaryOf gives each finding's edit, or else its rule, with a "!" if it is inline.
func summaryOf(findings []finding.Finding) []string {
	var summary []string
	for _, f := range findings {
		word := f.Rule
		if f.Reproducer != "" {
			word, _, _ = strings.Cut(f.Subject, " ")
		}
		if f.Inline {
			word += "!"
		}
		summary = append(summary, word)
	}
	return summary
}

func TestWhatIsAskedFor(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		code string
		test []string
		want []string
	}{
		"a flag that the code never reads": {foldDemo(matchesAddSlt), []string{addSlt}, []string{"no_nsw!"}},
		"a flag that a comment names":      {foldDemo(matchesAddSlt + " // m_NSWAdd"), []string{addSlt}, []string{"no_nsw!"}},
		"a flag that the code reads":       {foldDemo(matchesAddSlt + " I.hasNoSignedWrap();"), []string{addSlt}, []string{"no_nsw"}},
		"code of another fold":             {unrelatedCode, []string{addSlt}, []string{"samesign", "no_nsw", "different_operands", "ult"}},
		"one fold in two widths": {
			foldDemo(matchesAddSlt), []string{addSlt, strings.NewReplacer("i8", "i32", "add_slt", "wide").Replace(addSlt)}, []string{"no_nsw!"},
		},
		"a commuted test of another width": {foldDemo(matchesAddSlt), []string{addSlt, unfolded(
			"define i1 @other(i32 %p, i32 %q)", "%s = add i32 %q, %p", "%r = icmp sgt i32 %p, %s", "ret i1 %r")}, nil},
		"a test that breaks two things": {foldDemo(matchesAddSlt), []string{addSlt, unfolded(
			"define i1 @other(i8 %p, i8 %q, i8 %z)", "%s = add i8 %p, %q", "%r = icmp slt i8 %s, %z", "ret i1 %r")}, []string{"no_nsw!"}},
		"a pattern that binds an operand twice": {
			foldDemo("match(&I, m_ICmp(Pred, m_NSWAdd(m_Value(X), m_Value(Y)), m_Value(X)));"), []string{addSlt}, []string{"different_operands!", "ult!", "no_nsw"},
		},
		"an attribute":    {foldDemo("isa<FreezeInst>(I);"), []string{thawed}, []string{"no_noundef"}},
		"a volatile load": {foldDemo("cast<LoadInst>(I);"), []string{forwarded}, []string{"volatile!"}},
		"a simple load":   {foldDemo("cast<LoadInst>(I).isSimple();"), []string{forwarded}, []string{"volatile"}},
		"a poison lane":   {foldDemo("match(&I, m_Select(m_OneUse(m_And(m_Constant(C)))));"), []string{maskInSelect}, []string{"poison_lane!", "multi_use"}},
		"a logical and":   {foldDemo("match(&I, m_LogicalAnd(m_OneUse(m_ICmp())));"), []string{bothZero}, []string{"logical!", "multi_use"}},
		"a bitwise and":   {foldDemo("match(&I, m_And(m_OneUse(m_ICmp())));"), []string{bothZero}, []string{"multi_use"}},
		"an assumption":   {unrelatedCode, []string{assumed}, []string{"slt"}},
		"a flag that leaks from an arm": {
			foldDemo("match(&I, m_Select(m_Value(), m_Value(), m_Neg(m_Deferred(X))));"), []string{negatedInSelect}, []string{"nsw!"},
		},
		"a flag that the code drops": {
			foldDemo("match(&I, m_Select(m_Neg(m_Deferred(X)))); N->dropPoisonGeneratingFlags();"), []string{negatedInSelect}, []string{"nsw"},
		},
		"flags that may stay": {foldDemo("match(&I, m_Select(m_Deferred(X)));"), []string{selectOfShift}, nil},
		"extra uses":          {foldDemo("match(&I, m_And(m_Not(X), m_Not(Y)));"), []string{andOfNots}, []string{"multi_use!"}},
		"a test with an extra use": {foldDemo("match(&I, m_And(m_Not(X), m_Not(Y)));"), []string{andOfNots, unfolded("define i8 @used(i8 %x, i8 %y)",
			"%a = xor i8 %x, -1", "call void @use(i8 %a)", "%b = xor i8 %y, -1", "%r = and i8 %b, %a", "ret i8 %r")}, nil},
		"a flag that could stay":   {foldDemo("match(&I, m_Add(m_Add()));"), []string{twoAdds}, []string{report.RuleDroppedFlag}},
		"no edit of the optimiser": {"", []string{addSlt}, nil},
		"a division by zero": {
			"", []string{unfolded("define i8 @f(i8 %x)", "%z = and i8 %x, 0", "%q = udiv i8 1, %z", "ret i8 %q")}, []string{report.RuleUndefinedTest},
		},
		"one that is meant":  {"", []string{unfolded("define i8 @div_by_zero(i8 %x)", "%q = udiv i8 %x, 0", "ret i8 %q")}, nil},
		"one on some inputs": {"", []string{unfolded("define i8 @f(i8 %x)", "%z = and i8 %x, 64", "%q = udiv i8 1, %z", "ret i8 %q")}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			head := map[string]string{testPath: testOf(c.test...)}
			if c.code != "" {
				head[codePath] = c.code
			}
			result := reviewTexts(t, nil, head, rules.DefaultConfig())
			if diff := cmp.Diff(c.want, summaryOf(result.Findings)); diff != "" || len(result.Skipped) > 0 {
				t.Errorf("%s\n%+v", diff, result)
			}
		})
	}
}

func TestCallersAndHelpersMayAsk(t *testing.T) {
	t.Parallel()
	const asks = "(Instruction &I) {\n  if (I.hasNoSignedWrap())\n    %s(I);\n}\n"
	for other, want := range map[string]string{
		"void caller" + fmt.Sprintf(asks, "foldDemo"): "no_nsw",
		"void helper" + fmt.Sprintf(asks, "note"):     "no_nsw",
		"void stranger" + fmt.Sprintf(asks, "note"):   "no_nsw!",
	} {
		head := map[string]string{testPath: testOf(addSlt), codePath: other + "\n" + foldDemo("helper(I); "+matchesAddSlt)}
		result := reviewTexts(t, map[string]string{codePath: other + "\n" + foldDemo("")}, head, rules.DefaultConfig())
		if diff := cmp.Diff([]string{want}, summaryOf(result.Findings)); diff != "" {
			t.Errorf("beside %s%s", other, diff)
		}
	}
}

func TestOnlyNewFoldsAreExamined(t *testing.T) {
	t.Parallel()
	head := map[string]string{testPath: testOf(addSlt), codePath: foldDemo(matchesAddSlt)}
	precommitted := testOf(unfolded("define i1 @add_slt(i8 %x, i8 %y)", "%a = add nsw i8 %x, %y", "%c = icmp slt i8 %a, %x", "ret i1 %c"))
	findings := reviewTexts(t, map[string]string{testPath: precommitted}, head, rules.DefaultConfig()).Findings
	if len(findings) != 1 || !strings.Contains(strings.Split(head[testPath], "\n")[findings[0].Line-1], "CHECK-NEXT") {
		t.Errorf("a precommitted test gives %+v, not one finding on a changed CHECK line", findings)
	}
	renamed := strings.ReplaceAll(head[testPath], "%c", "%old")
	if findings := reviewTexts(t, map[string]string{testPath: renamed}, head, rules.DefaultConfig()).Findings; len(findings) > 0 {
		t.Errorf("a fold that is only renamed gives %+v", findings)
	}
}

func TestAReviewAsksForFiveTestsThatOptReads(t *testing.T) {
	t.Parallel()
	opt := testenv.Tool(t, "opt-22")
	for _, folds := range [][]string{{addSlt, negatedInSelect, bothZero, forwarded, thawed, maskInSelect}, {andOfNots, maskInSelect, addSlt, assumed}} {
		result := reviewTexts(t, nil, map[string]string{testPath: testOf(folds...), codePath: unrelatedCode}, rules.DefaultConfig())
		if len(result.Findings) != 5 {
			t.Errorf("got %v", summaryOf(result.Findings))
		}
		for _, f := range result.Findings {
			cmd := exec.CommandContext(t.Context(), opt, "-passes=verify", "-disable-output")
			cmd.Stdin = strings.NewReader(f.Reproducer)
			if output, err := cmd.CombinedOutput(); err != nil || !strings.HasPrefix(f.Reproducer, "; RUN: opt") {
				t.Errorf("%s%s", output, f.Reproducer)
			}
		}
		if slices.Contains(result.Cleared, report.Clearance{Rule: report.RuleMissingNegative, Path: testPath, Function: "mask"}) {
			t.Error("a fold is cleared whose finding only missed the cap")
		}
	}
}

func TestATestBeyondTheBudgetIsNotChecked(t *testing.T) {
	t.Parallel()
	huge := testOf(addSlt) + strings.Repeat("; "+strings.Repeat("x", 1000)+"\n", 8000)
	result := reviewTexts(t, nil, map[string]string{testPath: huge, codePath: unrelatedCode}, rules.DefaultConfig())
	isNotChecked := func(s report.Skip) bool { return s.Rule == report.RuleMissingNegative && !s.Fault }
	if !slices.ContainsFunc(result.Skipped, isNotChecked) || len(result.Findings)+len(result.Cleared) > 0 {
		t.Errorf("got %+v", result)
	}
}

func TestABackendsTestCostsNoBudget(t *testing.T) {
	t.Parallel()
	huge := "; RUN: llc < %s | FileCheck %s\ndefine void @f() {\n  ret void\n}\n" + strings.Repeat("; "+strings.Repeat("x", 1000)+"\n", 8000)
	result := reviewTexts(t, nil, map[string]string{"llvm/test/CodeGen/t.ll": huge, testPath: testOf(addSlt), codePath: unrelatedCode}, rules.DefaultConfig())
	if len(result.Skipped) > 0 || len(result.Findings) == 0 {
		t.Errorf("got %+v", result)
	}
}

func TestAFlagOnEachOperandNeedsItsOwnTest(t *testing.T) {
	t.Parallel()
	const fold = `define i8 @shifts(i8 %x, i8 %y, i8 %z) {
> %r = udiv i8 %x, %y
> ret i8 %r
  %a = shl nuw i8 %x, %z
  %b = shl nuw i8 %y, %z
  %r = udiv i8 %a, %b
  ret i8 %r
}`
	// This is another fold, whose only precondition of that kind has its test.
	const other = `define i8 @by_itself(i8 %x, i8 %z) {
> %r = shl i8 1, %z
> ret i8 %r
  %a = shl nuw i8 %x, %z
  %r = udiv i8 %a, %x
  ret i8 %r
}`
	test := testOf(fold, other,
		unfolded("define i8 @left(i8 %x, i8 %y, i8 %z)", "%a = shl i8 %x, %z", "%b = shl nuw i8 %y, %z", "%r = udiv i8 %a, %b", "ret i8 %r"),
		unfolded("define i8 @plain(i8 %x, i8 %z)", "%a = shl i8 %x, %z", "%r = udiv i8 %a, %x", "ret i8 %r"))
	findings := reviewTexts(t, nil, map[string]string{testPath: test, codePath: unrelatedCode}, rules.DefaultConfig()).Findings
	if !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Subject == "no_nuw `%b`" }) {
		t.Errorf("got %v", summaryOf(findings))
	}
}
