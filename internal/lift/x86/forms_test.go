package x86

import (
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reviewbot/internal/testenv"
)

// Each mnemonic is tried with every list of operands below, and the assembler says which exist. So a new row needs no example.
// MEM is memory, IMM an immediate, A to C are general registers and V vector ones, of each size.
var (
	generalOperands = []string{
		"", "A", "MEM", "C,A", "A,A", "MEM,A", "C,MEM", "IMM,A", "IMM,MEM", "%cl,A", "%ah,%cl", "%cl,%ah", "%cx,A", "%ecx,A",
		"B,C,A", "MEM,C,A", "C,MEM,A", "IMM,C,A", "IMM,MEM,A", "%cl,B,A",
	}
	maskOperands = []string{"%k1,%k2", "%k1,%k3,%k2", "IMM,%k1,%k2", "A,%k1", "%k1,A", "MEM,%k1", "%k1,MEM"}
	sseOperands  = []string{
		"", "V1,V2", "V1,V1", "MEM,V2", "V1,MEM", "IMM,V2", "IMM,V1,V2", "IMM,MEM,V2", "%xmm0,V1,V2",
		"A,V2", "V1,A", "MEM,A", "IMM,A,V2", "IMM,V1,A", "IMM,V1,MEM",
	}
	avxOperands = []string{
		"", "V1,V2", "MEM,V2", "V1,MEM", "A,V2", "V1,A", "MEM,A", "V1,%k2", "%k1,V2", "%xmm1,V2", "V1,%xmm2", "%ymm1,%zmm2", "%zmm1,%ymm2",
		"V1,V3,V2", "MEM,V3,V2", "V1,V3,MEM", "%xmm1,V3,V2", "A,V3,V2", "V1,V3,%k2", "V0,V1,V3,V2",
		"IMM,V1,V2", "IMM,MEM,V2", "IMM,V1,A", "IMM,V1,MEM", "IMM,V1,%xmm2", "IMM,%zmm1,%ymm2",
		"IMM,V1,V3,V2", "IMM,MEM,V3,V2", "IMM,A,V3,V2", "IMM,%xmm1,V3,V2", "IMM,%ymm1,%zmm3,%zmm2",
	}
	// usualOperands suit most instructions with VEX, and make a quick test.
	usualOperands = []string{"V1,V3,V2", "MEM,V2", "IMM,V1,V3,V2", "IMM,V1,V2", "V1,V3,%k2"}
	immediates    = []int{0, 1, 2, 3, 7, 9, 12, 15, 16, 27, 33, 64, 78, 113, 130, 202, 255}
)

// memory is aligned to 64 bytes.
const memory = "56(%rsp)"

// setUps keep a division from faulting, and a double shift defined.
var setUps = map[string]string{
	"divb": "andw $32767, %ax\norb $-128, %cl\ndivb %cl", "divw": "shrw %dx\nbtsw $15, %cx\ndivw %cx",
	"divl": "shrl %edx\nbtsl $31, %ecx\ndivl %ecx", "divq": "shrq %rdx\nbtsq $63, %rcx\ndivq %rcx",
	"idivb": "cbtw\nandb $-2, %cl\norb $2, %cl\nidivb %cl", "idivw": "cwtd\nandw $-2, %cx\norw $2, %cx\nidivw %cx",
	"idivl": "cltd\nandl $-2, %ecx\norl $2, %ecx\nidivl %ecx", "idivq": "cqto\nandq $-2, %rcx\norq $2, %rcx\nidivq %rcx",
	"shldw": "andb $15, %cl\nshldw %cl, %bx, %ax", "shrdw": "andb $15, %cl\nshrdw %cl, %bx, %ax",
	"leaw": "leaw 3(%rax,%rcx), %dx", "leal": "leal -4(,%rcx,8), %edx", "leaq": "leaq 100(%rax,%rcx,4), %rdx",
	"pushq": "pushq %rax\npushq $-3\npopq %rcx\npopq %rdx", "popq": "pushq " + memory + "\npopq %rcx",
	"cmpxchg16b": "cmpxchg16b " + memory + "\nlock cmpxchg16b " + memory,
}

// leaveFunction holds the mnemonics that only whole functions can show.
var leaveFunction = []string{"ret", "retq", "callq", "jmpq", "ud2"}

// form is a use of a mnemonic.
type form struct {
	mnemonic, code string
	// comment is what LLVM says that it does, if anything.
	comment string
	// needsAVX512 also marks the extensions that came with it.
	needsAVX512 bool
}

