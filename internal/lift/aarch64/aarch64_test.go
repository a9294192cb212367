package aarch64

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/lift/machine/oracle"
)

func emulated() *oracle.Machine {
	targets, _ := Targets(machine.Config{Triple: "aarch64"})
	m := &oracle.Machine{
		Target: targets[0], Triple: "aarch64-linux", Flags: []string{"-march=armv8.6-a+fp16+sha3"}, Emulator: []string{"qemu-aarch64", "-cpu", "max,sve=off,pauth=off"},
		Registers: append([]machine.Register{general(0), general(1), general(2), general(3), general(4), simd(0), simd(1), simd(2), simd(3)}, flagRegisters[:]...),
		Enter:     "mov x9, sp\nmov sp, x0\nmov x10, #0\n", Leave: "mrs x10, nzcv\n",
	}
	for _, r := range m.Registers {
		name := map[int]string{1: "x11", 64: r.Name, 128: "q" + r.Name[1:]}[r.Bits]
		m.Enter += fmt.Sprintf("ldr %s, [sp, #%d]\n", name, m.Offset(r))
		if i := slices.Index(flagRegisters[:], r); i >= 0 {
			m.Enter += fmt.Sprintf("bfi x10, x11, #%d, #1\n", 31-i)
			m.Leave += fmt.Sprintf("ubfx x11, x10, #%d, #1\n", 31-i)
		}
		m.Leave += fmt.Sprintf("str %s, [sp, #%d]\n", name, m.Offset(r))
	}
	m.Enter, m.Leave = m.Enter+"msr nzcv, x10", m.Leave+"mov sp, x9\nret"
	return m
}

func TestEveryInstructionDoesWhatQemuDoes(t *testing.T) {
	all := examples(t, 12)
	for _, r := range []rows{table().general, table().simd, table().either} {
		oracle.RequireExamples(t, slices.Collect(maps.Keys(r)), all, "adr", "adrp", "bl", "blr", "br", "ret", "brk")
	}
	emulated().Check(t, all, 12)
}

func checkCompiled(t *testing.T, seed uint64, functions int, wrong ...string) {
	for _, c := range []oracle.Compiled{
		{Config: machine.Config{Triple: "aarch64"}},
		{Config: machine.Config{Triple: "arm64-apple-macosx", Features: []string{"+fullfp16"}}},
		{Config: machine.Config{Triple: "aarch64-linux-gnu"}, Options: []string{"-O0", "-global-isel=0", "-relocation-model=pic"}},
	} {
		c.Backend, c.Wrong, c.Types = Targets, wrong, slices.Concat(oracle.Integers, oracle.Floats, oracle.Vectors)
		c.Check(t, seed, functions)
	}
}

func TestWhatLLCMakesOfRandomFunctionsIsNotRefuted(t *testing.T) { checkCompiled(t, 1, 25) }
