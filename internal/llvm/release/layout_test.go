package release_test

import (
	"os/exec"
	"regexp"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/release"
	"reviewbot/internal/testenv"
)

func TestLayoutsAgreeWithAnOlderOpt(t *testing.T) {
	printed, meaningless := regexp.MustCompile(`datalayout = "(.*)"`), regexp.MustCompile(`-(m:.|n\d[\d:]*)`)
	for _, triple := range []string{
		"x86_64-linux", "aarch64-linux", "amdgcn-amd-amdhsa", "nvptx", "nvptx64", "powerpc64-ibm-aix", "powerpc64le-linux", "mips64", "wasm32", "sparc",
	} {
		output, err := exec.CommandContext(t.Context(), testenv.Tool(t, "opt-19"), "-S", "-mtriple="+triple).Output()
		if err != nil {
			t.Fatal(err)
		}
		newest, _ := ir.DefaultDataLayout(triple)
		got, want := release.Layout(19, triple, newest), string(printed.FindSubmatch(output)[1])
		if meaningless.ReplaceAllString(got, "") != meaningless.ReplaceAllString(want, "") {
			t.Errorf("%s:\n got %s\nwant %s", triple, got, want)
		}
	}
}
