package assembly_test

import (
	"strings"
	"testing"
)

func FuzzAnyLinesGetAVerdict(f *testing.F) {
	f.Add(false, "lui a1, %hi(g)|lw a0, %lo(g)(a1)|beqz a0, .L1|fcvt.w.s a0, fa0, rtz|.L1:|tail __muldi3")
	f.Add(true, "ld2 { v0.4s, v1.4s }, [x0], #32|saddl2.2d v0, v0, v1|mov x0, v0.d[1]|ubfx x0, x0, #3, #5|b.ne .L1|.L1:|ret")
	f.Add(true, "adrp x8, :got:g|ldr x8, [x8, :got_lo12:g]|ldp q0, q1, [x8]|tbl v0.8b, { v0.16b }, v1.8b|fcvtzs x0, d0, #3|ret")
	f.Fuzz(func(t *testing.T, isAArch64 bool, code string) {
		options := map[bool]string{false: rv64, true: aarch64}[isAArch64]
		r := judgeNew(t, path, generated(options, "@g = global i64 0\ndefine i64 @f(ptr %p) {\nret i64 0\n}", strings.ReplaceAll(code, "\n", "|")))
		for _, check := range r.Checks {
			if strings.Contains(string(check.Detail), "reviewbot failed") {
				t.Error(check.Detail)
			}
		}
	})
}
