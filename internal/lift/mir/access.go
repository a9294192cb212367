package mir

import (
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// access is a memory operand, such as "volatile load (s16) from %ir.p + 2, align 2, addrspace 1".
type access struct {
	// typ is nil if the size is unknown.
	typ *ir.Type
	// align is 0 if none is given. offsetAlign is that of the offset, if there is one.
	align, offsetAlign uint64
	volatile           bool
	// orderings are those of an atomic access.
	orderings []string
}

var (
	accessPattern = regexp.MustCompile(`^((?:[a-z_-]+ |"[^"]*" |syncscope\("[^"]*"\) )+)(?:\(([^()]+)\)|(\d+)|unknown-size)(?: .*?(?: [+-] (\d+))?)?$`)
	orderings     = []string{"unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}
)

func parseAccess(text string) access {
	items := splitList(text, ',')
	var match []string
	if len(items) > 0 {
		match = accessPattern.FindStringSubmatch(items[0])
	}
	if match == nil {
		machine.Refuse("the memory operand %s cannot be read", text)
	}
	a := access{align: alignment(items[1:])}
	for word := range strings.FieldsSeq(match[1]) {
		a.volatile = a.volatile || word == "volatile"
		if slices.Contains(orderings, word) {
			a.orderings = append(a.orderings, word)
		}
	}
	if match[2] != "" {
		a.typ = parseType(match[2])
	} else if bytes, err := strconv.ParseUint(match[3], 10, 16); err == nil {
		a.typ = parseType("s" + strconv.Itoa(8*int(bytes))) // before LLVM 13, the size was in bytes
	}
	if offset, err := strconv.ParseUint(match[4], 10, 64); err == nil && offset != 0 {
		a.offsetAlign = offset & -offset
	}
	return a
}

// alignment returns the one that the options of a memory operand give, or 0.
func alignment(options []string) uint64 {
	var align uint64
	for _, option := range options {
		switch key, value, _ := strings.Cut(option, " "); key {
		case "align", "basealign":
			n, err := strconv.ParseUint(value, 10, 32)
			if err != nil || bits.OnesCount64(n) != 1 {
				machine.Refuse("%s cannot be read", option)
			}
			if key == "align" || align == 0 {
				align = n
			}
		case "addrspace":
		default:
			machine.Refuse("%s on a memory operand is not modelled", key)
		}
	}
	return align
}

// access reads memory operand n. Without an alignment, it has that of its size.
func (x *machineInstr) access(n int) access {
	if n >= len(x.accesses) {
		machine.Refuse("%s lacks a memory operand", x.opcode)
	}
	a := parseAccess(x.accesses[n])
	if a.align == 0 {
		a.align = 1
		if a.typ != nil {
			a.align <<= bits.Len(uint(x.bits(a.typ)-1) / 8)
		}
	}
	if a.offsetAlign != 0 {
		a.align = min(a.align, a.offsetAlign)
	}
	a.volatile = a.volatile && !x.dropsVolatile
	return a
}

// perform emits a load, store or atomic update with the properties of an access.
func (x *machineInstr) perform(a access, in *ir.Instruction) *ir.Instruction {
	in.Align = a.align
	if a.volatile {
		in.Flags |= ir.Volatile
	}
	if len(a.orderings) > 0 {
		in.Atomic = &ir.Atomic{Ordering: a.orderings[0]}
	}
	return x.emit(in)
}
