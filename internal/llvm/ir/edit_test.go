package ir_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/llvm/ir"
)

func TestReplacementsAreNamedFromOneCounter(t *testing.T) {
	t.Parallel()
	m := mustRead(t, `define i8 @f(i8 %a) {
  %q = add i8 %a, 1
  %x = mul i8 %q, %q
  %1 = xor i8 %x, 1
  %kept = sub i8 %1, 1
  ret i8 %kept
}`)
	f := m.Function("f")
	for _, old := range []*ir.Instruction{f.Blocks[0].Instrs[0], f.Blocks[0].Instrs[1]} {
		f.ReplaceUses(old, ir.NewInstruction(ir.OpOr, ir.I8, old.Operands...).Named(old.Name).InsertBefore(old))
		old.Erase()
	}
	kept := f.Blocks[0].Instrs[3]
	heir := ir.NewInstruction(ir.OpFreeze, ir.I8, kept.Operands[0]).InsertBefore(f.Blocks[0].Terminator())
	heir.TakeName(kept)
	f.ReplaceUses(kept, heir)

	const want = `define i8 @f(i8 %a) {
  %q1 = or i8 %a, 1
  %x2 = or i8 %q1, %q1
  %1 = xor i8 %x2, 1
  %2 = sub i8 %1, 1
  %kept = freeze i8 %1
  ret i8 %kept
}
`
	if diff := cmp.Diff(want, f.String()); diff != "" {
		t.Error(diff)
	}
}

func TestAGlobalIsReplacedInsideConstants(t *testing.T) {
	t.Parallel()
	m := mustRead(t, `@g = global i16 0
@list = global [1 x ptr] [ptr @g]
define ptr @f() {
  ret ptr getelementptr (i8, ptr @g, i64 1)
}`)
	old := m.Global("g")
	replacement := &ir.Global{Symbol: ir.Symbol{Name: "g"}, ValueType: ir.I32}
	m.AddBefore(replacement, old)
	m.Remove(old)
	if err := ir.Verify(m); err == nil || !strings.Contains(err.Error(), "@g, which is not in the module") {
		t.Errorf("the dangling use gives %v", err)
	}
	m.ReplaceUses(old, replacement)

	const want = `
@g.1 = external global i32
@list = global [1 x ptr] [ptr @g.1]

define ptr @f() {
  ret ptr getelementptr (i8, ptr @g.1, i64 1)
}
`
	if diff := cmp.Diff(want, m.String()); diff != "" {
		t.Error(diff)
	}
}

func TestVerifierFindsAnOperandThatChangedTheResultType(t *testing.T) {
	t.Parallel()
	m := mustRead(t, "define ptr @f(ptr %p) {\n %q = getelementptr i8, ptr %p, i64 1\n ret ptr %q\n}")
	m.Function("f").Blocks[0].Instrs[0].Operands[1] = ir.Zero(ir.VectorType(2, ir.I64))
	if err := ir.Verify(m); err == nil || !strings.Contains(err.Error(), "%q has type ptr, but its operands give <2 x ptr>") {
		t.Errorf("got %v", err)
	}
}
