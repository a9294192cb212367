package e2e

import (
	"testing"

	"mvdan.cc/sh/v3/shell"
)

func TestMismatchGivesACommandThatPrintsTheReferencesLine(t *testing.T) {
	const lists = `@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @f, ptr null }]
declare void @f()
; CHECK: attributes #0 = { "target-cpu"="gfx700" }
`
	for name, c := range map[string]struct{ path, text string }{
		"a path that needs quotes": {
			"it's a $test.ll",
			"; RUN: opt -S -mtriple=amdgcn-- -mcpu=gfx900 -amdgpu-lower-ctor-dtor %s | FileCheck %s\n" + lists,
		},
		"a part of a split file": {
			"split.ll",
			"; RUN: split-file %s %t\n; RUN: opt -S -mtriple=amdgcn-- -mcpu=gfx900 -amdgpu-lower-ctor-dtor %t/a.ll | FileCheck %t/a.ll\n" +
				";--- a.ll\n" + lists + ";--- b.txt\nnot IR\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			checkout := run{dir: t.TempDir()}
			writeFiles(t, checkout.dir, map[string]string{c.path: c.text})
			findings := checkout.report(t, "check", c.path, "--rule", "check-mismatch").Findings
			if len(findings) != 1 {
				t.Fatalf("got %v, want one finding", findings)
			}
			printed, command := findings[0].Evidence[0].Content, findings[0].Evidence[1].Content
			words, err := shell.Fields(command, func(string) string { return "" })
			if err != nil {
				t.Fatal(err)
			}
			wantContains(t, printed, "gfx900")
			wantContains(t, checkout.reviewbot(t, words[1:]...).stdout, printed)
		})
	}
}

func TestTransformReadsStdinAndListsWhatIsValid(t *testing.T) {
	module := run{stdin: "define ptr @f(ptr %p) {\r\n  %q = getelementptr nusw i8, ptr %p, i64 4\r\n  ret ptr %q\r\n}\r\n" +
		"define float @g(float %x) {\r\n  ret float %x\r\n}\r\n"}
	got := module.reviewbot(t, "ir", "transform", "irtranslator", "-")
	wantContains(t, got.stdout, "%2:_(p0) = nuw nusw G_PTR_ADD %0, %1(i64)")
	wantContains(t, got.stderr, "@g is not modelled")
	module.reviewbot(t, "ir", "transform", "licm", "-").wantFailure(t, "dxil-data-scalarization", "llvm18")
	module.reviewbot(t, "ir", "transform", "irtranslator", "-", "--profile", "llvm3").wantFailure(t, "llvm19, llvm22, main")
}
