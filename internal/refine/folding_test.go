package refine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
)

// afterOpt pairs each function of text with what a pass of opt-22 makes of it.
func afterOpt(tb testing.TB, text, pass string) []refine.Transform {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "input.ll")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return refine.TransformsAcross(parse(tb, text), parse(tb, optimise(tb, path, pass)))
}

func TestMathFunctionsAllowWhatOptFoldsThemTo(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	number := func(typ string) string {
		choices := []float64{0, 1, 2, math.Pi, math.Inf(1), math.NaN(), random.Float64(), 100 * random.Float64(), math.Exp(60 * random.NormFloat64())}
		x := math.Copysign(choices[random.IntN(len(choices))], random.NormFloat64())
		if typ == "float" {
			x = float64(float32(x))
		}
		return fmt.Sprintf("%s 0x%016X", typ, math.Float64bits(x))
	}
	var text strings.Builder
	for name := range strings.FieldsSeq("pow powi atan2 exp exp2 exp10 log log2 log10 sin cos tan asin acos atan sinh cosh tanh") {
		for i := range 60 {
			typ := []string{"float", "double"}[i%2]
			args := number(typ) + map[string]string{"pow": ", " + number(typ), "atan2": ", " + number(typ), "powi": fmt.Sprint(", i32 ", i%9-4)}[name]
			fmt.Fprintf(&text, "define %s @%s.%d() {\n  %%r = call %[1]s @llvm.%[2]s(%[4]s)\n  ret %[1]s %%r\n}\n", typ, name, i, args)
		}
	}
	folded := 0
	for _, pair := range afterOpt(t, text.String(), "instsimplify") {
		got, call := refine.Check(t.Context(), pair.Source, pair.Target, refine.Options{Steps: 100}), pair.Source.Blocks[0].Instrs[0]
		if got.Verdict == report.Refuted {
			t.Errorf("%s: %s", call, explain.Result(got))
		}
		if got.Verdict != report.NotModelled && pair.Target.Blocks[0].Instrs[0].Op == ir.OpRet {
			folded++
		}
	}
	if folded < 300 {
		t.Errorf("only %d folded calls were judged", folded)
	}
}

func TestAtomicUpdatesAgreeWithTheirLoweringByOpt(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for name := range strings.FieldsSeq("xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat fadd fsub") {
		typ := "i8"
		if name[0] == 'f' {
			typ = "half"
		}
		fmt.Fprintf(&text, `define %s @%s(%[1]s noundef %%x, %[1]s noundef %%y) {
			%%p = alloca %[1]s
			store %[1]s %%x, ptr %%p
			%%old = atomicrmw %[2]s ptr %%p, %[1]s %%y monotonic
			%%r = load %[1]s, ptr %%p
			ret %[1]s %%r
		}
		`, typ, name)
	}
	for _, pair := range afterOpt(t, text.String(), "lower-atomic") {
		if got := refine.Check(t.Context(), pair.Source, pair.Target, quick); got.Verdict != report.NoCounterexample {
			t.Errorf("%s: %s: %s", pair.Source.Name, got.Verdict, explain.Result(got))
		}
	}
}

func TestX86IntrinsicsAgreeWithWhatOptFoldsThemTo(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 8))
	constant := func(typ string) string {
		var count, width int
		if _, err := fmt.Sscanf(typ, "<%d x i%d>", &count, &width); err != nil {
			return fmt.Sprint(typ, " ", random.IntN(1<<random.IntN(13)))
		}
		lanes := make([]string, count)
		for i := range lanes {
			lanes[i] = fmt.Sprintf("i%d %d", width, int64(random.Uint64())>>(64-1-random.IntN(width)))
		}
		return typ + " <" + strings.Join(lanes, ", ") + ">"
	}
	const b, w, d, q = "<32 x i8>", "<16 x i16>", "<8 x i32>", "<4 x i64>"
	var text strings.Builder
	for _, c := range [][]string{
		{"avx2.packssdw", w, d, d}, {"avx2.packuswb", b, w, w}, {"avx2.pblendvb", b, b, b, b}, {"avx2.pmovmskb", "i32", b},
		{"avx2.pmulh.w", w, w, w}, {"avx2.pmulhu.w", w, w, w}, {"avx2.pmul.hr.sw", w, w, w}, {"avx2.pmul.dq", q, d, d},
		{"avx2.pmadd.wd", d, w, w}, {"avx2.pmadd.ub.sw", w, b, b}, {"avx2.pshuf.b", b, b, b}, {"avx2.permd", d, d, d},
		{"avx512.vpermi2var.q.256", q, q, q, q}, {"avx2.psrav.d.256", d, d, d},
		{"bmi.pext.32", "i32", "i32", "i32"}, {"bmi.pdep.32", "i32", "i32", "i32"}, {"bmi.bextr.32", "i32", "i32", "i32"}, {"bmi.bzhi.32", "i32", "i32", "i32"},
	} {
		for i := range 5 {
			var args []string
			for _, typ := range c[2:] {
				args = append(args, constant(typ))
			}
			fmt.Fprintf(&text, "define %s @%s.%d() {\n  %%r = call %[1]s @llvm.x86.%[2]s(%[4]s)\n  ret %[1]s %%r\n}\n", c[1], c[0], i, strings.Join(args, ", "))
		}
	}
	for _, pair := range afterOpt(t, "target triple = \"x86_64--\"\n"+text.String(), "instcombine<no-verify-fixpoint>") {
		got := refine.Check(t.Context(), pair.Source, pair.Target, quick)
		if got.Verdict != report.Confirmed || pair.Target.Blocks[0].Instrs[0].Op != ir.OpRet {
			t.Errorf("%s became %s: %s", pair.Source.Blocks[0].Instrs[0], pair.Target.Blocks[0].Instrs[0], explain.Result(got))
		}
	}
}
