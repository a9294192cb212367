// Package oracle tests a target's meanings against the machine, under qemu or natively, and against llc. Only tests use it.
package oracle

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/testenv"
)

// MemoryBytes is how much memory examples may use. It lies where arguments on the stack do.
const MemoryBytes = 128

// Machine says how to run a target's instructions.
//
// A state is the memory, and after it each register at [Machine.Offset]. An example runs with the
// state as its stack, so it reaches memory through the stack pointer. It must leave no address in a register.
type Machine struct {
	Target *machine.Target
	Triple string
	// Flags are for clang.
	Flags []string
	// Emulator is a command and its options, or nothing to run natively.
	Emulator []string
	// Registers are all that the examples use.
	Registers []machine.Register
	// Enter is assembly that starts a C function of a pointer to a state. It makes that
	// the stack, and loads the registers. Leave stores them, restores the stack and returns.
	Enter, Leave string
	// Adjust, if set, changes a register's random value, which is made of lanes of this width.
	Adjust func(random *rand.Rand, r machine.Register, laneBits int, value []byte)
}

// Example is a use of an instruction.
type Example struct {
	// Code has one instruction or label on each line. LABEL stands for a label of its own.
	Code string
	// StandIn, if set, is run in its place: an instruction that is defined alike, for one that the emulator lacks.
	StandIn string
	// LaneBits is the width of the numbers that it reads, or 0 for all widths.
	LaneBits int
}

// Offset returns where a register lies in a state.
func (m *Machine) Offset(r machine.Register) int { return m.offset(slices.Index(m.Registers, r)) }

func (m *Machine) offset(i int) int {
	offset := MemoryBytes
	for _, r := range m.Registers[:i] {
		offset += (r.Bits + 127) / 128 * 16
	}
	return offset
}

// RequireExamples fails the test for each row of a table that is neither among the
// examples' mnemonics nor among those that only whole functions can show.
func RequireExamples(t *testing.T, rows []string, examples []Example, inFunctions ...string) {
	t.Helper()
	used := map[string]bool{}
	for _, e := range examples {
		for line := range strings.Lines(e.Code) {
			used[strings.Fields(line)[0]] = true
		}
	}
	for _, row := range rows {
		if !used[row] && !slices.Contains(inFunctions, row) {
			t.Errorf("no example runs %s", row)
		}
	}
}

// Check runs each example on this many states, all in one process, and compares the machine with the lifted IR.
// Bits that depend on garbage, such as undefined flags, are not compared.
func (m *Machine) Check(t *testing.T, examples []Example, states int) {
	t.Helper()
	size := m.offset(len(m.Registers))
	sets := map[int][]byte{}
	var before []byte
	for _, e := range examples {
		if sets[e.LaneBits] == nil {
			sets[e.LaneBits] = m.states(e.LaneBits, states)
		}
		before = append(before, sets[e.LaneBits]...)
	}
	after := m.run(t, examples, size, states, before)
	source, target := m.identity(t)
	for i, e := range examples {
		var lines []machine.Line
		for line := range strings.Lines(strings.ReplaceAll(e.Code, "LABEL", ".L0") + "\nret") {
			lines = append(lines, machine.Line{Number: len(lines) + 1, Text: line})
		}
		lifted, why := machine.Lift(target, source, machine.Listing{Lines: lines})
		if why != "" {
			t.Errorf("%q: %s", e.Code, why)
		} else if err := m.compare(lifted, before[i*states*size:][:states*size], after[i*states*size:]); err != nil {
			t.Errorf("%q: %v", e.Code, err)
		}
	}
}

//go:embed testdata/driver.c
var driver string

func (m *Machine) run(t *testing.T, examples []Example, size, states int, input []byte) []byte {
	t.Helper()
	var code, table strings.Builder
	for i, e := range examples {
		text := e.Code
		if e.StandIn != "" {
			text = e.StandIn
		}
		fmt.Fprintf(&code, "example%d:\n%s\n%s\n%s\n", i, m.Enter, strings.ReplaceAll(text, "LABEL", fmt.Sprint(".L", i)), m.Leave)
		fmt.Fprintf(&table, ".dc.a example%d\n", i)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"driver.c":   driver,
		"examples.s": ".text\n" + code.String() + ".data\n.balign 8\n.globl examples\nexamples:\n" + table.String() + ".dc.a 0\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	program := filepath.Join(dir, "examples")
	output(t, nil, slices.Concat([]string{
		"clang-22", "--target=" + m.Triple, "--ld-path=" + testenv.Tool(t, "ld.lld-22"), "-static", "-nostdlib", "-ffreestanding", "-Wl,--no-relax",
		fmt.Sprint("-DSIZE=", size), fmt.Sprint("-DSTATES=", states), "-o", program, filepath.Join(dir, "driver.c"), filepath.Join(dir, "examples.s"),
	}, m.Flags)...)
	return output(t, input, append(slices.Clone(m.Emulator), program)...)
}

func output(t *testing.T, input []byte, command ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, command[0]), command[1:]...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v, after %d bytes\n%.4000s", command[0], err, len(stdout), stderr.String())
	}
	return stdout
}

// wholeState is a convention under which a function takes a state, and returns one.
type wholeState []machine.Register

