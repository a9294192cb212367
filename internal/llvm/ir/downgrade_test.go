package ir_test

import (
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
)

func TestDowngradeRestoresOldSpellings(t *testing.T) {
	t.Parallel()
	const text = `declare void @f(ptr nocapture) argmemonly readonly
declare <2 x i8> @llvm.experimental.vector.reverse.v2i8(<2 x i8>)`
	for version, parts := range map[int][]string{
		15: {"ptr nocapture", "{ readonly argmemonly }", "@llvm.experimental.vector.reverse.v2i8(<2 x i8>)\n"},
		19: {"ptr nocapture", "{ memory(argmem: read) }", "@llvm.vector.reverse.v2i8(<2 x i8>)\n"},
		0:  {"ptr captures(none)"},
	} {
		m := mustRead(t, text)
		m.Downgrade(version)
		for _, part := range parts {
			if got := ir.NewPrinter(m, version).Module(); !strings.Contains(got, part) {
				t.Errorf("LLVM %d lacks %q in:\n%s", version, part, got)
			}
		}
	}
}
