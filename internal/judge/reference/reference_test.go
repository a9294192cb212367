package reference_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/change"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/report"
	"reviewbot/irfix"
	"reviewbot/rules"
)

const (
	runDXIL = "; RUN: opt -S -passes=dxil-data-scalarization -mtriple=dxil-pc-shadermodel6.3-library %s | FileCheck %s\n"
	runMIR  = "; RUN: llc -O0 -mtriple=aarch64 -global-isel -stop-after=irtranslator %s -o - | FileCheck %s\n"
	runSPV  = "; RUN: llc -O0 -mtriple=spirv64-unknown-unknown %s -o - | FileCheck %s\n"
	runSwap = "; RUN: opt < %s -instcombine -S | FileCheck %s\n"
	runCtor = "; RUN: opt -S -mtriple=amdgcn-- -passes=amdgpu-lower-ctor-dtor %s | FileCheck %s\n"
)

// withAlloca is six lines: a function whose second line expects its alloca to get a type.
func withAlloca(name, expected string) string {
	return fmt.Sprintf(`; CHECK-LABEL: @%[1]s(
; CHECK-NEXT: alloca %[2]s, align 16
define void @%[1]s() {
  %%v = alloca <4 x i32>, align 16
  ret void
}
`, name, expected)
}

func good(name string) string { return withAlloca(name, "[4 x i32]") }
func bad(name string) string  { return withAlloca(name, "[5 x i32]") }

const (
	volatileLoad = `@g = global <4 x i32> zeroinitializer
; CHECK-LABEL: @f(
; CHECK-NEXT: = load i32
define void @f() {
  %v = load volatile i32, ptr getelementptr (<4 x i32>, ptr @g, i32 0, i32 1)
  ret void
}
`
	offsetByFour = `define ptr @f(ptr %p) {
  %q = getelementptr inbounds i32, ptr %p, i64 1
  ret ptr %q
}
`
	withCall = `define void @calls() {
  call void @calls()
  ret void
}
`
	branching = `define spir_func void @f() {
  br label %next
next:
  ret void
}
`
	loop = `declare void @use(i8*)
define void @f(i8* %p, i32* %counter) {
  br label %loop
loop:
  %n = load volatile i32, i32* %counter, align 4
  %x = zext i32 %n to i64
  %a = getelementptr inbounds i8, i8* %p, i64 %x
  %b = getelementptr inbounds i8, i8* %a, i64 8
  call void @use(i8* %b)
  br label %loop
}
`
	oneDestructor = "@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @d, ptr null }]\ndeclare void @d()\n"
)

// outline gives a line for each verdict, finding and skip.
func outline(result judge.Result) []string {
	var lines []string
	for _, c := range result.Checks {
		lines = append(lines, strings.Join(strings.Fields(fmt.Sprintf("@%s %s %s %s", c.Function, c.Verdict, c.Profile, c.Detail)), " "))
	}
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprintf("%s %s at %d inline=%t %s", f.Severity, f.Rule, f.Line, f.Inline, f.Message))
	}
	for _, s := range result.Skipped {
		lines = append(lines, fmt.Sprintf("skipped %s %s", s.Rule, s.Reason))
	}
	return lines
}

// requireOutline wants each line to hold the pieces that "…" separates.
func requireOutline(t *testing.T, result judge.Result, want []string) {
	t.Helper()
	got := outline(result)
	if !slices.EqualFunc(got, want, func(line, pieces string) bool {
		return !slices.ContainsFunc(strings.Split(pieces, "…"), func(piece string) bool { return !strings.Contains(line, piece) })
	}) {
		t.Errorf("(-want +got):\n%s", cmp.Diff(want, got))
	}
}

