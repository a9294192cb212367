package aarch64

import (
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/lift/machine/oracle"
	"reviewbot/internal/testenv"
)

// expand returns a line for each form, and for each value of the variable in it.
func expand(forms []string, variable string, values ...string) []string {
	var all []string
	for _, form := range forms {
		if !strings.Contains(form, variable) {
			all = append(all, form)
			continue
		}
		for _, v := range values {
			all = append(all, strings.ReplaceAll(form, variable, v))
		}
	}
	return all
}

func lines(text string) []string { return strings.Split(strings.TrimSpace(text), "\n") }

// generalForms has R for w or x, and F for a size of float.
func generalForms() []string {
	forms := lines(`
R0, R1
R0, R1, R2
R0, R1, R2, R3
R0, R1, Rzr
R0, #5
R0, #-65536
R0, #4660, lsl #16
R0, R1, #7
R0, R1, #0xff0
R0, R1, #3, lsl #12
R0, R1, lsr #3
R0, R1, R2, lsl #3
R0, R1, R2, asr #31
R0, R1, R2, ror #9
R0, w1, sxth #1
R0, R1, w2, uxtb
R0, R1, w2, sxtw #2
R0, #3, #5
R0, R1, #3, #5
R0, R1, #0, #31
R0, R1, R2, #11
x0, w1
x0, w1, w2
x0, w1, w2, x3
R0, F1
R0, F1, #7
R0, v1.b[9]
R0, v1.F[1]`)
	return expand(expand(forms, "R", "w", "x"), "F", "h", "s", "d")
}

// conditionalForms are kept apart, as other instructions would take a condition for a symbol.
func conditionalForms() []string {
	forms := []string{"R0, C", "R0, R1, le", "R0, R1, R2, hi", "R0, R1, #5, ge", "R0, #9, #10, ne"}
	return expand(expand(forms, "R", "w", "x"), "C", conditionNames()...)
}

func conditionNames() []string {
	var names []string
	for _, pair := range conditions {
		names = append(names, pair[:]...)
	}
	return names
}

// simdForms has T for an arrangement and S for its lanes' size. In a narrow one, W and X are those of twice the width.
func simdForms() []string {
	templates := lines(`
v0.T, v1.T
v0.T, v1.T, v2.T
v0.T, v1.T, v2.S[1]
v0.T, v1.T, #0
v0.T, v1.T, #0.0
v0.T, v1.T, #BITS
v0.T, v1.T, #3
v0.T, v1.T, v2.T, #5
v0.T, v1.T, v2.T, v3.T
v0.T, v1.S[1]
v0.T, GENERAL
v0.T, #165
v0.T, #165, lsl #8
v0.T, #165, msl #16
v0.T, #-1.25
v0.T, { v1.16b }, v2.T
v0.T, { v1.16b, v2.16b, v3.16b }, v2.T
v0.W, v1.T
v0.W, v1.T, v2.T
v0.W, v1.T, v2.S[1]
v0.W, v1.T, #BITS
v0.W, v1.T, #3
v0.W, v1.W, v2.T
v0.T, v1.W
v0.T, v1.W, v2.W
v0.T, v1.W, #3
S0, v1.T
X0, v1.T
S0, S1
S0, S1, S2
S0, S1, S2, S3
S0, S1, v2.S[1]
S0, S1, #3
S0, S1, #0
S0, S1, #0.0
S0, #0.0
S0, #-1.25
S0, S1, S2, mi
S0, S1, #6, gt
S0, v1.S[1]
S0, w1
S0, x1
S0, w1, #3
S0, x1, #60
S0, X1
S0, X1, #3
X0, S1
X0, S1, S2
X0, S1, v2.S[1]
v0.S[1], GENERAL
v0.S[0], v1.S[1]`)
	forms := lines(`
h0, d1
d0, h1
d0, #0xff00ff0000ffff00
v0.2d, #0xff00ff0000ffff00
v0.4h, v1.8b
v0.2s, v1.4h
v0.1d, v1.2s
v0.2s, v1.8b, v2.8b
v0.4s, v1.16b, v2.16b
v0.4s, v1.16b, v2.4b[3]`)
	for arrangement := range strings.FieldsSeq("8b 16b 4h 8h 2s 4s 2d") {
		bits, _, _ := parseArrangement(arrangement)
		replacer := strings.NewReplacer(
			"BITS", fmt.Sprint(bits), "GENERAL", partName(general(1), bits), "T", arrangement, "S", sizeLetter(bits),
			"W", fmt.Sprint(64/bits, sizeLetter(2*bits)), "X", sizeLetter(2*bits))
		for _, template := range templates {
			forms = append(forms, replacer.Replace(template))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(forms)))
}

// memoryForms has x4 in the middle of memory, and 16 in x3.
func memoryForms() (accesses, structures []string) {
	accesses = expand(lines(`
R0, [x4]
R0, [x4, #16]
R0, [x4, #-8]
R0, [x4, #-16]!
R0, [x4], #16
R0, [x4, x3]
R0, [x4, w3, sxtw]
R0, R1, [x4]
R0, R1, [x4, #-32]!
R0, R1, [x4], #32
w0, R1, R2, [x4]
R0, R1, R2, R3, [x4]`), "R", "w", "x", "b", "h", "s", "d", "q")
	accesses = append(accesses, "w0, x1, [x4]", "w0, [x4, x3, lsl #1]")
	for _, list := range []string{"{ v0.T }", "{ v0.T, v1.T }", "{ v0.T, v1.T, v2.T }", "{ v0.T, v1.T, v2.T, v3.T }"} {
		structures = append(structures, expand([]string{list + ", [x4]", list + ", [x4], x3"}, "T", "8b", "16b", "4h", "4s", "1d", "2d")...)
		structures = append(structures, expand([]string{list + "[1], [x4]"}, "T", "b", "h", "s", "d")...)
	}
	return accesses, structures
}

