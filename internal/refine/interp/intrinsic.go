package interp

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// intrinsic is the meaning of one of LLVM's own functions.
type intrinsic struct {
	// operands has a letter for each: i an integer, f a float and p a pointer, or a vector
	// of such; = the result's type; . anything. Other forms of it follow after spaces.
	operands string
	compile  func(m *machine, s site) func()
}

// intrinsics is keyed by name, without "llvm." and the types.
var intrinsics = map[string]intrinsic{}

func init() {
	for _, table := range []map[string]intrinsic{
		integerIntrinsics(), floatIntrinsics(), vectorIntrinsics(), memoryIntrinsics(), hintIntrinsics(), x86Shifts(),
		fixedPointIntrinsics(), maskIntrinsics(), predicatedIntrinsics(),
	} {
		maps.Copy(intrinsics, table)
	}
}

// graduated renames the intrinsics that were once experimental.
var graduated = strings.NewReplacer("llvm.experimental.vector.", "vector.", "llvm.experimental.stepvector", "stepvector", "llvm.", "")

// baseName is empty for a function that is not an intrinsic.
func baseName(f *ir.Function) string { return graduated.Replace(f.Intrinsic()) }

// isAnnotation reports whether calls to a function mean nothing at run time.
func isAnnotation(f *ir.Function) bool {
	name := baseName(f)
	return strings.HasPrefix(name, "dbg.") || slices.Contains([]string{
		"donothing", "sideeffect", "pseudoprobe", "prefetch", "experimental.noalias.scope.decl", "var.annotation", "fake.use",
	}, name)
}

// callsIntoMemory reports whether in calls a function that is known to read or write through a pointer.
func callsIntoMemory(in *ir.Instruction) bool {
	if in.Call == nil {
		return false
	}
	f := in.Callee()
	return f != nil && (library[f.Name].access != ir.NoAccess || accessingIntrinsic.MatchString(baseName(f)))
}

var accessingIntrinsic = regexp.MustCompile(`mem(cpy|move|set)|load|store|gather|scatter|histogram`)

func (m *machine) intrinsic(s site) func() {
	name := baseName(s.Callee())
	in := intrinsics[name]
	m.require(s, slices.ContainsFunc(strings.Split(in.operands, " "), s.hasOperands))
	m.require(s, s.Typ.IsVoid() == voidIntrinsic.MatchString(name))
	m.require(s, reshapingIntrinsic.MatchString(name) || m.hasOneVectorLength(s))
	return in.compile(m, s)
}

var (
	voidIntrinsic      = regexp.MustCompile(`mem(cpy|move|set)|store|scatter|histogram|lifetime|assume`)
	reshapingIntrinsic = regexp.MustCompile(`^vector\.((de)?interleave|extract$|insert|partial)|^x86`)
)

func (m *machine) hasOneVectorLength(s site) bool {
	var lengths []int
	for _, t := range append([]*ir.Type{s.Typ}, s.Call.Sig.Params...) {
		if t.IsVector() {
			lengths = append(lengths, len(m.shapeOf(t).lanes))
		}
	}
	return len(slices.Compact(lengths)) <= 1
}

func (s site) hasOperands(letters string) bool {
	if len(letters) != len(s.Operands) {
		return false
	}
	for i, letter := range letters {
		t := s.argType(i)
		if letter == 'i' && !t.Scalar().IsInt() || letter == 'f' && !t.Scalar().IsFloat() ||
			letter == 'p' && !t.Scalar().IsPointer() || letter == '=' && !t.Equal(s.Typ) {
			return false
		}
	}
	return true
}

// require refuses a call that is not of the form that an intrinsic is known to have.
func (m *machine) require(s site, ok bool) {
	if !ok {
		m.unsupported("this form of %s is not modelled", s.Callee().Name)
	}
}

// immediate returns an argument that must be a constant.
func (m *machine) immediate(s site, i int) int64 {
	n, ok := s.Operands[i].(*ir.ConstInt)
	m.require(s, ok)
	return n.Int64()
}

func hintIntrinsics() map[string]intrinsic {
	first := func(_ *machine, s site) func() { return move(s.dst, s.args[0]) }
	return map[string]intrinsic{
		"expect":                  {"==", first},
		"expect.with.probability": {"==f", first},
		"arithmetic.fence":        {"=", first},
		"ssa.copy":                {"=", first},
		"threadlocal.address":     {"=", first},
		"stacksave":               {"", (*machine).saveStack},
		"stackrestore":            {"p", (*machine).restoreStack},
		"assume":                  {"i", (*machine).assume},
	}
}
