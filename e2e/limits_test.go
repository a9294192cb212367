package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// optTest is a test whose CHECK lines say that instcombine leaves a function as it is.
func optTest(signature string, body ...string) string {
	return "; RUN: opt -passes=instcombine -S %s | FileCheck %s\ndefine " + signature + " {\n; CHECK-LABEL: @f(\n; CHECK-NEXT: " +
		strings.Join(body, "\n; CHECK-NEXT: ") + "\n;\n" + strings.Join(body, "\n") + "\n}\n"
}

var countingLoop = []string{
	"entry:", "br label %loop", "loop:", "%i = phi i64 [ 0, %entry ], [ %next, %loop ]", "%next = add i64 %i, 1",
	"%done = icmp eq i64 %next, 0", "br i1 %done, label %exit, label %loop", "exit:", "ret i64 %next",
}

// An object takes no memory until it is written.
var hugeWrite = []string{
	"%p = alloca [900000000000 x i8], align 1", "call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 900000000000, i1 false)",
	"%v = load i8, ptr %p, align 1", "ret i8 %v",
}

// whyUnchecked returns the reason given for skipping a file or for not modelling it.
func whyUnchecked(r report.Report, path string) string {
	for _, s := range r.Skipped {
		if s.Path == path {
			return string(s.Reason)
		}
	}
	for _, c := range r.Checks {
		if c.Path == path && c.Verdict == report.NotModelled {
			return string(c.Detail)
		}
	}
	return ""
}

// excess is a file past a limit, and the part of the reason that names the limit.
type excess struct{ limit, text string }

// pastALimit holds a file past each limit, by name.
func pastALimit() map[string]excess {
	const deep = 50_000
	nested := func(opening, core, closing string) string {
		return strings.Repeat(opening, deep) + core + strings.Repeat(closing, deep)
	}
	return map[string]excess{
		"size.cpp":       {"limit of 32 MiB", strings.Repeat("int x;\n", 5<<20)},
		"nesting.cpp":    {"nested deeper than the limit", "int f() { return " + nested("(", "1", ")") + "; }\n"},
		"nesting.ll":     {"256 levels deep", optTest("void @f()", "%p = alloca "+nested("[1 x ", "i8", "]"), "ret void")},
		"integer.ll":     {"is too large", optTest("i8000000 @f(i8000000 %x)", "%y = mul i8000000 %x, %x", "ret i8000000 %y")},
		"vector.ll":      {"131072 elements", optTest("<900000000 x i8> @f(<900000000 x i8> %x)", "ret <900000000 x i8> %x")},
		"memory.ll":      {"within the budget", optTest("i8 @f()", hugeWrite...)},
		"steps.ll":       {"within the budget", strings.Replace(optTest("i64 @f()", countingLoop...), "ret i64 %next", "ret i64 0", 1)},
		"substitutes.ll": {"longer than 65536 bytes", "; DEFINE: %{a} = x\n" + strings.Repeat("; REDEFINE: %{a} = %{a}%{a}\n", 64) + "; RUN: " + nested("%if a %{", "%{a}", "%}") + "\n"},
		"regex.ll": {"exceeds its budget", "; RUN: opt -S -mtriple=amdgcn-- -passes=amdgpu-lower-ctor-dtor %s | FileCheck %s\n" +
			"; CHECK: {{(((a{200}){200}){200})}}\n@" + strings.Repeat("a", deep) + " = global i8 0\n"},
	}
}

// The caps are far above what is needed. They end a run that has no bound, and are no measure of speed.
func TestFilesPastALimitCostOnlyThemselves(t *testing.T) {
	t.Parallel()
	dir, files := t.TempDir(), pastALimit()
	for path, file := range files {
		writeFiles(t, dir, tree{path: file.text})
	}
	writeFiles(t, dir, tree{"usual.cpp": "void f(bool C) {\n  C ? a() : b();\n}\n"})

	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "prlimit"), "--data=1500000000", "--cpu=60", testenv.Binary(t), "check", ".", "--format", "json")
	cmd.Dir, cmd.Env, cmd.Stderr = dir, []string{"GITHUB_API_URL=" + noGitHub}, os.Stderr
	output, err := cmd.Output()
	var got report.Report
	if err != nil || json.Unmarshal(output, &got) != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if len(got.Findings) != 1 || got.Findings[0].Path != "usual.cpp" {
		t.Errorf("findings: %v", got.Findings)
	}
	for path, file := range files {
		if why := whyUnchecked(got, path); !strings.Contains(why, file.limit) {
			t.Errorf("%s is unchecked because %q, want %q", path, why, file.limit)
		}
	}
}
