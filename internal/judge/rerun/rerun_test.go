package rerun_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/rerun"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
)

const doubling = `; RUN: opt -passes=instcombine -S < %s | FileCheck %s
define i8 @twice(i8 %x) {
; CHECK-LABEL: @twice(
; CHECK-NEXT: shl i8 %x, 1
  %r = mul i8 %x, 2
  ret i8 %r
}
`

func open(t *testing.T, dir string) *tool.Build {
	t.Helper()
	build, err := tool.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return build
}

// run judges a test, which is new if old is empty.
func run(t *testing.T, path, old, text string, build, base *tool.Build) judge.Result {
	t.Helper()
	before := map[string]string{}
	if old != "" {
		before[path] = old
	}
	c := changetest.FromTexts(before, map[string]string{path: text})
	return judge.Methods{rerun.Method(build, base)}.File(t.Context(), c, c.Files[0], rules.DefaultConfig())
}

func TestPassingTestsAreCleared(t *testing.T) {
	build := open(t, testenv.LLVMBin(t, 22))
	const function = "define i8 @f(i8 %x) {\n  ret i8 %x\n}\n"
	for path, text := range map[string]string{
		"opt.ll":    doubling,
		"chain.ll":  strings.Replace(doubling, "opt -passes=instcombine -S < %s", "llvm-as < %s | opt -passes=instcombine | opt -O1 | llvm-dis", 1),
		"stderr.ll": "; RUN: opt -passes='print<domtree>' -disable-output %s 2>&1 | FileCheck %s\n; CHECK: DominatorTree for function: f\n" + function,
		"llc.ll":    "; REQUIRES: x86-registered-target\n; RUN: llc -mtriple=x86_64 %s -o %t\n; RUN: FileCheck %s < %t\n; CHECK: retq\n" + function,
		"t.mir":     "# RUN: llc -mtriple=x86_64 -run-pass=none %s -o - | FileCheck %s\n# CHECK: RET 0\n---\nname: f\nbody: |\n  bb.0:\n    RET 0\n...\n",
	} {
		if got := run(t, path, "", text, build, nil); len(got.Findings)+len(got.Skipped) > 0 || len(got.Cleared) != 1 {
			t.Errorf("%s: got %+v", path, got)
		}
	}
}

func TestAStaleCheckLineFails(t *testing.T) {
	build, stale := open(t, testenv.LLVMBin(t, 22)), strings.Replace(doubling, "shl i8 %x, 1", "add i8 %x, %x", 1)
	got := run(t, "t.ll", doubling, stale, build, build)
	if len(got.Findings) != 1 || got.Findings[0].Line != 4 || got.Findings[0].Evidence[0].Content != "  %r = shl i8 %x, 1" || len(got.Cleared) > 0 {
		t.Errorf("got %+v", got)
	}
	if got := run(t, "t.ll", stale, stale+"; A remark.\n", build, build); len(got.Findings) > 0 || len(got.Skipped) != 1 {
		t.Errorf("where the base build fails the same old line, got %+v", got)
	}
}

func TestACrashOnTheTestFails(t *testing.T) {
	dir := t.TempDir()
	script := "#!/bin/sh\n[ \"$1\" = --version ] && exec echo LLVM version 22.0.0git\necho 'UNREACHABLE executed at Fold.cpp:7!' >&2; kill -ABRT $$\n"
	if err := os.WriteFile(filepath.Join(dir, "opt"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	got := run(t, "t.ll", "", doubling, open(t, dir), nil)
	if len(got.Findings) != 1 || got.Findings[0].Line != 1 || !strings.Contains(string(got.Findings[0].Message), "UNREACHABLE executed") {
		t.Errorf("got %+v", got)
	}
}

func TestWhatIsNotRunIsListed(t *testing.T) {
	build, stale := open(t, testenv.LLVMBin(t, 19)), strings.Replace(doubling, "shl", "add", 1)
	for want, text := range map[string]string{
		"a build with assertions":   "; REQUIRES: asserts\n" + stale,
		"only lit can tell":         "; UNSUPPORTED: system-windows\n" + stale,
		"lacks the `CSKY` target":   stale + "target triple = \"csky\"\n",
		"-load-pass-plugin":         strings.Replace(stale, "-S", "-S -load-pass-plugin=x.so", 1),
		"it runs `sed`":             strings.Replace(stale, "| FileCheck", "| sed s/a/b/ | FileCheck", 1),
		"LLVM 19 fails with `error": stale + "declare void @f(ptr captures(none))\n",
	} {
		got := run(t, "t.ll", "", text, build, nil)
		if len(got.Findings)+len(got.Cleared) > 0 || len(got.Skipped) != 1 || !strings.Contains(string(got.Skipped[0].Reason), want) {
			t.Errorf("want %q, got %+v", want, got)
		}
	}
}
