package oracle

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// Types that random functions are made of.
var (
	Integers = []string{"i1", "i7", "i8", "i16", "i32", "i32", "i37", "i64", "i64", "i96", "i128"}
	Floats   = []string{"half", "float", "double"}
	Vectors  = []string{
		"<2 x i8>", "<4 x i8>", "<8 x i8>", "<16 x i8>", "<2 x i16>", "<4 x i16>", "<8 x i16>", "<1 x i32>", "<2 x i32>", "<3 x i32>",
		"<4 x i32>", "<8 x i32>", "<1 x i64>", "<2 x i64>", "<3 x i64>", "<4 x i1>", "<2 x float>", "<4 x float>", "<2 x double>",
	}
)

// Compiled is a way to compile random functions.
type Compiled struct {
	Backend machine.Backend
	Config  machine.Config
	// Options are more for llc.
	Options []string
	Types   []string
	// Wrong names the functions that llc-22 miscompiles, as running them has shown.
	Wrong []string
}

// stepsPerFunction is enough for a few dozen inputs, as a wrong model is wrong on most.
const stepsPerFunction = 60_000

// Check has llc-22 compile random functions. It fails the test if one is refuted, or if under half are judged.
func (c Compiled) Check(t *testing.T, seed uint64, functions int) {
	t.Helper()
	text := RandomFunctions(seed, functions, c.Types)
	module, err := ir.Parse(text, ir.Options{Triple: c.Config.Triple, LikeOpt: true})
	if err != nil {
		t.Fatal(err)
	}
	targets, why := c.Backend(c.Config)
	if why != "" {
		t.Fatal(why)
	}
	llc := slices.Concat([]string{
		"llc-22", "-mtriple=" + c.Config.Triple, "-mattr=" + strings.Join(c.Config.Features, ","), "-mcpu=" + c.Config.CPU, "-target-abi=" + c.Config.ABI,
	}, c.Options)
	assembly := targets[0].ReadOutput(string(output(t, []byte(text), llc...)))
	reasons, judged := map[string]int{}, 0
	for i := range functions {
		f := module.Function(fmt.Sprint("f", i))
		lifted, why := machine.Lift(targets[0], f, assembly.Listing(f))
		if why != "" {
			reasons[string(why)]++
			continue
		}
		result := refine.Check(t.Context(), lifted.Source, lifted.Target, refine.Options{Steps: stepsPerFunction, Machine: true})
		switch err := ir.VerifyFunction(lifted.Target); {
		case err != nil || result.Failure != nil:
			t.Errorf("%s\n%s", explain.Result(result), f)
		case result.Verdict == report.Refuted && slices.Contains(c.Wrong, f.Name):
			judged++
		case result.Verdict == report.Refuted && result.Counterexample.Weakness != witness.NaNBits:
			t.Errorf("%s: %s\n%s\n%s", llc, explain.Result(result), f, listingText(assembly.Listing(f)))
		case result.Verdict == report.NotModelled:
			reasons[string(explain.Result(result))]++
		default:
			judged++
		}
	}
	t.Logf("%d of %d are judged; not: %v", judged, functions, reasons)
	if 2*judged < functions {
		t.Errorf("only %d of %d functions are judged", judged, functions)
	}
}

func listingText(listing machine.Listing) string {
	var text strings.Builder
	for _, line := range listing.Lines {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}