func (s wholeState) Arguments(machine.Call, []machine.Leaf) []machine.Passing {
	passings := []machine.Passing{{Slots: []machine.Slot{{Bits: 8 * MemoryBytes}}}}
	for _, r := range s {
		passings = append(passings, machine.Passing{Slots: []machine.Slot{{Register: r, Bits: r.Bits}}})
	}
	return passings
}

func (s wholeState) Results(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	return s.Arguments(call, leaves)
}

// identity returns a function that has the type of an example, and the target that passes it a state.
func (m *Machine) identity(t *testing.T) (*ir.Function, *machine.Target) {
	t.Helper()
	types := []string{build.Bits(8 * MemoryBytes).String()}
	for _, r := range m.Registers {
		types = append(types, build.Bits(r.Bits).String())
	}
	module, err := ir.Parse(fmt.Sprintf("define { %s } @f(%[1]s) { unreachable }", strings.Join(types, ", ")), ir.Options{Triple: m.Triple})
	if err != nil {
		t.Fatal(err)
	}
	target := *m.Target
	target.Convention, target.Preserved = wholeState(m.Registers), nil
	return module.Functions[0], &target
}

// lane is a part of a state that the interpreter holds as one number.
type lane struct {
	name         string
	offset, bits int
}

func (m *Machine) lanes() []lane {
	var lanes []lane
	add := func(name string, offset, bits int) {
		for done := 0; done < bits; done += 64 {
			lanes = append(lanes, lane{fmt.Sprintf("%s[%d]", name, done/8), offset + done/8, min(bits, 64)})
		}
	}
	add("memory", 0, 8*MemoryBytes)
	for i, r := range m.Registers {
		add(r.Name, m.offset(i), r.Bits)
	}
	return lanes
}

func (l lane) in(state []byte) num.Int {
	return num.New(l.bits, binary.LittleEndian.Uint64(state[l.offset:]))
}

func (m *Machine) compare(lifted *machine.Lifted, before, after []byte) error {
	evaluate, err := evaluator(lifted.Target)
	if err != nil {
		return err
	}
	lanes, size := m.lanes(), m.offset(len(m.Registers))
	for ; len(before) > 0; before, after = before[size:], after[size:] {
		var args []num.Int
		for _, l := range lanes {
			args = append(args, l.in(before))
		}
		got, unsure, err := withGarbage(evaluate, args, lifted.Target.Params[1+len(m.Registers):])
		if err != nil {
			return fmt.Errorf("%w, from%s", err, m.show(before))
		}
		for i, l := range lanes {
			if want := l.in(after); !want.Xor(got[i]).AndNot(unsure[i]).IsZero() {
				return fmt.Errorf("the machine leaves %#x in %s, and its model %#x, from%s", want.Uint64(), l.name, got[i].Uint64(), m.show(before))
			}
		}
	}
	return nil
}

// evaluator returns a function that runs f on the lanes of all its arguments.
func evaluator(f *ir.Function) (func([]num.Int) ([]num.Int, error), error) {
	interpreter, reason := refine.NewInterpreter(f)
	if interpreter == nil {
		return nil, fmt.Errorf("%v", reason)
	}
	return func(lanes []num.Int) ([]num.Int, error) {
		arguments := make([][]witness.Choice, len(f.Params))
		for i, p := range f.Params {
			for range max(p.Typ.Len, 1) {
				arguments[i], lanes = append(arguments[i], witness.Choice{Bits: lanes[0]}), lanes[1:]
			}
		}
		outcome, reason := interpreter.Run(arguments...)
		if outcome.Result == nil {
			return nil, fmt.Errorf("the model ends with %s %v", outcome.Ending, reason)
		}
		var result []num.Int
		for _, l := range outcome.Result.Lanes() {
			if l.State != witness.Defined {
				return nil, errors.New("the model leaves poison or undef")
			}
			result = append(result, l.Bits)
		}
		return result, nil
	}, nil
}

// withGarbage returns a function's result, and the bits of it that change with the garbage.
func withGarbage(evaluate func([]num.Int) ([]num.Int, error), args []num.Int, garbage []*ir.Param) (result, unsure []num.Int, err error) {
	zeros, ones := slices.Clone(args), args
	for _, p := range garbage {
		for range max(p.Typ.Len, 1) {
			zeros, ones = append(zeros, num.Zero(p.Typ.Scalar().Bits)), append(ones, num.Ones(p.Typ.Scalar().Bits))
		}
	}
	if result, err = evaluate(zeros); err != nil {
		return nil, nil, err
	}
	unsure = slices.Clone(result)
	if len(garbage) > 0 {
		if unsure, err = evaluate(ones); err != nil {
			return nil, nil, err
		}
	}
	for i := range unsure {
		unsure[i] = unsure[i].Xor(result[i])
	}
	return result, unsure, nil
}

func (m *Machine) show(state []byte) string {
	var text strings.Builder
	for i, r := range m.Registers {
		digits := slices.Clone(state[m.offset(i):][:(r.Bits+7)/8])
		slices.Reverse(digits)
		fmt.Fprintf(&text, " %s=%x", r.Name, digits)
	}
	return text.String()
}
