package x86

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/lift/machine/oracle"
	"reviewbot/internal/llvm/ir"
)

// host is what runs the examples.
type host struct{ native, avx512 bool }

func thisHost() host {
	info, _ := os.ReadFile("/proc/cpuinfo")
	has := func(flags ...string) bool {
		return !slices.ContainsFunc(flags, func(flag string) bool { return !slices.Contains(strings.Fields(string(info)), flag) })
	}
	return host{native: has("avx2", "bmi2", "fma", "f16c", "movbe"), avx512: has("avx512_vbmi2", "avx512_bitalg", "gfni")}
}

// wrongInQemu matches where qemu 7.2 is not like a processor: in a carry, in the upper half of a register, and in which NaN wins.
var wrongInQemu = regexp.MustCompile(`^(blsi.|bs[fr]l|v?h?(add|sub|addsub|mul|div)[ps][sd]|vf.*)$`)

func (h host) runs(f form) bool {
	return (h.avx512 || !f.needsAVX512) && (h.native || !wrongInQemu.MatchString(f.mnemonic))
}

// flagBits are the flags' places in RFLAGS, and the instructions that read them.
var flagBits = map[machine.Register]struct {
	bit int
	set string
}{carry: {0, "setb"}, parity: {2, "setp"}, zero: {6, "sete"}, sign: {7, "sets"}, overflow: {11, "seto"}}

func (h host) machine() *oracle.Machine {
	l := level{either(h.avx512, 512, 256)}
	m := &oracle.Machine{
		Target: newTarget(convention{level: l}), Triple: "x86_64-linux", Emulator: either(h.native, nil, []string{"qemu-x86_64", "-cpu", "max"}),
		Registers: []machine.Register{rax, rcx, rdx, rbx, l.vector(0), l.vector(1), l.vector(2), l.vector(3), carry, parity, zero, sign, overflow},
		Enter:     "pushq %rbx\nmovq %rsp, %r8\nleaq -8(%rdi), %rsp\nxorl %r9d, %r9d\n",
	}
	for n := 1; n <= 3 && h.avx512; n++ {
		m.Registers = append(m.Registers, machine.Register{Name: fmt.Sprint("k", n), Bits: 64})
	}
	for _, r := range m.Registers {
		place := fmt.Sprintf("%d(%%rsp)", 8+m.Offset(r))
		if f, isFlag := flagBits[r]; isFlag {
			m.Enter += fmt.Sprintf("movzbl %s, %%r10d\nshll $%d, %%r10d\norl %%r10d, %%r9d\n", place, f.bit)
			m.Leave += fmt.Sprintf("%s %s\n", f.set, place)
			continue
		}
		move := map[byte]string{'r': "movq", 'k': "kmovq", 'y': "vmovups", 'z': "vmovups"}[r.Name[0]]
		m.Enter += fmt.Sprintf("%s %s, %%%s\n", move, place, r.Name)
		m.Leave += fmt.Sprintf("%s %%%s, %s\n", move, r.Name, place)
	}
	m.Enter, m.Leave = m.Enter+"pushq %r9\npopfq", m.Leave+"movq %r8, %rsp\npopq %rbx\nretq"
	return m
}

var (
	emptyModule, _ = ir.Parse("define void @f() { ret void }", ir.Options{Triple: "x86_64"})
	widest         = newTarget(convention{level: level{512}})
)

func isModelled(code string) bool {
	var lines []machine.Line
	for line := range strings.Lines(strings.ReplaceAll(code, "LABEL", ".L0") + "\nretq") {
		lines = append(lines, machine.Line{Number: 1, Text: line})
	}
	_, why := machine.Lift(widest, emptyModule.Functions[0], machine.Listing{Lines: lines})
	return why == ""
}

// without returns the mnemonics that have none of the forms.
func without(names []string, forms []form) []string {
	seen := map[string]bool{}
	for _, f := range forms {
		seen[f.mnemonic] = true
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return seen[name] })
}

// checkInstructions runs every form, or if quick a few of each mnemonic.
// One that has a comment is also run as update_llc_test_checks.py would scrub it.
func checkInstructions(t *testing.T, quick bool, states int) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(mnemonics())), func(name string) bool { return slices.Contains(leaveFunction, name) })
	forms := formsOf(t, names, quick)
	forms = append(forms, formsOf(t, without(names, forms), false)...)
	for _, name := range without(names, forms) {
		t.Errorf("no form of %s exists and is modelled", name)
	}
	h := thisHost()
	var examples []oracle.Example
	for i, f := range forms {
		if quick && i%16 != 0 && forms[i-1].mnemonic == f.mnemonic || !h.runs(f) {
			continue
		}
		examples = append(examples, oracle.Example{Code: f.code})
		if scrubbed := f.mnemonic + " " + scrubbedOperands + " # " + f.comment; f.comment != "" && isModelled(scrubbed) {
			examples = append(examples, oracle.Example{Code: scrubbed, StandIn: f.code})
		}
	}
	t.Logf("%d examples of %d mnemonics, on %+v", len(examples), len(names), h)
	h.machine().Check(t, examples, states)
}

func TestEveryInstructionDoesWhatTheProcessorDoes(t *testing.T) { checkInstructions(t, true, 6) }

func checkCompiled(t *testing.T, seed uint64, functions int) {
	for _, c := range []oracle.Compiled{
		{Config: machine.Config{Triple: "x86_64-linux-gnu"}},
		{Config: machine.Config{Triple: "x86_64-apple-macosx", CPU: "x86-64-v2"}},
		{Config: machine.Config{Triple: "x86_64", CPU: "haswell"}, Options: []string{"-relocation-model=pic"}},
		{Config: machine.Config{Triple: "x86_64", CPU: "icelake-server"}},
		{Config: machine.Config{Triple: "x86_64", Features: []string{"+avx"}}, Options: []string{"-O0"}},
	} {
		c.Backend, c.Types = Targets, slices.Concat(oracle.Integers, oracle.Floats, oracle.Vectors, []string{"<32 x i8>", "<8 x double>", "<16 x i1>"})
		c.Check(t, seed, functions)
	}
}

func TestWhatLLCMakesOfRandomFunctionsIsNotRefuted(t *testing.T) { checkCompiled(t, 1, 12) }
