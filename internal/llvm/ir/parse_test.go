package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/llvm/ir"
)

func TestFaultsNameTheirPlaceAndCause(t *testing.T) {
	t.Parallel()
	inBody := func(line string) string { return "define void @f(i32 %x) {\n" + line + "\nret void\n}" }
	for _, test := range []struct{ text, want string }{
		{"hello", "1:1: expected a top-level definition, found 'hello'"},
		{"\n@g = global i32", "2:16: expected a value of type i32, but the definition ends here"},
		{"@g = global i8 0\n@g = global i8 0", "2:1: @g is defined twice"},
		{"@g = global ptr @h", "1:17: use of undefined value '@h'"},
		{"@g = global [2 x i8] c\"ab", "1:23: the string is never closed"},
		{"@g = global [2 x i8] [i8 1]", "1:22: the constant has 1 elements, but [2 x i8] has 2"},
		{"@g = global half 1.0e10", "1:18: '1.0e10' is not a value of type half"},
		{"@g = global i8 \xff", `1:16: unexpected character "\xff"`},
		{"%t = type { i8, [1 x %t] }", "1:1: type '%t' contains itself"},
		{"!0 = !{!1}", "1:8: use of undefined metadata '!1'"},
		{"!0 = !DIArgList(a: !0)", "1:6: expected a metadata node"},
		{`target datalayout = "p:x"`, `1:21: malformed specification "p:x"`},
		{inBody("%y = add i64 %x, 1"), "2:14: %x has type i32, but i64 is expected"},
		{inBody("%y = add i32 %z, 1"), "2:14: use of undefined value %z"},
		{inBody("%x = add i32 1, 1"), "2:1: %x is defined twice"},
		{inBody("%0 = add i32 1, 1"), "2:1: the value must be numbered %1 or higher"},
		{inBody("br label %gone"), "2:10: use of undefined block %gone"},
		{inBody("%y = zext i32 %x to i8"), "2:1: zext cannot turn i32 into i8"},
		{inBody("%y = fadd i32 %x, %x"), "2:1: fadd needs floating-point operands"},
		{inBody("%y = getelementptr {i8}, ptr null, i32 0, i32 1"), "2:1: the indices do not fit { i8 }"},
		{inBody("%y = load i8, ptr null, align 3"), "2:31: alignment must be a power of two"},
		{inBody("fence acquire\nnext:"), "3:1: the block before 'next:' has no terminator"},
		{inBody("call void @gone()"), "2:11: use of undefined value '@gone'"},

		{"@g = external global i8388609", "1 to 8388608 bits"},
		{"@g = external global <131073 x i1>", "1 to 131072 elements"},
		{"@g = global i8 " + strings.Repeat("9", 20_001), "at most 20000 digits"},
		{"@g = external global " + strings.Repeat("[1 x ", 100_000), "nested more than 256 levels"},
		{"@g = external global i8" + strings.Repeat("*", 100_000), "nested more than 256 levels"},
		{"@g = global i8 " + strings.Repeat("add (i8 ", 100_000), "nested more than 256 levels"},
		{"!0 = " + strings.Repeat("!{", 100_000), "nested more than 256 levels"},
		{"%t0 = type i8\n" + repeat(30, "%%t%[2]d = type [1 x {%%t%[1]d, %%t%[1]d}]\n"), "stands for more than 1024 characters"},
		{"declare void @f() " + repeat(600, `"a%d.%d" `), "at most 512 attributes"},
	} {
		if _, err := read(test.text, ir.Options{}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.80s\ngot %v, want %q", test.text, err, test.want)
		}
	}
}

