package ir_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/llvm/ir"
)

const tangled = `target triple = "x86_64-unknown-linux-gnu"
$group = comdat any
@g = global i32 1, comdat($group)
@table = constant [2 x ptr] [ptr @g, ptr blockaddress(@f, %loop)]
@unused = global i8 0
declare void @use(i32)
define i32 @helper(i32 %x) comdat($group) {
  call void @use(i32 noundef %x) [ "deopt"(i32 %x) ]
  ret i32 %x
}
define i32 @f(i32 noundef %n) {
entry:
  %0 = load atomic i32, ptr getelementptr (i8, ptr @table, i64 8) acquire, align 4, !range !0
  br label %loop
loop:
  %i = phi i32 [ %0, %entry ], [ %next, %loop ]
  %next = call i32 @helper(i32 %i)
  %again = call i32 @f(i32 %next)
  %done = icmp eq i32 %again, %n
  br i1 %done, label %exit, label %loop, !llvm.loop !1
exit:
  ret i32 %i
}
!llvm.module.flags = !{!2}
!0 = !{i32 0, i32 9}
!1 = distinct !{!1, ptr @g}
!2 = !{i32 1, !"wchar_size", i32 4}
`

// scribble changes, in place, everything in f that an editor could.
func scribble(f *ir.Function) {
	for _, p := range f.Params {
		f.Rename(p, "scribbled")
		clear(p.Attrs)
	}
	for inst := range f.Instructions {
		for use := range inst.Uses {
			*use = &ir.Poison{Typ: (*use).Type()}
		}
		for _, a := range inst.Metadata {
			clear(a.Node.Operands)
		}
		clear(inst.Incoming)
		if inst.Atomic != nil {
			inst.Atomic.Ordering = "seq_cst"
		}
		if inst.Call != nil {
			clear(inst.Call.ArgAttr(0))
		}
	}
}

func TestACloneIsAlikeAndApart(t *testing.T) {
	t.Parallel()
	m := mustRead(t, tangled)
	want, clone := m.String(), m.Clone()
	if diff := cmp.Diff(want, clone.String()); diff != "" {
		t.Error(diff)
	}
	if err := ir.Verify(clone); err != nil {
		t.Error(err)
	}
	clone.Rename(clone.Global("g"), "renamed")
	if text := clone.String(); strings.Contains(text, "@g") {
		t.Errorf("the clone still refers to the original's global:\n%s", text)
	}
	for _, f := range m.Functions {
		scribble(clone.Function(f.Name))
		scribble(f.Clone())
		scribble(f.Extract())
	}
	if diff := cmp.Diff(want, m.String()); diff != "" {
		t.Errorf("editing the copies changed the original:\n%s", diff)
	}
}

func TestAClonedFunctionKeepsItsSymbols(t *testing.T) {
	t.Parallel()
	f := mustRead(t, tangled).Function("helper")
	clone := f.Clone()
	if diff := cmp.Diff(f.String(), clone.String()); diff != "" {
		t.Error(diff)
	}
	if call := clone.Blocks[0].Instrs[0]; call.Callee() != f.Module.Function("use") || call.Operands[0] != clone.Params[0] {
		t.Errorf("%s does not pass its own parameter to the module's @use", call)
	}
}

func TestImportBringsWhatAFunctionRefersToOnce(t *testing.T) {
	t.Parallel()
	m := mustRead(t, tangled)
	batch := m.CloneEmpty()
	batch.Import(m.Function("f"), "first")
	batch.Import(m.Function("helper").Extract(), "second")
	if err := ir.Verify(batch); err != nil {
		t.Fatal(err)
	}
	text := mustRead(t, batch.String()).String()
	for part, want := range map[string]int{
		"define ": 3, "declare void @use": 1, "@g =": 1, "= comdat": 1, "@unused": 0, "wchar_size": 1, "x86_64": 1,
		"call i32 @first(": 1, "blockaddress(@first, %loop)": 1,
	} {
		if got := strings.Count(text, part); got != want {
			t.Errorf("%q stands %d times, not %d, in:\n%s", part, got, want, text)
		}
	}
}

func TestImportRenamesASymbolOfAnotherType(t *testing.T) {
	t.Parallel()
	into := mustRead(t, "declare void @use(i8)")
	into.Import(mustRead(t, tangled).Function("helper"), "helper")
	if text := into.String(); !strings.Contains(text, "call void @use.1(i32") {
		t.Error(text)
	}
}
