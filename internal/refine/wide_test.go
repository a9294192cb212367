package refine_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
)

// wideLiteral favours the exponents at which a result overflows, is subnormal, cancels or fits a narrower type.
func wideLiteral(t string, rng *rand.Rand) string {
	exponent := []uint64{0, 1, 2, 0x3bcd, 0x3ffe, 0x3fff, 0x3fff, 0x4000, 0x403d, 0x43fe, 0x7ffd, 0x7ffe}[rng.IntN(12)]
	top, digits := rng.Uint64N(2)<<15|exponent, func() uint64 { return []uint64{0, 1, ^uint64(0), rng.Uint64()}[rng.IntN(4)] }
	if t == "fp128" {
		return fmt.Sprintf("0xL%016X%04X%012X", digits(), top, digits()>>16)
	}
	return fmt.Sprintf("0xK%04X%016X", top, min(exponent, 1)<<63|digits()>>1)
}

func TestWideFloatsAgreeWithOptsConstantFolder(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	var text strings.Builder
	for n := range 1200 {
		operations := [][2]string{
			{"T", "fadd T A, B"}, {"T", "fsub T A, B"}, {"T", "fmul T A, B"}, {"T", "fdiv T A, B"}, {"T", "fneg T A"},
			{"i1", "fcmp olt T A, B"}, {"i1", "fcmp ueq T A, B"}, {"double", "fptrunc T A to double"},
			{"i64", "fptosi T A to i64"}, {"T", "sitofp i128 N to T"},
		}
		typ, operation := []string{"fp128", "x86_fp80"}[rng.IntN(2)], operations[n%len(operations)]
		fill := strings.NewReplacer("T", typ, "A", wideLiteral(typ, rng), "B", wideLiteral(typ, rng), "N", fmt.Sprint(rng.Int64()-1<<62, "123456789"))
		fmt.Fprintf(&text, "define %s @f%d() {\n  %%r = %s\n  ret %[1]s %%r\n}\n", fill.Replace(operation[0]), n, fill.Replace(operation[1]))
	}
	path := filepath.Join(t.TempDir(), "wide.ll")
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, fold := range refine.TransformsAcross(parse(t, text.String()), parse(t, optimise(t, path, "instsimplify"))) {
		got := refine.Check(t.Context(), fold.Source, fold.Target, refine.Options{})
		if got.Verdict == report.Refuted || got.Verdict == report.NotModelled || len(fold.Target.Blocks[0].Instrs) != 1 {
			t.Errorf("%s%s%s: %s", fold.Source, fold.Target, got.Verdict, explain.Result(got))
		}
	}
}
