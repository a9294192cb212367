package machine_test

import (
	"testing"

	"reviewbot/internal/lift/aarch64"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/lift/riscv"
	"reviewbot/internal/llvm/ir"
)

func FuzzAnyAssemblyIsLiftedOrRefused(f *testing.F) {
	f.Add(false, ".LCPI0_0:\n.quad 1\n.zero 4,1\nf:\nlui a1, %hi(.LCPI0_0)\nlw a0, %lo(g)(a1)\nbeqz a0, .L1\nfcvt.w.s a0, fa0, rtz\n.L1:\ntail __muldi3")
	f.Add(true, "f:\nld2 { v0.4s, v1.4s }, [x0], #32\nsaddl2.2d v0, v0, v1\nmov x0, v0.d[1]\nubfx x0, x0, #3, #5\nb.ne .L1\n.L1:\nret")
	f.Add(true, "f:\nadrp x8, :got:g\nldr x8, [x8, :got_lo12:g]\nldp q0, q1, [x8]\ntbl v0.8b, { v0.16b }, v1.8b\nfcvtzs x0, d0, #3\nret")
	module, err := ir.Parse("@g = global i64 0\ndefine ptr @f(ptr %p) {\nret ptr @g\n}", ir.Options{Triple: "aarch64"})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, isAArch64 bool, text string) {
		targets, _ := riscv.Targets(machine.Config{Triple: "riscv64"})
		if isAArch64 {
			targets, _ = aarch64.Targets(machine.Config{Triple: "aarch64"})
		}
		input := module.Function("f")
		if lifted, why := machine.Lift(targets[0], input, targets[0].ReadOutput(text).Listing(input)); (lifted == nil) == (why == "") {
			t.Errorf("the result is %v, and the reason %q", lifted, why)
		}
	})
}
