package x86

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// checkRight fails the test unless each function is judged, and not refuted, as llc-22 compiles it.
func checkRight(t *testing.T, config machine.Config, text string) {
	t.Helper()
	llc := exec.CommandContext(t.Context(), testenv.Tool(t, "llc-22"), "-mtriple="+config.Triple, "-mcpu="+config.CPU)
	llc.Stdin = strings.NewReader(text)
	output, err := llc.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	module, err := ir.Parse(text, ir.Options{Triple: config.Triple})
	if err != nil {
		t.Fatal(err)
	}
	assembly := widest.ReadOutput(string(output))
	for _, f := range module.Functions {
		if f.IsDeclaration() {
			continue
		}
		targets, _ := Targets(config.For(f))
		lifted, why := machine.Lift(targets[0], f, assembly.Listing(f))
		if why != "" {
			t.Errorf("@%s: %s", f.Name, why)
			continue
		}
		result := refine.Check(t.Context(), lifted.Source, lifted.Target, refine.Options{Steps: 20_000, Machine: true})
		if result.Verdict == report.Refuted || result.Verdict == report.NotModelled {
			t.Errorf("@%s: %s", f.Name, explain.Result(result))
		}
	}
}

func TestIntrinsicsMeanWhatLLCMakesOfThem(t *testing.T) {
	types := strings.NewReplacer("B", "<16 x i8>", "W", "<8 x i16>", "D", "<4 x i32>", "Y", "<8 x i32>", "F", "<4 x float>", "Z", "<8 x double>")
	var text strings.Builder
	for i, call := range []string{
		"B @sse2.packuswb.128(W %a, W %b)", "D @sse2.pmadd.wd(W %a, W %b)", "B @ssse3.pshuf.b.128(B %a, B %b)", "W @ssse3.phsub.sw.128(W %a, W %b)",
		"Y @avx2.psra.d(Y %a, D %b)", "Y @avx2.psllv.d.256(Y %a, Y %b)", "F @sse.max.ss(F %a, F %b)",
		"W @sse2.psrli.w(W %a, i32 3)", "Y @avx2.pslli.d(Y %a, i32 %b)", "W @sse2.psrai.w(W %a, i32 257)",
		"i32 @sse.movmsk.ps(F %a)", "i64 @sse.cvttss2si64(F %a)", "D @sse2.cvtps2dq(F %a)",
		"F @sse41.blendvps(F %a, F %b, F %c)", "F @sse41.insertps(F %a, F %b, i8 -100)", "F @avx.vpermilvar.ps(F %a, D %b)", "Y @avx2.permd(Y %a, Y %b)",
		"D @avx512.vpermi2var.d.128(D %a, D %b, D %c)", "D @avx512.pternlog.d.128(D %a, D %b, D %c, i32 114)",
		"Z @avx512.vfmadd.pd.512(Z %a, Z %b, Z %c, i32 4)",
	} {
		result, rest, _ := strings.Cut(call, " @")
		_, args, _ := strings.Cut(strings.TrimSuffix(rest, ")"), "(")
		params := args[:strings.LastIndex(args, "%")+2]
		text.WriteString(types.Replace(fmt.Sprintf("define %s @f%d(%s) {\n%%r = call %[1]s @llvm.x86.%[4]s\nret %[1]s %%r\n}\n", result, i, params, rest)))
	}
	checkRight(t, machine.Config{Triple: "x86_64", CPU: "skylake-avx512"}, text.String())
}

func TestValuesTravelWhereLLCPutsThem(t *testing.T) {
	text := testenv.ReadFile(t, "testdata/convention.ll")
	for _, config := range []machine.Config{{Triple: "x86_64-linux"}, {Triple: "x86_64-apple-macosx", CPU: "sandybridge"}, {Triple: "x86_64", CPU: "skx"}} {
		checkRight(t, config, text)
	}
}
