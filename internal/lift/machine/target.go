// Package machine lifts assembly to IR. It holds what targets share: registers, branches, the
// stack, symbols, calls, and checking the calling convention. A [Target] adds its instructions,
// and says where arguments travel.
package machine

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
)

// Register is any state that instructions read and write, such as a whole register or one flag.
type Register struct {
	Name string
	Bits int
}

// Target is an instruction set with one calling convention.
type Target struct {
	// Comments holds the markers that start a comment.
	Comments []string
	// Lift writes the meaning of one instruction, or refuses it.
	Lift func(b *Builder, in *Instruction)
	// Intrinsic, if set, writes the meaning of one of the target's intrinsics, named without its types, and returns
	// its result. The registers are its own, and it must not branch. It reports whether it knows the name.
	Intrinsic func(b *Builder, name string, result *ir.Type, args []Value) (Value, bool)

	StackPointer Register
	// ReturnAddress is zero if a call pushes it.
	ReturnAddress Register
	// Preserved holds how many of each callee-saved register's low bits a call keeps, the stack pointer aside.
	Preserved map[Register]int
	// Convention says where arguments and results travel.
	Convention Convention
	// ResultPointer, unless zero, is where a function hands back the pointer through which it returned its result.
	ResultPointer Register
	// PartName, if set, names a register's low bits as the assembly does.
	PartName func(r Register, bits int) string
	// PhysicalRegister returns the register whose low bits Machine IR calls by a name, without its $.
	PhysicalRegister func(name string) (Register, bool)
}

// Config is what a RUN line and a function's attributes say of the machine.
type Config struct {
	Triple, CPU, ABI string
	// Features are as in -mattr, each with its sign. A later one overrides an earlier.
	Features []string
	// MayAvoidWideVectors says that the function does not ask for registers of over 256 bits.
	MayAvoidWideVectors bool
}

// Backend returns the targets that a configuration may mean, the likeliest first. There are several where
// releases differ on the convention, and code is wrong only if it is wrong for all. With none, it says why.
type Backend func(Config) ([]*Target, finding.Text)

// For adds what a function and its module say.
func (c Config) For(f *ir.Function) Config {
	if cpu, ok := f.Attrs.Get("target-cpu"); ok {
		c.CPU = cpu.Value
	}
	if features, ok := f.Attrs.Get("target-features"); ok {
		c.Features = slices.Concat(strings.Split(features.Value, ","), c.Features)
	}
	if width, ok := f.Attrs.Get("min-legal-vector-width"); ok {
		bits, _ := ParseInteger(width.Value)
		c.MayAvoidWideVectors = bits <= 256
	}
	if soft, _ := f.Attrs.Get("use-soft-float"); soft.Value == "true" {
		c.Features = append(slices.Clip(c.Features), "+soft-float")
	}
	if abi, ok := f.Module.Flag("target-abi").(ir.MDString); ok && c.ABI == "" {
		c.ABI = string(abi)
	}
	return c
}

// Has tells whether one of the features is switched on by name. A name may end in a star.
func (c Config) Has(patterns ...string) bool {
	on := map[string]bool{}
	for _, feature := range c.Features {
		on[strings.TrimLeft(feature, "+-")] = !strings.HasPrefix(feature, "-")
	}
	for name := range on {
		if on[name] && matchesAny(name, patterns) {
			return true
		}
	}
	return false
}

// matchesAny compares a name with patterns, which may end in a star.
func matchesAny(name string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, isOpen := strings.CutSuffix(pattern, "*")
		return name == pattern || isOpen && strings.HasPrefix(name, prefix)
	})
}

// IsDarwin tells whether the triple is one of Apple's.
func (c Config) IsDarwin() bool {
	layout, _ := ir.DefaultDataLayout(c.Triple)
	return isMachO(layout)
}

func isMachO(layout string) bool { return strings.Contains(layout, "m:o") }

// windows matches the systems that follow Microsoft's calling conventions, whatever their object format.
var windows = regexp.MustCompile(`-(windows|win32|mingw|cygwin|msys|uefi)`)

// IsWindows tells whether the triple has Microsoft's calling conventions.
func (c Config) IsWindows() bool { return windows.MatchString(c.Triple) }

// refusal is the panic that ends lifting.
type refusal struct{ why finding.Text }

// Refuse ends lifting: the function is not modelled, for this reason. Its arguments are those of [finding.Textf].
func Refuse(format string, args ...any) { panic(refusal{finding.Textf(format, args...)}) }

// Refused runs f, and returns why it refused, if it did.
func Refused(f func()) (why finding.Text) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			why = r.why
		default:
			panic(r)
		}
	}()
	f()
	return ""
}