func TestVerdictsOnANewTest(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"each function has its own", runDXIL + good("a") + bad("b") + good("c"),
			[]string{"@a confirmed llvm22", "@b refuted llvm22", "@c confirmed", "error check-mismatch at 9 inline=true"}},
		{"an older profile confirms, by name", runDXIL + strings.Replace(good("a"), "alloca [", "%v.scalarize = alloca [", 1),
			[]string{"@a confirmed pr150082"}},
		{"two RUN lines make one comment", runDXIL + runDXIL + bad("a"),
			[]string{"@a refuted", "@a refuted", "check-mismatch at 4"}},
		{"a label alone confirms nothing", runDXIL + strings.Replace(good("a"), "CHECK-NEXT", "COM", 1),
			[]string{"@a not-modelled no CHECK line"}},
		{"a function without CHECK lines is not confirmed", runDXIL + good("a") + withCall,
			[]string{"@a confirmed", "@calls not-modelled no CHECK line"}},
		{"a NOT checks its function", runDXIL + strings.Replace(bad("a"), "CHECK-NEXT", "CHECK-NOT", 1),
			[]string{"@a confirmed"}},
		{"a NOT that matches is refuted", runDXIL + strings.Replace(good("a"), "CHECK-NEXT", "CHECK-NOT", 1),
			[]string{"@a refuted", "check-mismatch at 3"}},
		{"without labels the nearest line names the function", runDXIL + "; CHECK: call void\n; CHECK: ret void\n; CHECK: alloca [5 x i32]\n" + withCall + strings.ReplaceAll(good("a"), "CHECK", "OFF"),
			[]string{"@calls confirmed", "@a refuted", "check-mismatch at 4"}},
		{"a global's line is refuted outside any function", runDXIL + "; CHECK: @g.scalarized = global [3 x i8]\n@g = global <2 x i8> undef\n" + good("a"),
			[]string{"@ refuted", "@a confirmed", "check-mismatch at 2"}},
		{"a part of a split file", "; RUN: split-file %s %t\n" + strings.ReplaceAll(runDXIL, "%s", "%t/a.ll") + "\n;--- a.ll\n" + bad("a"),
			[]string{"does not run FileCheck", "@a refuted", "check-mismatch at 6"}},
		{"an unreadable function costs only itself", runDXIL + strings.Replace(bad("a"), "ret void", "frobnicate", 1) + bad("b"),
			[]string{"@a not-modelled it cannot be read", "@b refuted", "check-mismatch at 9"}},
		{"an unreadable module is a skip", runDXIL + "@g = global\n" + bad("a"),
			[]string{"@ not-modelled…cannot be read", "skipped check-mismatch", "skipped transform-invariant"}},
		{"a variable from a failed block", runDXIL + strings.Replace(bad("a"), "align 16", "align [[N:.*]]", 1) + strings.Replace(good("b"), "align 16", "align [[N]]", 1),
			[]string{"@a refuted", "@b not-modelled…uses a variable", "check-mismatch at 3"}},
		{"a spelling that releases change", runDXIL + "; CHECK: global [1 x float] [float 1.0]\n@g = global <1 x float> <float 1.0>\n",
			[]string{"@ not-modelled…print differently"}},

		{"XFAIL", runDXIL + "; XFAIL: *\n" + bad("a"), []string{"@ not-modelled…XFAIL"}},
		{"not", strings.Replace(runDXIL, "opt", "not opt", 1) + bad("a"), []string{"@ not-modelled…to fail"}},
		{"a further tool", strings.Replace(runDXIL, "|", "| sort |", 1) + bad("a"), []string{"@ not-modelled…followed by `sort`"}},
		{"a further option", strings.Replace(runDXIL, "-S", "-S -O2", 1) + bad("a"), []string{"@ not-modelled…`-O2`"}},
		{"another target", strings.Replace(runMIR, "aarch64", "riscv64", 1) + "; CHECK: G_MUL\n" + offsetByFour, []string{"@ not-modelled…`riscv64`"}},

		{"a lost volatile", runDXIL + volatileLoad, []string{"@f confirmed", "warning transform-invariant at 6…drops `volatile`"}},
		{"a test that expects the bug to be fixed", runDXIL + strings.Replace(volatileLoad, "= load i32", "= load volatile i32", 1),
			[]string{"@f not-modelled…known bug"}},
		{"a changed stride", runDXIL + `@g = global [8 x <4 x i32>] zeroinitializer
; CHECK: getelementptr [8 x [4 x i32]], ptr @g.scalarized, i32 %i
define void @f(i32 %i) {
  %p = getelementptr [4 x i32], ptr @g, i32 %i
  ret void
}`, []string{"@f confirmed pr150082", "transform-invariant at 5…by 16 bytes now steps by 128"}},

		{"a missing flag", runMIR + "; CHECK: = nusw inbounds G_PTR_ADD\n" + offsetByFour, []string{"@f refuted", "check-mismatch at 2"}},
		{"an opcode that is not modelled", runMIR + "; CHECK-LABEL: name: f\n; CHECK: G_PTRMASK\n" + offsetByFour, []string{"@f not-modelled line 3 looks for"}},
		{"a NOT of what is never printed", runMIR + "; CHECK-LABEL: name: f\n; CHECK-NOT: stack:\n" + offsetByFour, []string{"@f not-modelled"}},
		{"an instruction that is not modelled", runMIR + "; CHECK-LABEL: name: calls\n; CHECK: COPY\n; CHECK-LABEL: name: f\n; CHECK: G_PTR_ADD\n" + withCall + offsetByFour,
			[]string{"@calls not-modelled the instruction `call`", "@f confirmed"}},
		{"a search that reaches an unmodelled function", runMIR + "; CHECK: G_MUL\n" + offsetByFour + withCall,
			[]string{"@ not-modelled…reach into `@calls`", "@f not-modelled", "@calls not-modelled"}},
		{"a test older than the profiles", runMIR + "; CHECK: = G_PTR_ADD\n" +
			"define i32* @f(i32* %p) {\n  %q = getelementptr inbounds i32, i32* %p, i64 1\n  ret i32* %q\n}\n", []string{"@f not-modelled…typed pointers"}},

		{"a skeleton", runSPV + "; CHECK: OpBranch\n; CHECK: OpReturn\n" + branching, []string{"@f confirmed llvm22 structure confirmed"}},
		{"a missing PHI", runSPV + "; CHECK: OpBranch\n; CHECK: OpPhi\n" + branching, []string{"@f refuted", "check-mismatch at 3"}},
		{"a PHI that llc may delete", runSPV + "; CHECK: OpPhi\n" + strings.Replace(branching, "next:", "next:\n  %unused = phi i32 [ 0, %0 ]", 1),
			[]string{"@f not-modelled…unused PHI"}},
		{"SPIR-V's ids", runSPV + "; CHECK: OpBranch\n; CHECK: OpPhi %[[#]]\n" + branching, []string{"@ not-modelled", "@f not-modelled line 3"}},

		{"a swap", runSwap + "; CHECK: %a = getelementptr inbounds i8, i8* %p, i64 8\n" + loop, []string{"@f confirmed llvm11"}},
		{"a wrong swapped GEP", runSwap + "; CHECK: %a = getelementptr inbounds i8, i8* %p, i64 9\n" + loop, []string{"@f refuted", "check-mismatch at 2"}},
		{"another fold", runSwap + "; CHECK: call void @use(i8* nonnull %b)\n" + loop, []string{"@f not-modelled…a fold of InstCombine"}},
		{"a release that does not swap", runSwap + "; CHECK: %a = getelementptr inbounds i8, i8* %p, i64 %x\n" + loop, []string{"@f not-modelled…without a profile"}},
		{"a release that drops inbounds", strings.Replace(runSwap, "-instcombine", "-passes='require<loops>,instcombine'", 1) + "; CHECK: %a = getelementptr i8, i8* %p, i64 8\n" + loop,
			[]string{"@f not-modelled…without a profile"}},
		{"opaque pointers", runSwap + "; CHECK: %a = getelementptr inbounds i8, ptr %p, i64 9\n" + strings.NewReplacer("i8*", "ptr", "i32*", "ptr").Replace(loop), []string{"@f not-modelled"}},
		{"no swap confirms nothing", runSwap + "; CHECK: getelementptr\n" + strings.Replace(loop, "i64 8", "i64 %x", 1), []string{"@ not-modelled…only the swap"}},
		{"inbounds across a swap", runSwap + "; CHECK: %a = getelementptr inbounds i8, i8* %p, i64 -8\n" + strings.Replace(loop, "i64 8", "i64 -8", 1),
			[]string{"@f confirmed", "transform-invariant at 10…keeps `inbounds`"}},

		{"a bug that a later profile fixed excuses nothing", runCtor + "; CHECK: %next = {{.*}} i64 1{{$}}\n; CHECK-NEXT: icmp ult\n" +
			strings.NewReplacer("[1 x", "[2 x", "null }]", "null }, { i32, ptr, ptr } zeroinitializer]").Replace(oneDestructor),
			[]string{"@amdgcn.device.fini refuted llvm22", "check-mismatch at 2"}},
		{"a later tree's destructor loop", runCtor + "; CHECK: icmp uge {{.*}} @__fini_array_end, i64 -1)\n" + oneDestructor, []string{"@amdgcn.device.fini not-modelled…as no profile does"}},
	} {
		t.Run(c.name, func(t *testing.T) { requireOutline(t, judgeByReference(t, c.text), c.want) })
	}
}

