package ir_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/llvm/ir"
)

func TestSyntaxOfMainPrintsBack(t *testing.T) {
	t.Parallel()
	const text = `
@bytes = constant [2 x b8] c"ab"
@wide = constant fp128 1.000000e-01

define <2 x b32> @f(ptr %p, i32 %x, <2 x i32> %v) align 4 prefalign(16) {
  %a = sitofp nnan ninf i32 %x to half
  %b = uitofp nsz nneg i32 %x to float
  %c = atomicrmw volatile elementwise add ptr %p, <2 x i32> %v monotonic, align 8
  %d = load atomic elementwise <2 x i32>, ptr %p unordered, align 8
  store b8 42, ptr %p, align 1
  %e = bitcast ptr %p to b64
  %f = bitcast b64 %e to <2 x b32>
  ret <2 x b32> %f
}
`
	m := mustRead(t, text)
	if diff := cmp.Diff(text, m.String()); diff != "" {
		t.Error(diff)
	}
	for inst := range m.Function("f").Instructions {
		if len(inst.UnknownFlags) > 0 {
			t.Errorf("%v has a flag that is not understood", inst)
		}
	}
}

func TestModuleAssemblyOfMain(t *testing.T) {
	t.Parallel()
	m := mustRead(t, "module asm(target_features: \"+a\", target_cpu: \"b\")\n  \"x\"\n  \"y\"\nmodule asm \"z\"")
	if !slices.Equal(m.Asm, []string{"x", "y", "z"}) {
		t.Errorf("got %q", m.Asm)
	}
}

func floatBits(t *testing.T, literal string) string {
	t.Helper()
	c := mustRead(t, "@g = constant "+literal).Global("g").Init.(*ir.ConstFloat)
	return fmt.Sprintf("%X:%X", c.High, c.Bits)
}

// The wide types' bits are those that C compilers give the same literals.
func TestFloatLiteralsOfEveryType(t *testing.T) {
	t.Parallel()
	for literal, want := range map[string]string{
		"half 0.1": "0:2E66", "half 65519.0": "0:7BFF", "half 6.0e-8": "0:1", "half -0x1.8p1": "0:C200",
		"bfloat 3.14": "0:4049", "float 3.14": "0:4048F5C3", "float +0x1.p-149": "0:1", "double 0x1.fp13": "0:40CF000000000000",
		"fp128 0.1": "3FFB999999999999:999999999999999A", "fp128 -0.0": "8000000000000000:0", "fp128 +inf": "7FFF000000000000:0",
		"fp128 -nan(0x1)": "FFFF800000000000:1", "x86_fp80 0.1": "3FFB:CCCCCCCCCCCCCCCD", "x86_fp80 +qnan": "7FFF:C000000000000000",
		"x86_fp80 f0x3FFF8000000000000000": "3FFF:8000000000000000",
		"ppc_fp128 0.1":                    "BC5999999999999A:3FB999999999999A", "ppc_fp128 -2.0": "0:C000000000000000",
	} {
		if got := floatBits(t, literal); got != want {
			t.Errorf("%s has bits %s, want %s", literal, got, want)
		}
	}
}

func TestDecimalsRoundAsInGo(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		literal := fmt.Sprintf("%d.%de%d", 1+random.IntN(9), random.Int64(), random.IntN(82)-44)
		want, _ := strconv.ParseFloat(literal, 32)
		if got := floatBits(t, "float "+literal); got != fmt.Sprintf("0:%X", math.Float32bits(float32(want))) {
			t.Errorf("%s has bits %s", literal, got)
		}
	}
}

func TestDataLayoutOfMain(t *testing.T) {
	t.Parallel()
	m := mustRead(t, `target datalayout = "e-ve-v64:64-po3(local):32:32-pz4:16:16-pe5:128:128:128:64-Q7"
@g = addrspace("local") global i8 0`)
	layout := m.Layout
	got := []any{
		layout.AllocSize(ir.VectorType(3, ir.I32)), layout.ABIAlign(ir.VectorType(2, ir.I32)), m.Global("g").AddrSpace,
		layout.PointerBits(3), layout.NullIsAllOnes(3), layout.NullIsAllOnes(4), layout.IsNonIntegral(3), layout.IsNonIntegral(5), layout.Unknown(),
	}
	if diff := cmp.Diff([]any{uint64(12), uint64(8), 3, 32, true, false, false, true, []string{"Q7"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnUnreadableDefinitionCostsOnlyItsUsers(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ definitions, use string }{
		"global's type":  {"@g = global q8 0", "load i8, ptr @g"},
		"initializer":    {"@g = global ptr @h\n@h = global i8 novel", "load i8, ptr @g"},
		"type":           {"%a = type { %b }\n%b = type { q8 }", "alloca %a"},
		"recursive type": {"%a = type { %a }\n@g = global %a zeroinitializer", "load i8, ptr @g"},
		"group":          {"attributes #0 = { nofpclass(odd) }", "call void @good() #0"},
		"metadata":       {"!0 = !{!1}\n!1 = !{q8 0}\n!named = !{!0}", "load i8, ptr null, !range !0"},
		"comdat":         {"$c = comdat 3\n@g = global i8 0, comdat($c)", "load i8, ptr @g"},
	} {
		t.Run(name, func(t *testing.T) {
			text := test.definitions + "\ndefine void @user() {\n  " + test.use + "\n  ret void\n}\ndefine void @good() {\n  call void @user()\n  ret void\n}\n"
			m, err := ir.Parse(text, ir.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if fault := m.Function("user").Err; fault == nil || !strings.Contains(fault.Msg, "could not be read") {
				t.Errorf("its user has the fault %v", fault)
			}
			if err := ir.VerifyFunction(m.Function("good")); err != nil {
				t.Error(err)
			}
			if len(m.Faults) != 1 || ir.Verify(m) == nil {
				t.Errorf("the module has the faults %v", m.Faults)
			}
		})
	}
}

func TestANewKindOfDefinitionCostsNoFunction(t *testing.T) {
	t.Parallel()
	m, err := ir.Parse("novel 1\ndefine void @f() {\n  ret void\n}\nnovel 2\n", ir.Options{})
	if err != nil || m.Function("f").Err != nil || len(m.Faults) != 2 {
		t.Errorf("got %v, %v", m, err)
	}
}
