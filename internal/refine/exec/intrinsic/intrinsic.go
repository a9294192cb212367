// Package intrinsic holds the meaning of LLVM's intrinsics. To add one, add a row to the table of
// its family, such as integer.go; most need only a function on numbers.
package intrinsic

import (
	"maps"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
)

// definition is the meaning of one of LLVM's own functions.
type definition struct {
	// operands has a letter for each: i an integer, f a float and p a pointer, or a vector
	// of such; = the result's type; . anything. Other forms of it follow after spaces.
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
var definitions = map[string]definition{}

func init() {
	for _, table := range []map[string]definition{
		integerIntrinsics(), floatIntrinsics(), vectorIntrinsics(), memoryIntrinsics(), hintIntrinsics(), x86Shifts(),
		fixedPointIntrinsics(), maskIntrinsics(), predicatedIntrinsics(),
	} {
		maps.Copy(definitions, table)
	}
}

// graduated renames the intrinsics that were once experimental.
var graduated = strings.NewReplacer("llvm.experimental.vector.", "vector.", "llvm.experimental.stepvector", "stepvector", "llvm.", "")

// Name is empty for a function that is not an intrinsic.
func Name(f *ir.Function) string { return graduated.Replace(f.Intrinsic()) }

// IsAnnotation reports whether calls to a function mean nothing at run time.
func IsAnnotation(f *ir.Function) bool {
	name := Name(f)
	return strings.HasPrefix(name, "dbg.") || slices.Contains([]string{
		"donothing", "sideeffect", "pseudoprobe", "prefetch", "experimental.noalias.scope.decl", "var.annotation", "fake.use",
	}, name)
}

// IsModelled reports whether the table has an intrinsic.
func IsModelled(f *ir.Function) bool { return definitions[Name(f)].compile != nil }

// TouchesMemory reports whether f is an intrinsic that reads or writes through a pointer.
func TouchesMemory(f *ir.Function) bool {
	return definitions[Name(f)].traits&touchesMemory != 0
}

// Forms returns the letters for the operands of each intrinsic, by name.
func Forms() map[string]string {
	forms := map[string]string{}
	for name, in := range definitions {
		forms[name] = in.operands
	}
	return forms
}

// Compile returns the step for a call to an intrinsic that is modelled.
func Compile(m *memory.Frame, s ops.Instr) func() {
	in := definitions[Name(s.Callee())]
	m.Require(s, slices.ContainsFunc(strings.Split(in.operands, " "), s.HasOperands))
	m.Require(s, s.Typ.IsVoid() == (in.traits&void != 0))
	m.Require(s, in.traits&reshapes != 0 || hasOneVectorLength(m, s))
	return in.compile(m, s)
}

// CompileAs returns the step for something else that computes what the named intrinsic does.
func CompileAs(m *memory.Frame, name string, s ops.Instr) func() {
	return definitions[name].compile(m, s)
}

func hasOneVectorLength(m *memory.Frame, s ops.Instr) bool {
	var lengths []int
	for _, t := range append([]*ir.Type{s.Typ}, s.Call.Sig.Params...) {
		if t.IsVector() {
			lengths = append(lengths, len(m.ShapeOf(t).Lanes))
		}
	}
	return len(slices.Compact(lengths)) <= 1
}

func hintIntrinsics() map[string]definition {
	first := func(_ *memory.Frame, s ops.Instr) func() { return ops.Move(s.Dst, s.Args[0]) }
	return map[string]definition{
		"expect":                  define("==", first),
		"expect.with.probability": define("==f", first),
		"arithmetic.fence":        define("=", first),
		"ssa.copy":                define("=", first),
		"threadlocal.address":     define("=", first),
		"stacksave":               define("", (*memory.Frame).SaveStack),
		"stackrestore":            define("p", (*memory.Frame).RestoreStack).with(void),
		"assume":                  define("i", assume).with(void),
	}
}
