package libc

import (
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
)

func heapLibrary() map[string]function {
	allocator := func(types string, zeroed, mayFail bool) function {
		return function{types: types, compile: func(m *memory.Frame, s ops.Instr) func() {
			return func() { m.Allocate(s, zeroed, mayFail) }
		}}
	}
	deallocator := func(types string) function {
		return function{types: types, compile: func(m *memory.Frame, s ops.Instr) func() {
			return func() { m.Free(s.Args[0][0]) }
		}}
	}
	return map[string]function{
		"malloc": allocator("pn", false, true), "calloc": allocator("pnn", true, true), "free": deallocator("vp"),
		// C++'s new and delete.
		"_Znwm": allocator("pn", false, false), "_Znam": allocator("pn", false, false),
		"_ZdlPv": deallocator("vp"), "_ZdaPv": deallocator("vp"), "_ZdlPvm": deallocator("vpn"), "_ZdaPvm": deallocator("vpn"),
	}
}
