package x86

import (
	"strconv"
	"strings"

	"reviewbot/internal/lift/machine"
)

// generalNames holds the names of the low 64, 32, 16 and 8 bits of each general register.
var generalNames = func() [16][4]string {
	names := [16][4]string{
		{"rax", "eax", "ax", "al"}, {"rcx", "ecx", "cx", "cl"}, {"rdx", "edx", "dx", "dl"}, {"rbx", "ebx", "bx", "bl"},
		{"rsp", "esp", "sp", "spl"}, {"rbp", "ebp", "bp", "bpl"}, {"rsi", "esi", "si", "sil"}, {"rdi", "edi", "di", "dil"},
	}
	for n := 8; n < len(names); n++ {
		r := "r" + strconv.Itoa(n)
		names[n] = [4]string{r, r + "d", r + "w", r + "b"}
	}
	return names
}()

var (
	general = func() (registers [16]machine.Register) {
		for n, names := range generalNames {
			registers[n] = machine.Register{Name: names[0], Bits: 64}
		}
		return registers
	}()
	rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi = general[0], general[1], general[2], general[3], general[4], general[5], general[6], general[7]

	carry, zero, sign, overflow, parity = flag("CF"), flag("ZF"), flag("SF"), flag("OF"), flag("PF")
)

func flag(name string) machine.Register { return machine.Register{Name: name, Bits: 1} }

var vectorPrefixes = map[int]string{128: "xmm", 256: "ymm", 512: "zmm"}

// vector returns a vector register, which is only as wide as the processor has it.
func (l level) vector(n int) machine.Register {
	return machine.Register{Name: vectorPrefixes[l.bits] + strconv.Itoa(n), Bits: l.bits}
}

// class tells operands apart.
type class uint8

const (
	inMemory class = iota
	inGeneral
	inVector
	inMask
	isImmediate
)

// part is the bits of a register that a name stands for.
type part struct {
	class        class
	register     machine.Register
	offset, bits int
}

var generalParts = func() map[string]part {
	parts := map[string]part{}
	for n, names := range generalNames {
		for i, name := range names {
			parts[name] = part{inGeneral, general[n], 0, 64 >> i}
		}
		if n < 4 {
			parts[names[3][:1]+"h"] = part{inGeneral, general[n], 8, 8}
		}
	}
	return parts
}()

// part finds a register by its name, without the %.
func (l level) part(name string) (part, bool) {
	if p, ok := generalParts[name]; ok {
		return p, true
	}
	prefix := strings.TrimRight(name, "0123456789")
	n, err := strconv.Atoi(name[len(prefix):])
	if prefix == "k" && err == nil && n < 8 {
		return part{inMask, machine.Register{Name: name, Bits: 64}, 0, 64}, true
	}
	for bits := 128; bits <= l.bits; bits *= 2 {
		if prefix == vectorPrefixes[bits] && err == nil && n < 32 {
			return part{inVector, l.vector(n), 0, bits}, true
		}
	}
	return part{}, false
}

func (l level) physicalRegister(name string) (machine.Register, bool) {
	p, ok := l.part(name)
	return p.register, ok && p.offset == 0
}

// low returns the low bits of a general register.
func low(r machine.Register, bits int) operand { return operand{part: part{inGeneral, r, 0, bits}} }

func partName(r machine.Register, bits int) string {
	for n, names := range generalNames {
		for i := len(names) - 1; i >= 0 && general[n] == r; i-- {
			if bits <= 64>>i {
				return names[i]
			}
		}
	}
	if prefix := vectorPrefixes[max(bits, 128)]; prefix != "" && r.Bits >= 128 {
		return prefix + r.Name[len(prefix):]
	}
	return r.Name
}
