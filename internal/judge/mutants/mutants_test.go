package mutants

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/mutate"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
)

func testsOf(tb testing.TB, base, head map[string]string) []*judge.Test {
	tb.Helper()
	c := changetest.FromTexts(base, head)
	var tests []*judge.Test
	for _, file := range c.Files {
		if !testfile.IsIR(file.Path) {
			continue
		}
		test, reason := judge.Open(c, file, rules.DefaultConfig())
		if reason != "" {
			tb.Fatal(reason)
		}
		tests = append(tests, test)
	}
	return tests
}

func open(tb testing.TB, dir string) *tool.Build {
	tb.Helper()
	build, err := tool.Open(tb.Context(), dir)
	if err != nil {
		tb.Fatal(err)
	}
	return build
}

// wrapped returns a build whose opt runs a script on input.ll, and then the real opt-22.
func wrapped(t *testing.T, script string) *tool.Build {
	t.Helper()
	dir := t.TempDir()
	text := fmt.Sprintf("#!/bin/sh\ncat >input.ll\n%s\nexec %s \"$@\" <input.ll\n", script, testenv.Tool(t, "opt-22"))
	if err := os.WriteFile(filepath.Join(dir, "opt"), []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
	return open(t, dir)
}

func hunt(t *testing.T, base, head map[string]string, options Options) Result {
	t.Helper()
	return Hunt(t.Context(), testsOf(t, base, head), options, func(int) {})
}

const runLine = "; RUN: opt -passes=instcombine -S < %s | FileCheck %s\n; CHECK: define\n\n"

func function(name, body string) string {
	return fmt.Sprintf("define i8 @%s(i8 %%x, i8 %%y) {\n  %s\n  ret i8 %%r\n}\n\n", name, body)
}

func TestOnlyTouchedFunctionsAreMutatedWithinTheBudget(t *testing.T) {
	old := runLine + function("old", "%r = mul i8 %x, 4")
	result := hunt(t, map[string]string{"a.ll": old}, map[string]string{
		"a.ll": old + function("new", "%r = mul i8 %x, 8"),
		"b.ll": runLine + function("other", "%r = udiv i8 %x, 8"),
	}, Options{Build: open(t, testenv.LLVMBin(t, 22)), Budget: 60})
	var got []string
	for _, row := range result.Mutants {
		got = append(got, fmt.Sprint(row.Path, " ", row.Function, " ", row.Tried))
	}
	if want := []string{"a.ll new 30", "b.ll other 30"}; !slices.Equal(got, want) || len(result.Skipped) > 0 {
		t.Errorf("got %v, and skipped %v", got, result.Skipped)
	}
}

func TestWhatIsNotMutatedIsListed(t *testing.T) {
	build, f := open(t, testenv.LLVMBin(t, 22)), function("f", "%r = mul i8 %x, 8")
	for want, test := range map[string]string{
		"`inline` is not among":   strings.Replace(runLine, "instcombine", "inline", 1) + f,
		"Unknown command line":    strings.Replace(runLine, "-S", "-S -instcombine-novelty", 1) + f,
		"lacks the `CSKY` target": strings.Replace(runLine, "-S", "-S -mtriple=csky", 1) + f,
		"`@f` could not be read":  runLine + function("f", "%r = novelty i8 %x"),
	} {
		result := hunt(t, nil, map[string]string{"t.ll": test}, Options{Build: build, Budget: 10})
		if len(result.Skipped) != len(Rules) || !strings.Contains(string(result.Skipped[0].Reason), want) {
			t.Errorf("want %q, got %+v", want, result)
		}
	}
}

func TestOneCrashDoesNotHideAMiscompile(t *testing.T) {
	// As LLVM does, it names the function that it crashes on.
	build := wrapped(t, `
at=$(awk '/^define/ { name = $0 } /udiv exact/ { print name; exit }' input.ll)
[ -n "$at" ] && { echo "Stack dump: $at" >&2; kill -SEGV $$; }
sed -i 's/ = urem / = srem /' input.ll`)
	test := runLine + function("f", "%a = xor i8 %x, 5\n  %r = udiv i8 %a, %y")
	result := hunt(t, nil, map[string]string{"t.ll": test}, Options{Build: build, Base: open(t, testenv.LLVMBin(t, 22)), Budget: 100})
	var got []string
	for _, f := range result.Findings {
		_, body, _ := strings.Cut(f.Reproducer, "{\n")
		got = append(got, fmt.Sprint(f.Rule, " ", f.Inline, " ", strings.Fields(body)[2], " ", strings.Count(body, "\n")))
	}
	slices.Sort(got)
	if want := []string{"mutant-crash true udiv 3", "mutant-miscompile true urem 3"}; !slices.Equal(got, want) {
		t.Errorf("want each reduced to one instruction, got %v in %+v", got, result.Findings)
	}
}

func TestAPassGetsOnlyWhatItUndertakesToHandle(t *testing.T) {
	const run = "; RUN: opt -passes=structurizecfg -S < %s | FileCheck %s\n; CHECK: define\n"
	withEntry := func(name, entry string) string {
		return "define i8 @" + name + "(i1 %c, i8 %x) {\n" + entry + `
a:
  %is = icmp eq i8 %x, 0
  br i1 %is, label %b, label %end
b:
  br i1 %c, label %end, label %a
end:
  %r = phi i8 [ 1, %a ], [ 2, %b ]
  ret i8 %r
}
`
	}
	test := run + withEntry("natural", "br label %a") + withEntry("irreducible", "br i1 %c, label %a, label %b")
	result := hunt(t, nil, map[string]string{"t.ll": test}, Options{Build: open(t, testenv.LLVMBin(t, 22)), Budget: 250})
	if len(result.Findings) > 0 || len(result.Skipped) == 0 || !strings.Contains(string(result.Skipped[0].Reason), "`@irreducible` has irreducible control flow") {
		t.Errorf("got %+v", result)
	}
}

func TestSuspectIn(t *testing.T) {
	const input = "define void @mutant.0() {\n}\ndefine void @mutant.1() {\n  bad\n}\ndefine void @mutant.12() {\n}\n"
	for stderr, want := range map[string]int{
		`2. Running pass "instcombine" on function "mutant.12"`: 2,
		"opt: <stdin>:4:3: error: expected instruction opcode":  1,
		"Stack dump:": -1,
	} {
		if got := suspectIn(stderr, input, []string{"mutant.0", "mutant.1", "mutant.12"}); got != want {
			t.Errorf("%s: got %d, want %d", stderr, got, want)
		}
	}
}

// Two mutants with one digest would be tried once, and an output with its input's digest would not be judged.
func TestDigestsTellMutantsApart(t *testing.T) {
	module, err := ir.Parse(`
define float @f(ptr %p, <2 x i8> %v, i1 %c) {
  %l = load i8, ptr %p
  %s = shufflevector <2 x i8> %v, <2 x i8> <i8 1, i8 2>, <2 x i32> <i32 0, i32 3>
  store <2 x i8> %s, ptr %p
  %m = call i8 @llvm.umax.i8(i8 %l, i8 7)
  %f = uitofp i8 %m to float
  %r = select i1 %c, float %f, float 1.0
  ret float %r
}`, ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	nameless := func(f *ir.Function) string {
		f = f.Extract()
		for _, p := range f.Params {
			p.Name = ""
		}
		for inst := range f.Instructions {
			inst.Name, inst.Block.Name = "", ""
		}
		return f.Module.String()
	}
	texts := map[hash]string{}
	for _, edit := range mutate.New(mutate.Options{}).Edits(alone(module.Function("f"))) {
		if f := edit.Apply(); f != nil {
			digest, text := shapeOf(f).digest, nameless(f)
			if known, seen := texts[digest]; seen && known != text {
				t.Fatalf("one digest for both:\n%s", cmp.Diff(known, text))
			}
			texts[digest] = text
		}
	}
}

func TestDictionaryHoldsWhatTheAddedCodeNames(t *testing.T) {
	const old = "if (match(V, m_Xor(A, B)))\n"
	tests := testsOf(t, map[string]string{"Fold.cpp": old}, map[string]string{"t.ll": runLine, "Fold.cpp": old + `
// m_UDiv is not handled.
if (match(V, m_c_NUWAdd(m_UMax(X, Y), m_SpecificInt(31))) && Pred == ICmpInst::ICMP_SLT && Op1 == 1)
  return Builder.CreateSExt(Builder.CreateBinaryIntrinsic(Intrinsic::uadd_sat, X, Y), Ty);
`})
	want := mutate.Dictionary{
		Opcodes: []ir.Opcode{ir.OpAdd, ir.OpSExt, ir.OpICmp}, Intrinsics: []string{"llvm.umax", "llvm.uadd.sat"},
		Predicates: []ir.Predicate{ir.IntSLT}, Flags: ir.NUW, Constants: []int64{31},
	}
	if diff := cmp.Diff(want, dictionaryOf(addedCode(tests[0].Change))); diff != "" {
		t.Error(diff)
	}
}

func TestACrashOnAnInputThatTheBuildFindsInvalidIsNoFinding(t *testing.T) {
	build := wrapped(t, `grep -q 'udiv exact' input.ll && { echo 'LLVM ERROR: Broken module found' >&2; kill -ABRT $$; }`)
	result := hunt(t, nil, map[string]string{"t.ll": runLine + function("f", "%r = udiv i8 %x, %y")}, Options{Build: build, Budget: 6})
	if len(result.Findings) > 0 || result.Mutants[0].Tried != 6 {
		t.Errorf("got %+v", result)
	}
}
