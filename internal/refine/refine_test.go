package refine_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

func parse(tb testing.TB, text string) *ir.Module {
	tb.Helper()
	module, err := ir.Parse(text, ir.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return module
}

func check(tb testing.TB, text string, options refine.Options) refine.Result {
	tb.Helper()
	pair := refine.TransformsWithin(parse(tb, text))[0]
	return refine.Check(tb.Context(), pair.Source, pair.Target, options)
}

// In testdata/pairs, the line above each source reads "; want: VERDICT" or "; want: VERDICT: part
// of the reason", and "; here" marks the target's instruction that a refutation must blame.
func TestPairs(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/pairs/*.ll")
	if err != nil || len(paths) == 0 {
		t.Fatal("no pairs: ", err)
	}
	for _, path := range paths {
		text := testenv.ReadFile(t, path)
		lines := strings.Split(text, "\n")
		for _, pair := range refine.TransformsWithin(parse(t, text)) {
			t.Run(strings.TrimPrefix(pair.Source.Name, "src_"), func(t *testing.T) {
				verdict, reason, _ := strings.Cut(strings.TrimPrefix(lines[pair.Source.Pos.Line-2], "; want: "), ": ")
				var options refine.Options
				if verdict == string(report.NoCounterexample) {
					options.Steps = refine.DefaultSteps / 4
				}
				got := refine.Check(t.Context(), pair.Source, pair.Target, options)
				if string(got.Verdict) != verdict || !strings.Contains(string(explain.Result(got)), reason) {
					t.Fatalf("got %s: %s\nwant %s: %s", got.Verdict, explain.Result(got), verdict, reason)
				}
				if got.Verdict == report.Refuted {
					again := refine.Replay(t.Context(), pair.Source, pair.Target, got.Counterexample.Input, refine.Options{})
					if explain.Result(again) != explain.Result(got) {
						t.Errorf("replayed: %s\nfound: %s", explain.Result(again), explain.Result(got))
					}
				}
				first := pair.Target.Pos.Line
				marked := slices.IndexFunc(lines[first:pair.Target.EndLine], func(line string) bool { return strings.HasSuffix(line, "; here") })
				if marked >= 0 && got.Counterexample.At.Pos.Line != first+marked+1 {
					t.Errorf("blames %s", got.Counterexample.At)
				}
			})
		}
	}
}

func TestLegacyAcceptsWhatWasCorrectInLLVM15(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, source, target string }{
		{
			"metadata that was undefined to break",
			"%r = load i8, ptr %p, !range !{i8 1, i8 0}", "%r = load i8, ptr %p\n %q = udiv i8 1, %r",
		},
		{
			"an undef lane of a mask", "%r = bitcast i8 undef to i8",
			"%v = shufflevector <1 x i8> zeroinitializer, <1 x i8> undef, <1 x i32> undef\n %r = extractelement <1 x i8> %v, i32 0",
		},
	} {
		text := "define i8 @src(ptr %p) {\n" + c.source + "\nret i8 %r\n}\ndefine i8 @tgt(ptr %p) {\n" + c.target + "\nret i8 %r\n}"
		if got := check(t, text, quick); got.Verdict != report.Refuted {
			t.Errorf("%s, today: %s: %s", c.name, got.Verdict, explain.Result(got))
		}
		if got := check(t, text, refine.Options{Steps: quick.Steps, Legacy: true}); got.Verdict == report.Refuted {
			t.Errorf("%s, then: %s", c.name, explain.Result(got))
		}
	}
}

func TestAFunctionThatCannotBeJudgedIsNeverClean(t *testing.T) {
	t.Parallel()
	const source = "define i8 @src(i8 %x) {\n ret i8 %x\n}\n"
	for target, want := range map[string]string{
		"":                    "no target",
		"declare i8 @tgt(i8)": "only declared",
		"define i8 @tgt(i8 %x) {\n %r = frobnicate i8 %x\n ret i8 %r\n}": "could not be read",
		"define i8 @tgt(i8 %x) {\n %r = add i8 %r, 1\n ret i8 %r\n}":     "not valid",
		"define i8 @tgt(i16 %x) {\n ret i8 0\n}":                         "different types",
	} {
		got := check(t, source+target, quick)
		if got.Verdict != report.NotModelled || !strings.Contains(string(explain.Result(got)), want) {
			t.Errorf("%q: got %s: %s, want %q", target, got.Verdict, explain.Result(got), want)
		}
	}
}

func TestLargeFunctionsStayWithinTheBudget(t *testing.T) {
	t.Parallel()
	for name, body := range map[string]string{
		"wide integer":  "%a = zext i64 %x to i8000000\n %b = mul i8000000 %a, %a",
		"long vector":   "%a = insertelement <1000000000 x i64> poison, i64 %x, i32 0",
		"large array":   "%a = load [1000000 x [1000000 x i64]], ptr %p",
		"empty members": "%a = load [1000000000 x [1000000000 x {}]], ptr %p\n unreachable\nnext:",
		"wide reversal": "%a = zext i64 %x to i4096\n br label %loop\nloop:\n %b = call i4096 @llvm.bitreverse(i4096 %a)\n store i4096 %b, ptr %p\n br label %loop\nnext:",
		"large memset":  "call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1000000000000, i1 false)",
		"many allocas":  "br label %loop\nloop:\n %a = alloca [65536 x i8]\n store [4096 x i8] zeroinitializer, ptr %a\n br label %loop\nnext:",
		"many calls":    "br label %loop\nloop:\n store volatile i64 %x, ptr %p\n call void @f() willreturn nounwind\n br label %loop\nnext:",
	} {
		function := "(ptr %p, i64 %x) {\n" + body + "\n ret void\n}\n"
		got := check(t, "declare void @f()\ndefine void @src"+function+"define void @tgt"+function, quick)
		if got.Verdict != report.NotModelled || got.Steps > 2*quick.Steps {
			t.Errorf("%s: %s after %d steps: %s", name, got.Verdict, got.Steps, explain.Result(got))
		}
	}
}

func TestTheSameFunctionsGiveTheSameResult(t *testing.T) {
	t.Parallel()
	pairs := refine.TransformsWithin(parse(t, testenv.ReadFile(t, "testdata/pairs/calls.ll")))
	if diff := cmp.Diff(checkAll(t, pairs, quick), checkAll(t, pairs, quick)); diff != "" {
		t.Error(diff)
	}
}

func TestEveryLibraryFunctionThatLLVMKnowsIsLeftAlone(t *testing.T) {
	t.Parallel()
	table, err := filepath.Glob("/usr/include/llvm-22/llvm/Analysis/TargetLibraryInfo.td")
	if err != nil || len(table) == 0 {
		testenv.Missing(t, "llvm-22-dev")
	}
	names := regexp.MustCompile(`TargetLibCall<\s*"([^"]+)"`).FindAllStringSubmatch(testenv.ReadFile(t, table[0]), -1)
	if len(names) < 400 {
		t.Fatalf("found only %d names", len(names))
	}
	for _, name := range names {
		if slices.Contains([]string{"abort", "exit", "_Exit"}, name[1]) {
			continue // LLVM knows only that they never return
		}
		text := strings.ReplaceAll(`declare void @"NAME"()
			define void @src() { call void @"NAME"()
			ret void }
			define void @tgt() { ret void }`, "NAME", name[1])
		if got := check(t, text, refine.Options{Steps: 1}); !strings.Contains(string(explain.Result(got)), "library function") {
			t.Errorf("%s: %s: %s", name[1], got.Verdict, explain.Result(got))
		}
	}
}

func TestAValueOfAnUnknownTypeCanBeMovedButRefutesNothing(t *testing.T) {
	t.Parallel()
	for _, typ := range []string{`target("spirv.Event")`, "ptr addrspace(8)"} {
		for result, want := range map[string]report.Verdict{"%a": report.NoCounterexample, "%b": report.NotModelled} {
			text := strings.ReplaceAll(`target datalayout = "p8:128:128"
				define TYPE @src(TYPE %a, TYPE %b) {
					%p = alloca TYPE
					store TYPE %a, ptr %p
					%r = load TYPE, ptr %p
					ret TYPE %r
				}
				define TYPE @tgt(TYPE %a, TYPE %b) { ret TYPE `+result+" }", "TYPE", typ)
			if got := check(t, text, quick); got.Verdict != want || got.Failure != nil {
				t.Errorf("%s, returning %s: %s", typ, result, explain.Result(got))
			}
		}
	}
}
