package ir_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/testenv"
)

// mutationSubjects returns the samples, random functions, and one in n of the corpus's files that have phis.
func mutationSubjects(t *testing.T, n int) []string {
	t.Helper()
	subjects := append(slices.Sorted(maps.Values(samples(t))), stress(t, 1, 40), stress(t, 2, 80))
	for _, c := range testenv.Every(n, testenv.Corpus(t, "lit")) {
		text := testenv.ReadFile(t, c.Files[0])
		if c.ValidInLLVM22 && len(text) < 30_000 && strings.Contains(text, " phi ") && !strings.Contains(text, "@llvm.") {
			subjects = append(subjects, text)
		}
	}
	return subjects
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// mutate makes one change that may or may not leave the module valid.
func mutate(random *rand.Rand, m *ir.Module) {
	var everywhere []*ir.Instruction
	for _, f := range m.Functions {
		everywhere = slices.AppendSeq(everywhere, f.Instructions)
	}
	if everywhere == nil {
		return
	}
	inst := pick(random, everywhere)
	f := inst.Block.Func
	local := slices.Collect(f.Instructions)
	other := pick(random, local)
	switch random.IntN(7) {
	case 0:
		if inst != other && !inst.Op.IsTerminator() {
			inst.Erase()
			inst.InsertBefore(other)
		}
	case 1:
		if !inst.Op.IsTerminator() && (inst.Name != "" || inst.Typ.IsVoid()) {
			inst.Erase()
		}
	case 2:
		replaceOperand(random, inst, func(ir.Value) []*ir.Instruction { return local })
	case 3:
		replaceOperand(random, inst, func(old ir.Value) []*ir.Instruction {
			return slices.DeleteFunc(local, func(i *ir.Instruction) bool { return !i.Typ.Equal(old.Type()) })
		})
	case 4:
		if branch := inst.Block.Terminator(); branch.Op == ir.OpBr || branch.Op == ir.OpSwitch {
			branch.Operands[len(branch.Operands)-1] = other.Block
		}
	case 5:
		mutatePhi(random, slices.DeleteFunc(local, func(i *ir.Instruction) bool { return len(i.Incoming) == 0 }), other.Block)
	case 6:
		if inst.Op.IsCast() {
			inst.Op = ir.OpTrunc + ir.Opcode(random.IntN(int(ir.OpAddrSpaceCast-ir.OpTrunc)+1))
		} else if inst.Op.IsBinary() {
			inst.Op, inst.Flags = ir.OpAdd+ir.Opcode(random.IntN(int(ir.OpXor-ir.OpAdd)+1)), 0
		}
		if inst.Op.IsCast() {
			inst.Flags = 0
		}
	}
}

func replaceOperand(random *rand.Rand, inst *ir.Instruction, candidates func(old ir.Value) []*ir.Instruction) {
	if len(inst.Operands) == 0 {
		return
	}
	operand := &inst.Operands[random.IntN(len(inst.Operands))]
	values := slices.DeleteFunc(candidates(*operand), func(i *ir.Instruction) bool { return i.Typ.IsVoid() })
	if len(values) > 0 {
		*operand = pick(random, values)
	}
}

func mutatePhi(random *rand.Rand, phis []*ir.Instruction, block *ir.Block) {
	if len(phis) == 0 {
		return
	}
	switch phi := pick(random, phis); random.IntN(3) {
	case 0:
		phi.Operands, phi.Incoming = phi.Operands[1:], phi.Incoming[1:]
	case 1:
		phi.AddIncoming(phi.Operands[0], block)
	case 2:
		random.Shuffle(len(phi.Incoming), func(i, j int) { phi.Incoming[i], phi.Incoming[j] = phi.Incoming[j], phi.Incoming[i] })
	}
}

type agreement struct {
	valid, invalid int
	disagreements  []string
}

// measureAgreement judges each mutant as a model and as text. The text decides, since printing can
// mend a model: a call's type, for one, is read from its arguments.
func measureAgreement(t *testing.T, subjects []string, rounds int) agreement {
	t.Helper()
	random := rand.New(rand.NewPCG(7, 8))
	var result agreement
	for _, text := range subjects {
		original := mustRead(t, text).String()
		for range rounds {
			m := mustRead(t, original)
			mutate(random, m)
			mutant := m.String()
			if mutant == original {
				continue
			}
			_, theirs := opt(t, mutant, "-passes=verify", "-disable-output")
			_, ours := read(mutant, ir.Options{})
			switch {
			case (ours == nil) != (theirs == nil), theirs != nil && ir.Verify(m) == nil:
				result.disagreements = append(result.disagreements, fmt.Sprintf("ours: %v\nopt: %.400v", ours, theirs))
			case ours == nil:
				result.valid++
			default:
				result.invalid++
			}
		}
	}
	return result
}

func TestVerifierAgreesWithOptOnMutants(t *testing.T) {
	t.Parallel()
	result := measureAgreement(t, mutationSubjects(t, 40), 8)
	for _, disagreement := range result.disagreements {
		t.Error(disagreement)
	}
	if result.valid < 5 || result.invalid < 5 {
		t.Errorf("too one-sided to show much: %d valid and %d invalid mutants", result.valid, result.invalid)
	}
}

func TestVerifierNamesTheFaultAndItsLine(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ body, want string }{
		{"%a = add i32 %b, 1\n%b = add i32 1, 1\nret void", "2:1: instruction %b does not dominate all uses"},
		{"%a = add i32 %a, 1\nret void", "2:1: instruction %a does not dominate"},
		{"br i1 %c, label %l, label %r\nl:\n%v = add i8 1, 1\nbr label %r\nr:\nstore i8 %v, ptr null\nret void", "7:1: instruction %v does not"},
		{"br label %l\nl:\nfence acquire\n%p = phi i8 [0, %0]\nret void", "5:1: PHI nodes not grouped"},
		{"br i1 %c, label %l, label %l\nl:\n%p = phi i8 [0, %0]\nret void", "4:1: PHI node %p has 1 entries for 2"},
		{"br i1 %c, label %l, label %l\nl:\n%p = phi i8 [0, %0], [1, %0]\nret void", "different values for %0"},
		{"br label %l\nl:\n%p = phi i8 [0, %l]\nret void", "entry for %l that matches no edge"},
		{"br label %0", "the entry block has a predecessor"},
		{"ret i8 0", "ret returns i8, but the function returns void"},
		{"%l = load atomic i7, ptr null acquire, align 1\nret void", "cannot have type i7"},
		{"store atomic i8 0, ptr null acquire, align 1\nret void", "store cannot be acquire"},
		{"%r = call i8 @llvm.ctlz.i8(i8 0, i1 %c)\nret void", "argument 2 of @llvm.ctlz.i8 must be a number"},
		{"%r = call i8 @llvm.umax.i8(i8 0, i1 %c)\nret void", "cannot have type i8 (i8, i1)"},
		{"call void @f(i1 nonnull %c)\nret void", "attribute nonnull does not apply to i1"},
		{"invoke void @f(i1 %c) to label %l unwind label %l\nl:\nret void", "does not start with a pad"},
	} {
		m, err := ir.Parse("define void @f(i1 %c) {\n"+test.body+"\n}", ir.Options{})
		if err != nil || m.Function("f").Err != nil {
			t.Fatalf("%s\ndoes not parse: %v", test.body, errors.Join(err, ir.VerifyFunction(m.Function("f"))))
		}
		if err := ir.VerifyFunction(m.Function("f")); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s\ngot %v, want %q", test.body, err, test.want)
		}
	}
}

func TestALandingPadCatchesOnlyPointers(t *testing.T) {
	t.Parallel()
	m, err := ir.Parse(`define void @f() personality ptr null {
  invoke void @f() to label %end unwind label %pad
pad:
  %e = landingpad i8 catch <2 x ptr> zeroinitializer
  br label %end
end:
  ret void
}`, ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := ir.VerifyFunction(m.Functions[0]); err == nil || !strings.Contains(err.Error(), "catches a pointer") {
		t.Errorf("got %v", err)
	}
}