func TestVerdictsOnAChangedTest(t *testing.T) {
	const (
		pass     = "llvm/lib/Target/DirectX/DXILDataScalarization.cpp"
		passTest = "llvm/test/CodeGen/DirectX/bugfix_150050_data_scalarize_const_gep.ll"
	)
	type tree = map[string]string
	for _, c := range []struct {
		name       string
		base, head tree
		want       []string
	}{
		{"a new mismatch", tree{testPath: runDXIL + good("a")}, tree{testPath: runDXIL + good("a") + bad("b")},
			[]string{"@a confirmed", "@b refuted", "error check-mismatch at 9"}},
		{"a test that matched no profile before", tree{testPath: runDXIL + bad("a")}, tree{testPath: runDXIL + bad("a") + bad("b") + good("c")},
			[]string{"@a not-modelled…merge base", "@b not-modelled…merge base", "@c confirmed"}},
		{"an edited pass gets one question", tree{pass: "old"}, tree{pass: "new", testPath: runDXIL + bad("a") + bad("b")},
			[]string{"@a refuted", "@b refuted", "warning check-mismatch at 3 inline=true…intended?", "warning check-mismatch at 9 inline=false"}},
		{"LLVM has moved past the reference", tree{passTest: runDXIL + bad("a")}, tree{passTest: runDXIL + bad("a"), testPath: runDXIL + bad("b")},
			[]string{"@b not-modelled…target branch"}},
		{"LLVM still agrees with the reference", tree{passTest: runDXIL + good("a")}, tree{passTest: runDXIL + good("a"), testPath: runDXIL + bad("b")},
			[]string{"@b refuted", "check-mismatch"}},
		{"an old violation, renamed", tree{testPath: runDXIL + volatileLoad}, tree{testPath: runDXIL + strings.Replace(volatileLoad, "%v", "%w", 1)},
			[]string{"@f confirmed"}},
		{"a new violation", tree{testPath: runDXIL + strings.Replace(volatileLoad, "volatile ", "", 1)}, tree{testPath: runDXIL + volatileLoad},
			[]string{"@f confirmed", "transform-invariant at 6"}},
	} {
		t.Run(c.name, func(t *testing.T) { requireOutline(t, judgeChange(t, c.base, c.head), c.want) })
	}
}

