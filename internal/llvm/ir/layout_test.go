package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
)

// For each target, opt supplies the layout and the alignments, and folds the size of each type.
func TestTargetsAgreeWithOpt(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	types := []string{
		"i1", "i24", "i64", "i65", "i256", "half", "double", "x86_fp80", "ptr", "ptr addrspace(3)", "<3 x i8>", "<3 x float>",
		"<9 x i1>", "[3 x i17]", "{}", "{ i8, double, i16 }", "<{ i8, i64 }>", "{ i8, [2 x { i64, i8 }] }",
	}
	for i, typ := range types {
		fmt.Fprintf(&text, `define i32 @f%d(ptr %%p) {
  %%slot = alloca %[2]s, addrspace("A")
  %%v = load volatile %[2]s, ptr %%p
  call void asm sideeffect "", "r"(ptr addrspace("A") %%slot)
  %%end = getelementptr %[2]s, ptr null, i32 1
  %%size = ptrtoint ptr %%end to i32
  ret i32 %%size
}
`, i, typ)
	}
	for triple := range strings.FieldsSeq(`x86_64-linux-gnu i686-- i686-pc-windows-msvc arm64-apple-ios aarch64_be-linux
		thumbv7-apple-ios armv7-none-eabi amdgcn-amd-amdhsa nvptx64-- riscv32 powerpc64le-linux s390x-- spirv64-- wasm32-wasi`) {
		folded, err := opt(t, text.String(), "-mtriple="+triple, "-passes=instsimplify")
		if err != nil {
			t.Fatal(err)
		}
		theirs := mustRead(t, folded)
		ours, err := ir.Parse(text.String(), ir.Options{Triple: triple})
		if err != nil || ours.Triple != theirs.Triple || ours.Layout.String() != theirs.Layout.String() {
			t.Fatalf("%s gives %v, %v", triple, ours, err)
		}
		for i, f := range ours.Functions {
			got, want := f.Blocks[0].Instrs, theirs.Functions[i].Blocks[0].Instrs
			if got[0].Align != want[0].Align || got[1].Align != want[1].Align {
				t.Errorf("%s: got %v and %v, want %v and %v", triple, got[0], got[1], want[0], want[1])
			}
			size := foldedSize(t, triple, want[3])
			if got := ours.Layout.AllocSize(got[1].Typ); got != size {
				t.Errorf("%s: %s has size %d, want %d", triple, types[i], got, size)
			}
		}
	}
}

func foldedSize(t *testing.T, triple string, ret *ir.Instruction) uint64 {
	t.Helper()
	size, ok := ret.Operands[0].(*ir.ConstInt)
	if !ok {
		t.Fatalf("%s: opt did not fold %v", triple, ret)
	}
	return size.Uint64()
}