// repeat fills in a format with i and i+1, for each i below n.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestAnUnreadableFunctionCostsOnlyItself(t *testing.T) {
	t.Parallel()
	for name, broken := range map[string]string{
		"instruction": "define void @new() {\n  call void @new()\n  teleport i32 1\n  ret void\n}",
		"type":        "define q8 @new(q8 %x) {\n  ret q8 %x\n}",
		"operand":     "define void @new() {\n  %x = add b8 0, 0\n  ret void\n}",
		"declaration": "declare void @new(q8)",
		"unclosed":    "define void @new() {\n  ret void",
	} {
		t.Run(name, func(t *testing.T) {
			m, err := ir.Parse(broken+"\ndefine ptr @good() {\n  ret ptr @new\n}\n", ir.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if f := m.Function("new"); f.Err == nil || f.IsDeclaration() || ir.VerifyFunction(f) == nil || f.String() != broken+"\n" {
				t.Errorf("the unreadable function has error %v and prints as\n%s", f.Err, f)
			}
			if err := ir.VerifyFunction(m.Function("good")); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestNewerSyntaxIsCarriedAlong(t *testing.T) {
	t.Parallel()
	const text = `
; Function Attrs: memory(read, newmem: none) denormal_fpenv(float: ieee|dynamic)
define future_cc shiny float @f(i32 noundef tidy(3) %x) #0 {
  %a = add nsw wrapless i32 %x, 1
  %b = sitofp lossless i32 %a to float
  %c = call float @f(i32 tidy(3) %a) #1, !novel !0
  %d = fadd <4 x float> <float f0x3FC00000, float -inf, float +snan(0x1), float 1.000000e-01>, splat (float +qnan)
  ret float %c
}

attributes #0 = { memory(read, newmem: none) denormal_fpenv(float: ieee|dynamic) }
attributes #1 = { cold quick }

!0 = !DINovel(size: 0, kind: DW_NEW)
`
	m := mustRead(t, text)
	if diff := cmp.Diff(text, m.String()); diff != "" {
		t.Error(diff)
	}
	f := m.Function("f")
	body := f.Blocks[0].Instrs
	if body[0].Flags != ir.NSW || !cmp.Equal(body[0].UnknownFlags, []string{"wrapless"}) || body[1].Flags != 0 {
		t.Errorf("unknown flags are taken for known ones: %v, %v", body[0], body[1])
	}
	if f.Attrs[0].Known() || f.Attrs.Memory().Any() != ir.ReadWrite {
		t.Errorf("%v is taken as understood", f.Attrs[0])
	}
	for i, want := range []uint64{0x3FC00000, 0xFF800000, 0x7F800001, 0x3DCCCCCD} {
		if got := ir.Element(body[3].Operands[0].(ir.Constant), i).(*ir.ConstFloat).Bits; got != want {
			t.Errorf("lane %d has bits %#x, want %#x", i, got, want)
		}
	}
}

func TestParseInBorrowsGlobalsAndTypesOnly(t *testing.T) {
	t.Parallel()
	base := mustRead(t, `target datalayout = "i64:64"
%pair = type { i64, i64 }
@g = global %pair zeroinitializer
declare void @f() #0
attributes #0 = { cold }
!0 = !{}`)
	before := base.String()
	m, err := ir.ParseIn(base, `define void @f() {
  %v = load %pair, ptr @g
  call void @added(i8 1) #0
  %n = call i8 @llvm.ctpop(i8 1)
  ret void
}
define void @tagged() {
  ret void, !tag !0
}`)
	if err != nil {
		t.Fatal(err)
	}
	body := m.Function("f").Blocks[0].Instrs
	if load := body[0]; load.Operands[0] != base.Global("g") || load.Align != 8 || !load.AlignDefaulted || load.Pos.Line != 2 {
		t.Errorf("the load is %+v", *load)
	}
	if call := body[1]; !call.Callee().Implied || !call.Call.UndefinedGroup || len(call.Call.Attrs) > 0 {
		t.Errorf("the call is %+v", *call.Call)
	}
	if callee := body[2].Callee(); callee.Name != "llvm.ctpop.i8" || callee.Intrinsic() != "llvm.ctpop" || !callee.Attrs.Has("speculatable") {
		t.Errorf("the intrinsic is %v", callee)
	}
	if m.Function("tagged").Err == nil {
		t.Error("!0 was found in the base")
	}
	if base.String() != before {
		t.Error("the base changed")
	}
}

func TestOnlyLikeOptDropsLifetimeMarkers(t *testing.T) {
	t.Parallel()
	const text = "define void @f(ptr %p) {\n call void @llvm.lifetime.end.p0(i64 4, ptr %p)\n ret void\n}"
	for likeOpt, want := range map[bool]int{false: 2, true: 1} {
		m, err := read(text, ir.Options{LikeOpt: likeOpt})
		if err != nil || len(m.Function("f").Blocks[0].Instrs) != want {
			t.Errorf("LikeOpt %v gives %v, %v", likeOpt, m, err)
		}
	}
}
