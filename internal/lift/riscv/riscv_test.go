package riscv

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/lift/machine/oracle"
)

// emulated returns a machine with every extension, whose floats are in integer registers if inx is set.
func emulated(xlen int, inx bool) *oracle.Machine {
	a := abi{xlen: xlen}
	m := &oracle.Machine{
		Target: newTarget(a), Triple: fmt.Sprintf("riscv%d-linux", xlen), Adjust: box,
		Registers: []machine.Register{a.x("a0"), a.x("a1"), a.x("a2"), a.x("a3"), a.x("a4"), a.x("a5")},
		Enter:     "mv t1, sp\nmv sp, a0\n",
	}
	floats, cpu := "fdc_zfh", "Zfh=true"
	if inx {
		floats, cpu = "c_zfinx_zdinx_zhinx", "f=false,d=false,zfinx=true,zdinx=true,zhinx=true"
	} else {
		m.Registers = append(m.Registers, floatRegister("fa0"), floatRegister("fa1"), floatRegister("fa2"), floatRegister("fa3"))
	}
	m.Flags = []string{
		fmt.Sprintf("-march=rv%dima%s_zba_zbb_zbc_zbs_zbkb_zihintntl_zicbop_xventanacondops", xlen, floats),
		"-mabi=" + map[int]string{32: "ilp32", 64: "lp64"}[xlen],
	}
	m.Emulator = []string{fmt.Sprint("qemu-riscv", xlen), "-cpu", fmt.Sprintf("rv%d,zbkb=true,xventanacondops=true,%s", xlen, cpu)}
	for _, r := range m.Registers {
		kind, size := strings.TrimRight(r.Name, "a012345"), map[int]string{32: "w", 64: "d"}[r.Bits]
		m.Enter += fmt.Sprintf("%sl%s %s, %d(sp)\n", kind, size, r.Name, m.Offset(r))
		m.Leave += fmt.Sprintf("%ss%s %s, %d(sp)\n", kind, size, r.Name, m.Offset(r))
	}
	m.Leave += "mv sp, t1\nret"
	return m
}

// box puts ones above most narrow floats.
func box(random *rand.Rand, r machine.Register, laneBits int, value []byte) {
	if r.Name[0] == 'f' && random.IntN(10) > 0 {
		copy(value[laneBits/8:], strings.Repeat("\xff", 8))
	}
}

// choices lists the examples of the operand at a position.
func choices(kind rune, position, xlen int) []string {
	return map[rune][]string{
		'x': {fmt.Sprint("a", position)}, 'f': {fmt.Sprint("fa", position)},
		'i': {"0", "-1", "2047", "-2048"}, 'u': {"1", "524288", "1048575"}, 'n': {"-5", "305419896"},
		's': {"0", "7", fmt.Sprint(xlen - 1)}, 'w': {"0", "7", "31"},
		'm': {"8(sp)"}, 'a': {"(sp)"}, 'l': {"LABEL\nli a5, 1\nLABEL:"},
		'r': {"", "rtz", "rdn", "rup", "rmm"}, 'e': {""},
	}[kind]
}

// standIns are for qemu 7.2. It lacks Zicond, which is XVentanaCondOps with new encodings, and its ctzw reads the upper half too.
var standIns = strings.NewReplacer("czero.eqz", "vt.maskc", "czero.nez", "vt.maskcn", "ctzw a0, a1", "zext.w a0, a1\nctzw a0, a0")

// unwritten matches the instructions whose result qemu 7.2 loses under Zhinx.
var unwritten = regexp.MustCompile(`^f(abs|neg|sgnj[nx])\.h`)

func examplesOf(name string, r row, xlen int) []oracle.Example {
	uses := []string{name + " "}
	for i, kind := range r.operands {
		var longer []string
		for _, use := range uses {
			for _, operand := range choices(kind, i, xlen) {
				longer = append(longer, use+operand+", ")
			}
		}
		uses = longer
	}
	var examples []oracle.Example
	for _, use := range uses {
		e := oracle.Example{Code: strings.TrimRight(use, ", ")}
		if size, ok := strings.CutPrefix(name, "sc."); ok {
			e.Code = "lr." + size + " a4, (sp)\n" + e.Code
		}
		if t := formats[name[strings.LastIndexByte(name, '.')+1:]]; t != nil && name[0] == 'f' {
			e.LaneBits = t.Bits
		}
		e.StandIn = standIns.Replace(e.Code)
		examples = append(examples, e)
	}
	return examples
}

func examples(xlen int) []oracle.Example {
	all := []oracle.Example{{Code: "fence rw, w"}, {Code: "prefetch.r 0(sp)\nprefetch.w 0(sp)\nprefetch.i 0(sp)"}}
	for _, name := range slices.Sorted(maps.Keys(table())) {
		if r := table()[name]; (xlen == 64 || !r.rv64) && name != "ret" && name != "unimp" {
			all = append(all, examplesOf(name, r, xlen)...)
		}
	}
	return all
}

// inIntegerRegisters rewrites the examples of arithmetic for Zfinx, where a double may take an even register and the next.
func inIntegerRegisters(all []oracle.Example) []oracle.Example {
	rename := strings.NewReplacer("fa0", "a0", "fa1", "a2", "fa2", "a4", "fa3", "a0")
	var examples []oracle.Example
	for _, e := range all {
		if e.LaneBits > 0 && !strings.HasPrefix(e.Code, "fmv.x") && !unwritten.MatchString(e.Code) {
			examples = append(examples, oracle.Example{Code: rename.Replace(e.Code), LaneBits: e.LaneBits})
		}
	}
	return examples
}

func checkInstructions(t *testing.T, states int) {
	for _, xlen := range []int{32, 64} {
		emulated(xlen, false).Check(t, examples(xlen), states)
		emulated(xlen, true).Check(t, inIntegerRegisters(examples(xlen)), states/4)
	}
}

func TestEveryInstructionDoesWhatQemuDoes(t *testing.T) {
	oracle.RequireExamples(t, slices.Collect(maps.Keys(table())), examples(64), "auipc", "call", "tail", "jalr", "jr", "ret", "unimp")
	checkInstructions(t, 24)
}

func checkCompiled(t *testing.T, seed uint64, functions int) {
	scalars := slices.Concat(oracle.Integers, oracle.Floats)
	for _, c := range []oracle.Compiled{
		{Config: machine.Config{Triple: "riscv32"}, Types: slices.Concat(scalars, oracle.Vectors[:8])},
		{Config: machine.Config{Triple: "riscv32", Features: []string{"+m", "+d"}, ABI: "ilp32"}, Types: scalars, Options: []string{"-relocation-model=pic"}},
		{Config: machine.Config{Triple: "riscv64", Features: []string{"+m", "+f"}}, Types: slices.Concat(scalars, oracle.Vectors[8:])},
		{Config: machine.Config{Triple: "riscv64", Features: []string{"+m", "+d", "+zfh", "+b", "+zicond"}, ABI: "lp64d"}, Types: scalars},
	} {
		c.Backend = Targets
		c.Check(t, seed, functions)
	}
}

func TestWhatLLCMakesOfRandomFunctionsIsNotRefuted(t *testing.T) { checkCompiled(t, 1, 20) }
