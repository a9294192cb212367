// Package intrinsic holds the meaning of LLVM's intrinsics. To add one, add a row to the table of
// its family, such as integer.go; most need only a function on numbers.
package intrinsic

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
)

// definition is the meaning of one of LLVM's own functions.
type definition struct {
	// operands has a letter for each: i an integer, f a float and p a pointer, or a vector
	// of such; = the result's type; m metadata; . anything. Other forms of it follow after spaces.
	operands string
	compile  func(m *memory.Frame, s ops.Instr) func()
	traits   traits
}

// traits is how an intrinsic departs from a pure function, lane by lane.
type traits uint8

const (
	void traits = 1 << iota
	// touchesMemory is for one that reads or writes through a pointer.
	touchesMemory
	// reshapes is for one whose vectors may differ in length.
	reshapes
	// guessed is for one whose row is only a likely meaning, on which no refutation may rest.
	guessed
	writesMemory = void | touchesMemory
)

func define(operands string, compile func(m *memory.Frame, s ops.Instr) func()) definition {
	return definition{operands: operands, compile: compile}
}

func (in definition) with(t traits) definition {
	in.traits |= t
	return in
}

// definitions is keyed by name, without "llvm." and the types.
var definitions func() map[string]definition

// The tables are built on first use, as they would slow every command's start. Their rows refer back to definitions.
func init() {
	definitions = sync.OnceValue(func() map[string]definition {
		all := map[string]definition{}
		for _, table := range []map[string]definition{
			integerIntrinsics(), floatIntrinsics(), vectorIntrinsics(), memoryIntrinsics(), hintIntrinsics(),
			fixedPointIntrinsics(), maskIntrinsics(), predicatedIntrinsics(), constrainedIntrinsics(),
			x86Intrinsics(), neonIntrinsics(), sveIntrinsics(), amdgpuIntrinsics(),
		} {
			maps.Copy(all, table)
		}
		return all
	})
}

var lanewise = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for name := range floatIntrinsics() {
		names[name], names["vp."+name], names["experimental.constrained."+name] = true, true, true
	}
	return names
})

// graduated renames the intrinsics that were once experimental.
var graduated = strings.NewReplacer("llvm.experimental.vector.", "vector.", "llvm.experimental.stepvector", "stepvector", "llvm.", "")

// Name is empty for a function that is not an intrinsic.
func Name(f *ir.Function) string { return graduated.Replace(f.Intrinsic()) }

var targets = strings.Fields("aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86 xcore")

// IsGeneric reports whether f is an intrinsic that belongs to no target.
func IsGeneric(f *ir.Function) bool {
	prefix, _, _ := strings.Cut(Name(f), ".")
	return prefix != "" && !slices.Contains(targets, prefix)
}

// IsAnnotation reports whether calls to a function mean nothing at run time.
func IsAnnotation(f *ir.Function) bool {
	name := Name(f)
	return strings.HasPrefix(name, "dbg.") || slices.Contains([]string{
		"donothing", "sideeffect", "pseudoprobe", "prefetch", "experimental.noalias.scope.decl", "var.annotation", "fake.use",
	}, name)
}

// IsLanewise reports whether f is an intrinsic on floats that applies its flags to each lane of its operands.
func IsLanewise(f *ir.Function) bool { return lanewise()[Name(f)] }

// TouchesMemory reports whether f is an intrinsic that reads or writes through a pointer.
func TouchesMemory(f *ir.Function) bool {
	return definitions()[Name(f)].traits&touchesMemory != 0
}

// Operands returns the letters for the operands of the named intrinsic.
func Operands(name string) string { return definitions()[name].operands }

// Compile returns the step for a call to an intrinsic.
func Compile(m *memory.Frame, s ops.Instr) func() {
	return compileNamed(m, Name(s.Callee()), s)
}

func compileNamed(m *memory.Frame, name string, s ops.Instr) func() {
	in := definitions()[name]
	if in.compile == nil {
		m.Unsupported(limit.Intrinsic, s.Callee().Name)
	}
	m.Require(s, slices.ContainsFunc(strings.Split(in.operands, " "), s.HasOperands))
	m.Require(s, s.Typ.IsVoid() == (in.traits&void != 0))
	m.Require(s, in.traits&reshapes != 0 || hasOneVectorLength(s))
	if in.traits&guessed != 0 {
		return ops.Sequence(m.Overlook(limit.Reason{Kind: limit.Intrinsic, Subject: s.Callee().Name}), in.compile(m, s))
	}
	return in.compile(m, s)
}

// withOperands returns a call as if it had only its first n arguments.
func withOperands(s ops.Instr, n int) ops.Instr {
	in := *s.Instruction
	in.Operands = in.Operands[:n]
	return ops.Instr{Instruction: &in, Dst: s.Dst, Args: s.Args[:n]}
}

// CompileAs returns the step for something else that computes what the named intrinsic does.
func CompileAs(m *memory.Frame, name string, s ops.Instr) func() {
	return definitions()[name].compile(m, s)
}

func hasOneVectorLength(s ops.Instr) bool {
	var lengths []int
	if s.Typ.IsVector() {
		lengths = append(lengths, len(s.Dst))
	}
	for i, arg := range s.Args {
		if s.ArgType(i).IsVector() {
			lengths = append(lengths, len(arg))
		}
	}
	return len(slices.Compact(lengths)) <= 1
}
