// Package aarch64 gives AArch64 assembly its meaning: integers, floating point and NEON, in little-endian order.
package aarch64

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
)

type (
	value    = machine.Value
	operator = func(x, y value) value
)

// row is the meaning of an instruction. The tests run it in every form that the assembler takes.
type row struct {
	run func(c cpu)
	// lanes has a letter for how the lanes of each vector operand compare with those of the first: = as wide,
	// h half as wide, d twice as wide, p half and twice as many, q a quarter and four times as many. All is = by default.
	// Apple's syntax names only the first.
	lanes string
}

type rows map[string]row

// tables holds the instructions by their first operand, as many mnemonics serve both kinds of register.
type tables struct{ general, simd, either rows }

var table = sync.OnceValue(func() tables {
	return tables{
		general: merged(integerRows(), bitRows(), conditionalRows(), fromSIMDRows()),
		simd:    merged(vectorRows(), signedRows("s", true), signedRows("u", false), narrowingRows(), permuteRows(), floatRows(), conversionRows()),
		either:  merged(controlRows(), memoryRows(), atomicRows(), structureRows()),
	}
})

func merged(parts ...rows) rows {
	all := rows{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	// The form that works on the upper half of a narrow operand has a 2.
	for name, r := range maps.Clone(all) {
		if strings.ContainsAny(r.lanes, "hd") {
			all[name+"2"] = r
		}
	}
	return all
}

func lift(b *machine.Builder, in *machine.Instruction) {
	name, arrangement := in.Mnemonic, ""
	if !strings.HasPrefix(name, "b.") {
		name, arrangement, _ = strings.Cut(name, ".")
	}
	if arrangement == "" && name == "mov" && len(in.Operands) == 2 && bareElement.MatchString(in.Operands[1]) {
		arrangement = in.Operands[0][:min(1, len(in.Operands[0]))]
	}
	r, known := table().either[name]
	if !known && len(in.Operands) > 0 {
		if _, _, isGeneral := parseGeneral(in.Operands[0]); isGeneral {
			r, known = table().general[name]
		} else {
			r, known = table().simd[name]
		}
	}
	if slices.ContainsFunc(in.Operands, isScalable) {
		machine.Refuse("SVE and SME are not modelled")
	}
	if !known {
		in.Unknown()
	}
	if arrangement != "" {
		in = fromAppleSyntax(in, name, arrangement, r.lanes)
	}
	r.run(cpu{Builder: b, Instruction: in})
}

// Targets is a [machine.Backend].
func Targets(config machine.Config) ([]*machine.Target, finding.Text) {
	architecture, _, _ := strings.Cut(config.Triple, "-")
	if !slices.Contains([]string{"aarch64", "arm64", "arm64e"}, architecture) || strings.HasSuffix(config.Triple, "ilp32") {
		return nil, finding.Textf("the assembly of %s is not modelled", config.Triple)
	}
	noFloats := slices.Contains(config.Features, "-fp-armv8") || config.Has("soft-float") || config.ABI == "aapcs-soft"
	convention := abi{
		darwin: config.IsDarwin(), windows: config.IsWindows(),
		noFloats: noFloats, noVectors: noFloats || slices.Contains(config.Features, "-neon"),
	}
	older := convention
	older.noBFloatVectors = true
	if config.Has("bf16") {
		return []*machine.Target{newTarget(convention)}, ""
	}
	return []*machine.Target{newTarget(convention), newTarget(older)}, ""
}

func newTarget(convention abi) *machine.Target {
	t := &machine.Target{
		Comments: []string{"//", ";"}, Lift: lift, Intrinsic: intrinsic, PartName: partName, PhysicalRegister: physicalRegister, Convention: convention,
		StackPointer: stackPointer, ReturnAddress: general(30), Preserved: map[machine.Register]int{},
	}
	for n := 19; n <= 29; n++ {
		t.Preserved[general(n)] = 64
	}
	for n := 8; n <= 15; n++ {
		t.Preserved[simd(n)] = 64
	}
	return t
}

var stackPointer = machine.Register{Name: "sp", Bits: 64}

func general(n int) machine.Register { return machine.Register{Name: "x" + strconv.Itoa(n), Bits: 64} }

func simd(n int) machine.Register { return machine.Register{Name: "v" + strconv.Itoa(n), Bits: 128} }

func physicalRegister(name string) (machine.Register, bool) {
	if r, _, ok := parseGeneral(name); ok {
		return r, r.Name != ""
	}
	n, err := strconv.ParseUint(strings.TrimLeft(name, sizeLetters), 10, 5)
	return simd(int(n)), err == nil
}

func partName(r machine.Register, bits int) string {
	switch {
	case r.Bits == 64 && bits <= 32:
		return "w" + r.Name[1:]
	case r.Bits == 128 && bits < 128:
		return sizeLetter(bits) + r.Name[1:]
	}
	return r.Name
}