func TestRunLinesPastTheBudgetAreSkipped(t *testing.T) {
	padding := "; " + strings.Repeat("x", 3<<20) + "\n"
	result := judgeByReference(t, strings.Repeat(runSwap, 11)+"; CHECK: ret\n"+padding)
	if skips := result.Skipped; len(skips) != 2 || !strings.Contains(string(skips[0].Reason), "line 11 was not judged") {
		t.Errorf("got %v, want both rules skipped on the last RUN line", skips)
	}
}

func TestWhatIsNotAtHandIsSkippedAndNotBlamed(t *testing.T) {
	head := func() ([]byte, error) { return []byte(runDXIL + bad("a")), nil }
	// The patch does not fit the head, so the base cannot be derived from it.
	const patch = "@@ -1 +1 @@\n-old\n+new"
	for name, c := range map[string]struct {
		entry change.Entry
		want  []string
	}{
		"the base":  {change.Entry{ReadHead: head, Patch: patch}, []string{"@a not-modelled…not known whether", "skipped check-mismatch"}},
		"the whole": {change.Entry{ReadHead: head, Patch: patch, Partial: true}, []string{"skipped check-mismatch…hunks"}},
		"the head":  {change.Entry{}, []string{"skipped check-mismatch…could not be read"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.entry.Path, c.entry.Status = testPath, change.Modified
			settings := rules.DefaultConfig()
			if err := settings.Only([]string{report.RuleMismatch}); err != nil {
				t.Fatal(err)
			}
			changed := change.New([]change.Entry{c.entry}, nil)
			requireOutline(t, judge.Methods{reference.Method(irfix.Select)}.File(t.Context(), changed, changed.Files[0], settings), c.want)
		})
	}
}
