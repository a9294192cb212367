// Package riscv gives RV32 and RV64 assembly its meaning, without the vector extension.
package riscv

import (
	"maps"
	"strings"
	"sync"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
)

type value = machine.Value

// row is the meaning of an instruction.
type row struct {
	// operands has a letter for each, from which the tests make examples:
	//
	//	x, f  an integer or a floating-point register
	//	i     a signed immediate of 12 bits
	//	u     an immediate of 20 bits
	//	n     any immediate
	//	s, w  a shift amount for a whole register, or for a word
	//	m, a  an address with an offset, or without
	//	l     a label
	//	r, e  a rounding mode that may be left out: any, or only the default
	//	.     anything, which takes the instruction out of the examples
	operands string
	run      func(c cpu)
	// rv64 says that RV32 lacks the instruction.
	rv64 bool
}

var table = sync.OnceValue(func() map[string]row {
	rows := integerRows()
	for _, more := range []map[string]row{bitRows(), controlRows(), memoryRows(), floatRows()} {
		maps.Copy(rows, more)
	}
	return rows
})

// orderings are the suffixes of atomic instructions. In one thread they mean nothing.
var orderings = strings.NewReplacer(".aqrl", "", ".aq", "", ".rl", "")

func (a abi) lift(b *machine.Builder, in *machine.Instruction) {
	r, known := table()[orderings.Replace(in.Mnemonic)]
	if !known || r.rv64 && b.WordBits() == 32 {
		in.Unknown()
	}
	if n := len(in.Operands); n > len(r.operands) || n < len(strings.TrimRight(r.operands, "re")) {
		in.Malformed()
	}
	r.run(cpu{b, in, a})
}

// Targets is a [machine.Backend].
func Targets(config machine.Config) ([]*machine.Target, finding.Text) {
	xlen := 32
	switch architecture, _, _ := strings.Cut(config.Triple, "-"); architecture {
	case "riscv64":
		xlen = 64
	case "riscv32":
	default:
		return nil, finding.Textf("the architecture %s is not modelled", architecture)
	}
	flens, known := floatABIs(config)
	if !known {
		return nil, "the calling conventions of RV32E and RV64E are not modelled"
	}
	a := abi{
		xlen:           xlen,
		mayHaveFloats:  config.CPU != "" || config.Has(floatFeatures...) || config.Has("zfinx", "zdinx", "zhinx*"),
		mayHaveVectors: config.CPU != "" || config.Has("v", "zv*", "p", "experimental-*", "xsf*", "xtheadv*", "xandesv*", "rva*"),
	}
	var targets []*machine.Target
	for _, a.flen = range flens {
		targets = append(targets, newTarget(a))
		if a.flen > 0 {
			older := a
			older.bareHalves = true
			targets = append(targets, newTarget(older))
		}
	}
	return targets, ""
}

// floatFeatures imply the F extension.
var floatFeatures = []string{"f", "d", "q", "v", "zfa", "zfh*", "zfbf*", "zv*", "zcf", "zcd", "experimental-*", "xsf*", "xtheadfmemidx", "xandes*", "rv*"}

// floatABIs returns how wide the floats may be that travel in their own registers.
// Where no ABI is named, later releases choose by the features, and earlier ones use none.
func floatABIs(config machine.Config) (flens []int, known bool) {
	switch strings.TrimPrefix(strings.TrimPrefix(config.ABI, "ilp32"), "lp64") {
	case "d":
		return []int{64}, true
	case "f":
		return []int{32}, true
	case "":
	default:
		return nil, false
	}
	switch {
	case config.ABI == "" && config.Has("e"):
		return nil, false
	case config.ABI != "" || config.CPU == "" && !config.Has(floatFeatures...):
		return []int{0}, true
	case config.CPU != "" || config.Has("d", "q", "v", "zve64d", "rv*"):
		return []int{64, 32, 0}, true
	}
	return []int{32, 0, 64}, true
}

func newTarget(a abi) *machine.Target {
	t := &machine.Target{
		Comments: []string{"#"}, Lift: a.lift, Convention: a, PhysicalRegister: a.physicalRegister,
		StackPointer: a.x("sp"), ReturnAddress: a.x("ra"), Preserved: map[machine.Register]int{a.x("gp"): a.xlen, a.x("tp"): a.xlen},
	}
	for _, name := range numbered("s", 12) {
		t.Preserved[a.x(name)], t.Preserved[floatRegister("f"+name)] = a.xlen, a.flen
	}
	return t
}
