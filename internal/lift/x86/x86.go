// Package x86 gives x86-64's instructions, in AT&T syntax, their meaning, and holds its calling conventions.
//
// The meaning of an instruction is a [row] of one of the tables that [mnemonics] merges.
package x86

import (
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/build"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

type value = build.Value

// Targets is the [machine.Backend] of x86-64.
func Targets(c machine.Config) ([]*machine.Target, finding.Text) {
	architecture, _, _ := strings.Cut(c.Triple, "-")
	if !slices.Contains([]string{"x86_64", "x86_64h", "amd64"}, architecture) || strings.HasSuffix(c.Triple, "x32") {
		return nil, "32-bit x86 is not modelled"
	}
	level, reason := levelOf(c)
	if reason != "" {
		return nil, reason
	}
	widths := []bool{false}
	if level.bits == 512 && c.MayAvoidWideVectors {
		widths = []bool{true, false}
	}
	var targets []*machine.Target
	for _, prefers256 := range widths {
		for _, era := range []era{since20, since18, before18, before15} {
			targets = append(targets, newTarget(convention{level, c.IsDarwin(), c.IsWindows(), era, prefers256}))
		}
	}
	return targets, ""
}

func newTarget(c convention) *machine.Target {
	return &machine.Target{
		Comments:         []string{"#"},
		Lift:             func(b *machine.Builder, in *machine.Instruction) { lift(b, in, c.level) },
		Intrinsic:        liftIntrinsic,
		StackPointer:     rsp,
		Preserved:        c.preserved(),
		Convention:       c,
		ResultPointer:    rax,
		PartName:         partName,
		PhysicalRegister: c.physicalRegister,
	}
}

// row is a family of instructions: a stem with each of some suffixes.
type row struct {
	stem string
	// suffixes are keys of [laneTypes], parted by spaces.
	suffixes string
	lift     meaning
}

// meaning writes what an instruction does.
type meaning func(x *instruction)

// bare is the suffix of a mnemonic that has none.
const bare = "-"

// laneTypes gives the type of an operand, or of each of its lanes, by the mnemonic's suffix.
var laneTypes = map[string]*ir.Type{
	bare: ir.I64, "b": ir.I8, "w": ir.I16, "l": ir.I32, "d": ir.I32, "q": ir.I64,
	"8": ir.I8, "16": ir.I16, "32": ir.I32, "64": ir.I64,
	"ps": ir.Float, "pd": ir.Double, "ss": ir.Float, "sd": ir.Double,
}

// entry is one mnemonic of a row.
type entry struct {
	lift meaning
	lane *ir.Type
	// scalar marks an ss or sd, which works on the lowest lane only.
	scalar bool
}

// mnemonics holds every instruction. A vector instruction whose stem has no leading v also has a form with one.
var mnemonics = sync.OnceValue(func() map[string]entry {
	table := map[string]entry{}
	add := func(prefix string, r row) {
		for suffix := range strings.FieldsSeq(r.suffixes) {
			table[prefix+r.stem+strings.TrimPrefix(suffix, bare)] = entry{r.lift, laneTypes[suffix], suffix == "ss" || suffix == "sd"}
		}
	}
	for _, r := range slices.Concat(moveRows, packedRows, shuffleRows, floatRows, comparisonRows(), conversionRows(), fusedRows()) {
		add("", r)
		if r.stem[0] != 'v' {
			add("v", r)
		}
	}
	for _, r := range slices.Concat(integerRows, bitRows, controlRows, conditionalRows(), maskRows) {
		add("", r)
	}
	return table
})

// harmlessPrefixes change nothing that one thread can see.
var harmlessPrefixes = []string{"lock", "notrack", "{vex}", "{evex}"}

func lift(b *machine.Builder, in *machine.Instruction, level level) {
	in = new(*in)
	if slices.Contains(harmlessPrefixes, in.Mnemonic) || in.Mnemonic == "rep" {
		if in.Mnemonic != "rep" && len(in.Operands) == 0 {
			return
		}
		dropPrefix(in)
	}
	if in.Mnemonic == "ret{{[l|q]}}" {
		in.Mnemonic = "retq"
	}
	x := &instruction{Builder: b, in: in, level: level, vex: in.Mnemonic[0] == 'v'}
	e, known := mnemonics()[in.Mnemonic]
	if !known {
		in.Unknown()
	}
	x.entry = e
	if slices.Equal(in.Operands, []string{scrubbedOperands}) {
		x.liftComment()
		return
	}
	x.parseOperands()
	e.lift(x)
}

// dropPrefix makes the word after a prefix the mnemonic. A rep stays part of it.
func dropPrefix(in *machine.Instruction) {
	words := strings.Fields(strings.Join(in.Operands, ", "))
	if len(words) == 0 {
		in.Unknown()
	}
	if in.Mnemonic == "rep" {
		words[0] = "rep " + words[0]
	}
	in.Mnemonic, in.Operands = words[0], machine.SplitOperands(strings.Join(words[1:], " "))
}
