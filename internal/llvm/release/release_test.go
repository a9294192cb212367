package release_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"reviewbot/internal/llvm/release"
	"reviewbot/internal/testenv"
)

var probes = []struct {
	feature     release.Feature
	args, input string
	// printed is in the output of just the releases that have the feature.
	printed string
}{
	{release.OpaquePointers, "", "declare void @f(ptr)", "source_filename"},
	{release.OnlyPipelines, "-instcombine", "", "is not supported"},
	{release.OnlyOpaquePointers, "-opaque-pointers=0", "", "Unknown command line argument"},
	{release.InferredLayout, "-mtriple=x86_64--", "", "target datalayout"},
	{release.PoisonLanes, "", "define <1 x i8> @f(<1 x i8> %x) {\n%s = shufflevector <1 x i8> %x, <1 x i8> %x, <1 x i32> undef\nret <1 x i8> %s\n}", "poison"},
	{release.PrintedAlignment, "", "define void @f() {\n%p = alloca i8\nret void\n}", "align 1"},
	{release.PrintedSplat, "", "@g = global <2 x i8> <i8 1, i8 1>", "splat"},
	{release.PrintedUnknownIntrinsic, "", "declare void @llvm.novel()", "; Unknown intrinsic"},
}

func TestFeaturesAgreeWithOpt(t *testing.T) {
	for _, number := range []int{14, 19, release.Newest} {
		opt := testenv.Tool(t, fmt.Sprint("opt-", number))
		for _, p := range probes {
			cmd := exec.CommandContext(t.Context(), opt, strings.Fields("-S "+p.args)...)
			cmd.Stdin = strings.NewReader(p.input)
			output, _ := cmd.CombinedOutput() // Some probes ask for an error.
			if has := strings.Contains(string(output), p.printed); has != p.feature.In(number) {
				t.Errorf("opt-%d prints %q: %t, but the table says from %d on", number, p.printed, has, p.feature)
			}
		}
	}
}
