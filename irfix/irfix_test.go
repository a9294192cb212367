package irfix_test

import (
	"fmt"
	"strings"
	"testing"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/testenv"
	"reviewbot/irfix"
)

func TestSelect(t *testing.T) {
	for command, want := range map[string]string{
		"opt -S -mtriple=amdgcn-- -amdgpu-lower-ctor-dtor":                          "amdgpu-lower-ctor-dtor",
		"opt -S -mcpu gfx900 -passes=amdgpu-lower-ctor-dtor,amdgpu-lower-ctor-dtor": "amdgpu-lower-ctor-dtor",
		"opt -S -passes=amdgpu-lower-ctor-dtor,globaldce":                           "alone, not",
		"opt -passes=amdgpu-lower-ctor-dtor":                                        "does not print IR",
		"opt -S -passes=amdgpu-lower-ctor-dtor -amdgpu-lower-global-ctor-dtor=0":    "`-amdgpu-lower-global-ctor-dtor` is not modelled",
		"opt -S -p dxil-data-scalarization":                                         "dxil-data-scalarization",
		"opt -S -dxil-data-scalarization -dxil-op-lower":                            "`-dxil-op-lower` is not modelled",
		"llc -O0 -global-isel -stop-after=irtranslator -o -":                        "irtranslator",
		"llc -O=0 --stop-after ir-translator -verify-machineinstrs":                 "irtranslator",
		"llc -O2 -global-isel -stop-after=irtranslator":                             "only at `-O0`",
		"llc -O0 -global-isel -stop-after=legalizer":                                "no reference models this use of `llc`",
		"llc -O0 -mtriple=spirv32-unknown-unknown -o -":                             "spirv-emit-intrinsics",
		"llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj":                    "`-filetype` is not modelled",
		"opt -instcombine -S":                                                       "instcombine",
		"opt -passes='require<loops>,instcombine' -S":                               "instcombine",
		"opt -passes=instcombine -S":                                                "no reference models `-passes=instcombine`",
	} {
		selected, err := irfix.Select(lit.Parse("; RUN: " + command).Runs[0].Pipelines[0][0])
		if err != nil && (!strings.Contains(want, " ") || !strings.Contains(err.Error(), want)) || err == nil && selected.Name != want {
			t.Errorf("%s: got %v, %v; want %s", command, selected, err, want)
		}
	}
}

func TestEveryNameAndProfileTransformsAModule(t *testing.T) {
	for _, r := range irfix.References() {
		for _, name := range append(r.Aliases, r.Name) {
			for _, profile := range append(r.Profiles, "") {
				if text := transform(t, name, "define void @only() {\n  ret void\n}\n", irfix.Options{Profile: profile}).Text; !strings.Contains(text, "only") {
					t.Errorf("%s in profile %q prints %q", name, profile, text)
				}
			}
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		name, text string
		options    irfix.Options
		want       string
	}{
		{name: "gvn", want: "irtranslator (profiles llvm19, llvm22, main)"},
		{name: "dxil", options: irfix.Options{Profile: "llvm9"}, want: "choose one of pr150082, llvm22"},
		{name: "gisel", options: irfix.Options{Triple: "x86_64--"}, want: "does not model the target `x86_64--`"},
		{name: "gisel", text: `target triple = "aarch64_be--"`, want: "does not model the target `aarch64_be--`"},
		{name: "dxil", text: "\n@g = global i32", want: "the IR cannot be read: 2:"},
		{name: "dxil", text: "@g = global <100000 x i8> splat (i8 1)", want: "over the references' limit"},
		{name: "dxil", text: strings.Repeat(";\n", 3<<20), want: "limit of 4 MiB"},
		{name: "dxil", text: "@g = global <2 x i8> undef\ndefine ptr @f() {\n  ret ptr @g\n}", want: "removes `@g` while `@f` still uses it"},
	} {
		if _, err := irfix.Transform(c.name, c.text, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s on %.40q: got %v, want %s", c.name, c.text, err, c.want)
		}
	}
}

// No release of opt has the pass, so directives of our own stand in for it.
func TestScalarizationFollowsItsSpecification(t *testing.T) {
	text := testenv.ReadFile(t, "testdata/scalarization.ll")
	for profile, prefix := range map[string]string{"pr150082": "PR", "llvm22": "NEW"} {
		checks, err := filecheck.Parse(text, filecheck.Options{Prefixes: []string{"CHECK", prefix}})
		if err != nil {
			t.Fatal(err)
		}
		output := transform(t, "dxil", text, irfix.Options{Profile: profile}).Text
		result, err := checks.Match(output)
		if err != nil {
			t.Fatal(err)
		}
		for _, failure := range result.Failures {
			t.Errorf("%s: line %d does not match %s", profile, failure.Directive.Line, failure.InputText)
		}
	}
}

func TestKnownBugsAreReportedOnTheirLine(t *testing.T) {
	for _, c := range []struct {
		name, profile, file string
		line                int
		want                string
	}{
		{"ctor-dtor", "llvm22", "amdgpu-empty-fini.ll", 1, "only null functions"},
		{"gisel", "llvm22", "gisel-gep.ll", 3, "wrap to a positive sum"},
		{"gep-swap", "llvm11", "instcombine-inbounds-swap.ll", 8, "keeps `inbounds`"},
		{"gep-swap", "llvm11", "instcombine-folded-constant.ll", 10, "`@other` shares"},
	} {
		result := transform(t, c.name, testenv.ReadFile(t, testenv.Shared(t, "changes", "bugs", c.file)), irfix.Options{Profile: c.profile})
		if lines := warnedLines(result); len(lines) != 1 || !lines[c.line] || !strings.Contains(fmt.Sprint(result.Warnings), c.want) {
			t.Errorf("%s: got %q, want %s on line %d", c.file, result.Warnings, c.want, c.line)
		}
	}
}

func TestSPIRVRefusesToPrintInvalidIR(t *testing.T) {
	for _, c := range []struct{ profile, file, want string }{
		{"pre-fix", "93552-spirv-insert-points/phi-spvintrinsic-dominate.ll", "PHI nodes not grouped"},
		{"llvm22", "bugs/spirv-aggregate-phi.ll", "incoming values of its own type"},
	} {
		_, err := irfix.Transform("spirv", testenv.ReadFile(t, testenv.Shared(t, "changes", c.file)), irfix.Options{Profile: c.profile})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s in %s: got %v, want %s", c.file, c.profile, err, c.want)
		}
	}
}

func TestSPIRVSatisfiesItsUpstreamTestFromTheFixOn(t *testing.T) {
	path := testenv.Shared(t, "changes", "93552-spirv-insert-points", "phi-spvintrinsic-dominate.ll")
	for _, profile := range []string{"pr93552", "llvm22"} {
		tool(t, transform(t, "spirv", testenv.ReadFile(t, path), irfix.Options{Profile: profile}).Text, "FileCheck-22", path)
	}
}

func TestSwapBeforeItsFixIsIllTyped(t *testing.T) {
	text := testenv.ReadFile(t, testenv.Shared(t, "changes", "37005-instcombine-gep-swap", "gep-combine-loop-invariant.ll"))
	verify(t, transform(t, "instcombine", text, irfix.Options{}).Text)
	broken := transform(t, "instcombine", text, irfix.Options{Profile: "pre-fix"}).Text
	if _, err := tryTool(t, broken, "opt-22", "-passes=verify", "-disable-output"); err == nil || !strings.Contains(err.Error(), "defined with type") {
		t.Errorf("opt-22 says %v of the pre-fix output, want a type error", err)
	}
}
