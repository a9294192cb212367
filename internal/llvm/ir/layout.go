package ir

import (
	"fmt"
	"maps"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// DataLayout gives types their sizes and alignments. Sizes and alignments are in bytes unless
// named otherwise, and those of a scalable vector are for vscale 1.
type DataLayout struct {
	BigEndian bool
	// The address spaces of allocas, functions and global variables.
	AllocaAddrSpace, ProgramAddrSpace, GlobalsAddrSpace int

	text                  string
	ints, floats, vectors map[int]alignment
	aggregate             alignment
	pointers              map[int]pointerSpec
	nonIntegral           []int
	elementAligned        bool
	addrSpaceNames        map[string]int
	unknown               []string
	// structs caches a *StructLayout for each *Type, or nested structs would take exponential time.
	structs sync.Map
}

const (
	// amxBits is the size of x86_amx.
	amxBits         = 8192
	maxLayoutLength = 2048
)

type alignment struct{ abi, preferred uint64 }

type pointerSpec struct {
	alignment
	bits, indexBits int
	nullIsAllOnes   bool
}

// StructLayout places a struct's fields.
type StructLayout struct {
	Offsets     []uint64
	Size, Align uint64
}

func defaultLayout() *DataLayout {
	return &DataLayout{
		ints:           map[int]alignment{8: {1, 1}, 16: {2, 2}, 32: {4, 4}, 64: {4, 8}},
		floats:         map[int]alignment{},
		vectors:        map[int]alignment{},
		aggregate:      alignment{1, 8},
		addrSpaceNames: map[string]int{},
		pointers:       map[int]pointerSpec{0: {alignment: alignment{8, 8}, bits: 64, indexBits: 64}},
	}
}

// ParseDataLayout reads the string of a `target datalayout`. It lists what it does not know in [DataLayout.Unknown].
func ParseDataLayout(text string) (*DataLayout, error) {
	d := defaultLayout()
	d.text = text
	if text == "" {
		return d, nil
	}
	if len(text) > maxLayoutLength {
		return nil, fmt.Errorf("a data layout may have at most %d characters", maxLayoutLength)
	}
	for spec := range strings.SplitSeq(text, "-") {
		if !d.apply(spec) {
			return nil, fmt.Errorf("malformed specification %q in the data layout", spec)
		}
	}
	return d, nil
}

func (d *DataLayout) apply(spec string) bool {
	if pointer := pointerSpecification.FindStringSubmatch(spec); pointer != nil {
		n, ok := layoutNumbers(pointer[2] + pointer[4])
		return ok && d.applyPointer(pointer[1], pointer[3], n)
	}
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	rest := strings.TrimLeft(spec, letters)
	kind := spec[:len(spec)-len(rest)]
	n, ok := layoutNumbers(rest)
	switch kind {
	case "":
		return false
	case "e", "E":
		d.BigEndian = kind == "E"
	case "ve":
		d.elementAligned = true
	case "A":
		d.AllocaAddrSpace = n[0]
	case "P":
		d.ProgramAddrSpace = n[0]
	case "G":
		d.GlobalsAddrSpace = n[0]
	case "ni":
		d.nonIntegral = append(d.nonIntegral, n[1:]...)
	case "a":
		if !ok || len(n) < 2 {
			return false
		}
		d.aggregate, ok = layoutAlignment(n[1:])
	case "i", "f", "v":
		if !ok || len(n) < 2 || n[0] == 0 {
			return false
		}
		table := map[string]map[int]alignment{"i": d.ints, "f": d.floats, "v": d.vectors}[kind]
		table[n[0]], ok = layoutAlignment(n[1:])
	case "m", "n", "S", "s", "Fi", "Fn":
		// Mangling, native widths, and the alignment of the stack and of functions decide no type's layout.
		return true
	default:
		d.unknown = append(d.unknown, spec)
		return true
	}
	return ok
}

// pointerSpecification has the flags, the address space, its name and the sizes.
var pointerSpecification = regexp.MustCompile(`^p([uezo]*)(\d*)(?:\(([^)]+)\))?(:.*|$)`)

func (d *DataLayout) applyPointer(flags, name string, n []int) bool {
	if len(n) < 3 || n[1] == 0 {
		return false
	}
	align, ok := layoutAlignment(n[2:])
	spec := pointerSpec{alignment: align, bits: n[1], indexBits: n[1], nullIsAllOnes: strings.Contains(flags, "o")}
	if len(n) > 4 {
		spec.indexBits = n[4]
	}
	if strings.ContainsAny(flags, "ue") {
		d.nonIntegral = append(d.nonIntegral, n[0])
	}
	if name != "" {
		d.addrSpaceNames[name] = n[0]
	}
	d.pointers[n[0]] = spec
	return ok && spec.indexBits > 0 && spec.indexBits <= spec.bits
}

// layoutNumbers reads numbers between colons. One that is left out is 0.
func layoutNumbers(text string) (numbers []int, ok bool) {
	ok = true
	for field := range strings.SplitSeq(text, ":") {
		n, err := strconv.ParseUint(field, 10, 24)
		ok = ok && (err == nil || field == "")
		numbers = append(numbers, int(n))
	}
	return numbers, ok
}

func layoutAlignment(n []int) (alignment, bool) {
	a := alignment{abi: max(uint64(n[0])/8, 1)}
	a.preferred = a.abi
	if len(n) > 1 {
		a.preferred = max(uint64(n[1])/8, 1)
	}
	return a, bits.OnesCount64(a.abi) == 1 && bits.OnesCount64(a.preferred) == 1
}

// String returns the layout as written; empty for the default one.
func (d *DataLayout) String() string { return d.text }

// Unknown returns the specifications that were not understood. With any, sizes and alignments may be wrong.
func (d *DataLayout) Unknown() []string { return d.unknown }

// namedAddrSpace resolves the name in addrspace("name").
func (d *DataLayout) namedAddrSpace(name string) (int, bool) {
	switch name {
	case "A":
		return d.AllocaAddrSpace, true
	case "G":
		return d.GlobalsAddrSpace, true
	case "P":
		return d.ProgramAddrSpace, true
	}
	n, ok := d.addrSpaceNames[name]
	return n, ok
}

// NullIsAllOnes reports whether the null pointer of an address space has every bit set.
func (d *DataLayout) NullIsAllOnes(addrSpace int) bool { return d.pointers[addrSpace].nullIsAllOnes }

func (d *DataLayout) pointer(addrSpace int) pointerSpec {
	if spec, ok := d.pointers[addrSpace]; ok {
		return spec
	}
	return d.pointers[0]
}

// PointerBits returns the width of a pointer.
func (d *DataLayout) PointerBits(addrSpace int) int { return d.pointer(addrSpace).bits }

// IndexBits returns the width in which getelementptr computes offsets.
func (d *DataLayout) IndexBits(addrSpace int) int { return d.pointer(addrSpace).indexBits }

// IsNonIntegral reports whether pointers of an address space have no stable integer value.
func (d *DataLayout) IsNonIntegral(addrSpace int) bool {
	return slices.Contains(d.nonIntegral, addrSpace)
}

// SizeInBits returns the number of bits in a value; 0 for a type without a size.
func (d *DataLayout) SizeInBits(t *Type) uint64 {
	switch t.Kind {
	case PointerKind:
		return uint64(d.PointerBits(t.AddrSpace))
	case VectorKind:
		return uint64(t.Len) * d.SizeInBits(t.Elem)
	case ArrayKind:
		return uint64(t.Len) * d.AllocSize(t.Elem) * 8
	case StructKind:
		return d.Struct(t).Size * 8
	case TargetKind:
		return d.SizeInBits(targetLayoutType(t))
	case X86AMXKind:
		return amxBits
	}
	return uint64(t.Bits)
}

// StoreSize returns the number of bytes that a store may overwrite.
func (d *DataLayout) StoreSize(t *Type) uint64 { return (d.SizeInBits(t) + 7) / 8 }

// AllocSize returns the distance between elements of an array of t.
func (d *DataLayout) AllocSize(t *Type) uint64 { return alignUp(d.StoreSize(t), d.ABIAlign(t)) }

// ABIAlign returns the alignment that a load or store has by default.
func (d *DataLayout) ABIAlign(t *Type) uint64 { return d.alignment(t).abi }

// PreferredAlign returns the alignment that an alloca has by default.
func (d *DataLayout) PreferredAlign(t *Type) uint64 { return d.alignment(t).preferred }

func (d *DataLayout) alignment(t *Type) alignment {
	switch t.Kind {
	case IntKind, ByteKind:
		return d.intAlignment(t.Bits)
	case PointerKind:
		return d.pointer(t.AddrSpace).alignment
	case ArrayKind:
		return d.alignment(t.Elem)
	case StructKind:
		own := d.Struct(t).Align
		if t.Packed {
			return alignment{1, d.aggregate.preferred}
		}
		return alignment{max(own, d.aggregate.abi), max(own, d.aggregate.preferred)}
	case TargetKind:
		return d.alignment(targetLayoutType(t))
	case X86AMXKind:
		return alignment{64, 64}
	}
	table := d.floats
	if t.IsVector() {
		table = d.vectors
	}
	if a, ok := table[int(d.SizeInBits(t))]; ok {
		return a
	}
	if t.IsVector() && d.elementAligned {
		return d.alignment(t.Elem)
	}
	natural := ceilPowerOfTwo(d.StoreSize(t))
	return alignment{natural, natural}
}

// intAlignment takes that of the next wider listed integer, or else of the widest.
func (d *DataLayout) intAlignment(width int) alignment {
	if a, ok := d.ints[width]; ok {
		return a
	}
	widths := slices.Sorted(maps.Keys(d.ints))
	i, _ := slices.BinarySearch(widths, width)
	return d.ints[widths[min(i, len(widths)-1)]]
}

// Struct returns the layout of a struct type.
func (d *DataLayout) Struct(t *Type) *StructLayout {
	if cached, ok := d.structs.Load(t); ok {
		return cached.(*StructLayout)
	}
	layout := &StructLayout{Align: 1, Offsets: make([]uint64, len(t.Fields))}
	for i, field := range t.Fields {
		if !t.Packed {
			align := d.ABIAlign(field)
			layout.Align = max(layout.Align, align)
			layout.Size = alignUp(layout.Size, align)
		}
		layout.Offsets[i] = layout.Size
		layout.Size += d.AllocSize(field)
	}
	layout.Size = alignUp(layout.Size, layout.Align)
	d.structs.Store(t, layout)
	return layout
}

// targetLayoutType returns the type whose size a target extension type has.
func targetLayoutType(t *Type) *Type {
	switch {
	case t.Name == "aarch64.svcount":
		return VectorType(16, I1)
	case t.Name == "amdgcn.named.barrier":
		return VectorType(4, I32)
	case t.Name == "riscv.vector.tuple" && len(t.Params) == 1 && len(t.IntParams) == 1:
		return VectorType(max(t.Params[0].Len, 8)*int(t.IntParams[0]), I8)
	}
	return Ptr
}

func alignUp(n, align uint64) uint64 { return (n + align - 1) &^ (align - 1) }

func ceilPowerOfTwo(n uint64) uint64 { return 1 << min(bits.Len64(max(n, 1)-1), 63) }