// crossed pairs each row with each form.
func crossed(r rows, forms []string) []string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(r)) {
		for _, form := range forms {
			all = append(all, name+" "+form)
		}
	}
	return all
}

const features = "+v8.6a,+fullfp16,+sha3"

// assembled returns the instructions that llvm-mc takes, as llc prints them in a syntax: generic or apple.
func assembled(t *testing.T, candidates []string, syntax string) []string {
	t.Helper()
	mc := exec.CommandContext(t.Context(), testenv.Tool(t, "llvm-mc-22"), "-triple=aarch64", "-mattr="+features, "-aarch64-neon-syntax="+syntax)
	var output strings.Builder
	mc.Stdin, mc.Stdout = strings.NewReader(strings.Join(candidates, "\n")+"\n"), &output
	_ = mc.Run() // It fails, as most candidates are no instructions.
	var instructions []string
	for line := range strings.Lines(output.String()) {
		if code, _, _ := strings.Cut(line, "//"); strings.TrimSpace(code) != "" {
			instructions = append(instructions, strings.Join(strings.Fields(code), " "))
		}
	}
	return instructions
}

// inContext gives an instruction what it needs to run.
func inContext(text string) string {
	if strings.HasPrefix(text, "fcvtzs h0, h1, #") {
		return text + "\nmov h0, v0.h[0]" // qemu 7.2 leaves the sign above the result, where the architecture has zeros
	}
	if !strings.Contains(text, "[x4") {
		return text
	}
	if name, operands, _ := strings.Cut(text, " "); strings.HasPrefix(name, "stx") || strings.HasPrefix(name, "stlx") {
		load, size := "ldx"+strings.TrimLeft(name, "stlx"), operands[len("w0, "):][:1]
		text = fmt.Sprintf("%s %s0, %s[x4]\n%s", load, size, strings.Repeat(size+"3, ", strings.Count(name, "p")), text)
	}
	return "add x4, sp, #48\nmov x3, #16\n" + text + "\nmov x3, sp\nsub x4, x4, x3\nmov x3, #0"
}

func laneBitsOf(text string) int {
	_, operands, _ := strings.Cut(text, ", ")
	if operands == "" || strings.Contains(text, "[x4") {
		return 0
	}
	name, arrangement, isVector := strings.Cut(strings.TrimRight(strings.Split(operands, ",")[0], "[0123456789]"), ".")
	if !isVector {
		arrangement = name
	}
	if bits, _, ok := parseArrangement(arrangement); ok && bits <= 64 {
		return bits
	}
	return map[string]int{"w": 32, "x": 64}[name]
}

func branchExamples() []oracle.Example {
	branches := append(expand([]string{"b.C"}, "C", conditionNames()...), "b", "cbz w0,", "cbnz x0,", "tbz w0, #3,", "tbnz x0, #63,")
	examples := []oracle.Example{{Code: "nop\nhint #25\nhint #34\ndmb ish\nclrex\nprfm pldl1keep, [sp]\nprfum pstl2strm, [sp, #1]"}}
	for _, branch := range branches {
		examples = append(examples, oracle.Example{Code: branch + " LABEL\nmov x1, #1\nLABEL:"})
	}
	return examples
}

// examples returns one in every few forms of each instruction, and at least one, with the same in Apple's syntax.
func examples(t *testing.T, every int) []oracle.Example {
	accesses, structures := memoryForms()
	onRegisters, conditional := maps.Clone(table().general), conditionalRows()
	maps.DeleteFunc(onRegisters, func(name string, _ row) bool { return strings.HasPrefix(name, "adr") })
	maps.DeleteFunc(conditional, func(name string, _ row) bool { return slices.Contains([]string{"cmp", "cmn", "tst"}, name) })
	generic := assembled(t, slices.Concat(
		crossed(onRegisters, generalForms()), crossed(conditional, conditionalForms()), crossed(table().simd, simdForms()),
		crossed(merged(memoryRows(), atomicRows()), accesses), crossed(structureRows(), structures)), "generic")
	apple := assembled(t, generic, "apple")
	if len(apple) != len(generic) {
		t.Fatalf("of %d instructions, %d are read back", len(generic), len(apple))
	}
	all, seen := branchExamples(), map[string]bool{}
	for i, text := range generic {
		name, operands, _ := strings.Cut(text, " ")
		kind := name + fmt.Sprint(strings.ContainsAny(operands[:1], "wx"))
		if i%every == 0 || !seen[kind] {
			seen[kind] = true
			all = append(all, oracle.Example{Code: inContext(text), LaneBits: laneBitsOf(text)})
			if apple[i] != text && i%every == 0 {
				all = append(all, oracle.Example{Code: inContext(apple[i]), StandIn: inContext(text), LaneBits: laneBitsOf(text)})
			}
		}
	}
	return all
}