func candidates(mnemonic string, usual bool) []string {
	lists, widths := sseOperands, []string{"xmm"}
	switch {
	case mnemonic[0] == 'v' && usual:
		lists = usualOperands
	case mnemonic[0] == 'v':
		lists, widths = avxOperands, []string{"xmm", "ymm", "zmm"}
	case mnemonic[0] == 'k':
		lists = maskOperands
	case mnemonics()["v"+mnemonic].lift == nil:
		lists = generalOperands
	case mnemonic == "movq":
		lists = slices.Concat(generalOperands, sseOperands)
	}
	seen := map[string]bool{}
	var lines []string
	for _, list := range lists {
		for _, width := range widths {
			for size := range 4 {
				operands := strings.NewReplacer(
					"A", "%"+generalNames[0][size], "B", "%"+generalNames[3][size], "C", "%"+generalNames[1][size], "V", "%"+width,
				).Replace(strings.ReplaceAll(list, ",", ", "))
				if !seen[operands] {
					seen[operands] = true
					lines = append(lines, mnemonic+" "+strings.ReplaceAll(operands, "MEM", memory))
				}
			}
		}
	}
	return lines
}

var smallImmediate = regexp.MustCompile(`round|rndscale|ps2ph|palignr`)

// variants gives an instruction that exists several immediates, and AVX-512's masks and broadcasts.
func variants(line string, next func() int) []string {
	lines := []string{line, line}
	if line[0] == 'v' {
		lines = append(lines, line+" {%k1}", line+" {%k1} {z}")
		for lanes := 2; lanes <= 16 && strings.Contains(line, memory+","); lanes *= 2 {
			lines = append(lines, strings.Replace(line, memory, fmt.Sprintf("%s{1to%d}", memory, lanes), 1))
		}
	}
	for i := range lines {
		n := next()
		if smallImmediate.MatchString(line) {
			n %= 16
		}
		lines[i] = strings.Replace(lines[i], "IMM", "$"+strconv.Itoa(n), 1)
	}
	return slices.Compact(lines)
}

var (
	rejectedLine = regexp.MustCompile(`(?m)^<stdin>:(\d+):\d+: error`)
	printedLine  = regexp.MustCompile(`(?m)^\t.*encoding: \[(0x..).*\n(?: +# (.*)\n)?`)
)

// assemble returns the indices of the lines that exist, and for each its first byte and its comment.
func assemble(t *testing.T, lines []string) (valid []int, printed [][]string) {
	t.Helper()
	var stderr strings.Builder
	mc := exec.CommandContext(t.Context(), testenv.Tool(t, "llvm-mc-22"), "-triple=x86_64", "-show-encoding")
	mc.Stdin, mc.Stderr = strings.NewReader(strings.ReplaceAll(strings.Join(lines, "\n"), "IMM", "$1")+"\n"), &stderr
	stdout, err := mc.Output() // it fails, as many lines are rejected
	rejected := map[string]bool{}
	for _, match := range rejectedLine.FindAllStringSubmatch(stderr.String(), -1) {
		rejected[match[1]] = true
	}
	for i := range lines {
		if !rejected[strconv.Itoa(i+1)] {
			valid = append(valid, i)
		}
	}
	if printed = printedLine.FindAllStringSubmatch(string(stdout), -1); len(printed) != len(valid) {
		t.Fatalf("llvm-mc printed %d instructions for %d lines: %v", len(printed), len(valid), err)
	}
	return valid, printed
}

// formsOf returns those that exist and are modelled, in order.
func formsOf(t *testing.T, names []string, usual bool) []form {
	t.Helper()
	count := 0
	next := func() int { count++; return immediates[count%len(immediates)] }
	var forms []form
	var lines, varied []string
	for _, mnemonic := range names {
		switch {
		case setUps[mnemonic] != "":
			forms = append(forms, form{mnemonic: mnemonic, code: setUps[mnemonic]})
		case mnemonic[0] == 'j':
			forms = append(forms, form{mnemonic: mnemonic, code: mnemonic + " LABEL\nnotq %rax\nLABEL:"})
		case strings.HasPrefix(mnemonic, "rep "):
			forms = append(forms, form{mnemonic: mnemonic, code: mnemonic + " " + memory + ", %" + partName(rax, mnemonics()[mnemonic].lane.Bits)})
		default:
			lines = append(lines, candidates(mnemonic, usual)...)
		}
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return !isModelled(strings.ReplaceAll(line, "IMM", "$0")) })
	valid, _ := assemble(t, lines)
	for _, i := range valid {
		varied = append(varied, variants(lines[i], next)...)
	}
	valid, printed := assemble(t, varied)
	for n, i := range valid {
		mnemonic, _, _ := strings.Cut(varied[i], " ")
		needsAVX512 := printed[n][1] == "0x62" || mnemonic[0] == 'k' || strings.Contains(mnemonic, "gf2p8")
		forms = append(forms, form{mnemonic, varied[i], printed[n][2], needsAVX512})
	}
	return slices.DeleteFunc(forms, func(f form) bool { return !isModelled(f.code) })
}
