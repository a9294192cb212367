package refine_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/finding"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

const loadAndAdd = `
define i16 @src(ptr %p, i16 %x) {
  %v = load i16, ptr %p, align 1
  %r = add i16 %v, %x
  ret i16 %r
}
define i16 @tgt(ptr %p, i16 %x) {
  %v = load i16, ptr %p, align 1
  %r = add nuw i16 %v, %x
  ret i16 %r
}`

func argument(i int, bits num.Int) witness.Answer {
	return witness.Answer{Question: witness.Question{Slot: witness.Slot{Role: witness.Argument}, Index: i}, Choice: witness.Choice{Bits: bits}}
}

func byteAt(offset int64, b uint64) witness.Answer {
	at := witness.Address{Object: witness.Object{Provided: 1}, Offset: offset}
	return witness.Answer{Question: witness.Question{Slot: witness.Slot{Role: witness.Contents}, Address: at}, Choice: witness.Choice{Bits: num.New(8, b)}}
}

func TestAnInputFromElsewhereIsReplayedAndReduced(t *testing.T) {
	t.Parallel()
	pair := refine.TransformsWithin(parse(t, loadAndAdd))[0]
	input := witness.Input{Answers: []witness.Answer{byteAt(1, 0xff), argument(1, num.New(16, 1000)), byteAt(0, 0x38)}}
	got := explain.Result(refine.Replay(t.Context(), pair.Source, pair.Target, input, refine.Options{}))
	if want := "`%x = 1000`, `i16 -200` at `&obj1`, the source returns `800`"; !strings.Contains(string(got), want) {
		t.Errorf("replayed: %s", got)
	}
	reduced := refine.Reduce(t.Context(), pair.Source, pair.Target, input, refine.Options{}).Counterexample
	want := &finding.Counterexample{
		Kind: "poison", Place: "result", Instruction: "add nuw", Faults: []string{"overflow"},
		Arguments: []finding.Argument{{Name: "%p", Value: "&obj1"}, {Name: "%x", Value: "-1"}},
		Memory:    []finding.Memory{{Address: "&obj1", Type: "i16", Value: "1"}}, Calls: []finding.CallEffect{},
		Source: finding.Outcome{Ending: "returns", Result: "0", Value: "0"},
		Target: finding.Outcome{Ending: "returns", Result: "poison", Value: "poison"},
	}
	if diff := cmp.Diff(want, explain.JSON(reduced)); diff != "" {
		t.Error(diff)
	}
	if got := refine.Replay(t.Context(), pair.Source, pair.Target, witness.Input{}, refine.Options{}); got.Verdict != report.NoCounterexample {
		t.Errorf("on zeros: %s", explain.Result(got))
	}
}

type fixedSolver struct {
	proved    bool
	candidate *witness.Input
}

func (s fixedSolver) Solve(_ context.Context, problem refine.Problem) (bool, refine.Effort) {
	if s.candidate != nil {
		problem.Refutes(*s.candidate)
	}
	return s.proved, refine.Effort{}
}

func TestASolverIsBelievedOnlyAsFarAsItCanBeChecked(t *testing.T) {
	t.Parallel()
	// Squaring hides the one wrong input from the search.
	const rare = `define i1 @src(i64 %x) { ret i1 false }
		define i1 @tgt(i64 %x) ATTRIBUTE {
			%f = freeze i64 %x
			%square = mul i64 %f, %f
			%mixed = call i64 @llvm.bswap(i64 %square)
			%product = mul i64 %mixed, %square
			%r = icmp eq i64 %product, PRODUCT
			ret i1 %r
		}`
	const x = 0x123456789abcdef1
	square := num.New(64, x).Mul(num.New(64, x))
	text := strings.Replace(rare, "PRODUCT", square.Reverse(8).Mul(square).String(), 1)
	inputOf := func(v uint64) *witness.Input {
		return &witness.Input{Answers: []witness.Answer{argument(0, num.New(64, v))}}
	}
	for _, c := range []struct {
		attribute string
		solver    fixedSolver
		want      report.Verdict
	}{
		{"", fixedSolver{proved: true}, report.Confirmed},
		{"nounwind", fixedSolver{proved: true}, report.NoCounterexample},
		{"", fixedSolver{candidate: inputOf(x)}, report.Refuted},
		{"", fixedSolver{candidate: inputOf(7)}, report.NoCounterexample},
	} {
		got := check(t, strings.Replace(text, "ATTRIBUTE", c.attribute, 1), refine.Options{Steps: 5000, Solver: c.solver})
		if got.Verdict != c.want || (got.By == report.BySolver) != (c.want == report.Confirmed) {
			t.Errorf("%+v: %s by %q", c, got.Verdict, got.By)
		}
	}
}

func TestTheInterpreterRunsOneFunction(t *testing.T) {
	t.Parallel()
	interpreter, _ := refine.NewInterpreter(parse(t, "define i8 @f(i8 %x) {\n %r = udiv i8 100, %x\n ret i8 %r\n}").Function("f"))
	if got, _ := interpreter.Run([]witness.Choice{{Bits: num.New(8, 7)}}); explain.Value(*got.Result) != "14" {
		t.Errorf("100 / 7 gives %s", explain.Value(*got.Result))
	}
	if got, _ := interpreter.Run([]witness.Choice{{Bits: num.Zero(8)}}); got.Ending != witness.Undefined {
		t.Errorf("100 / 0 %s", got.Ending)
	}
}

func TestACancelledCheckHasNoVerdict(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	f := parse(t, loadAndAdd).Function("src")
	if got := refine.Check(ctx, f, f, refine.Options{}); got.Verdict != report.NotModelled || !errors.Is(got.Failure, context.Canceled) {
		t.Errorf("%s: %v", got.Verdict, got.Failure)
	}
}

func TestMachineCodeMayWidenALoadButNotLoseAVolatileOne(t *testing.T) {
	t.Parallel()
	const source = "define i8 @src(ptr %p) {\n %r = load volatile i8, ptr %p\n %s = load volatile i8, ptr %p\n ret i8 %r\n}\n"
	const load = "load volatile i32, ptr %p, align 1\n"
	for second, want := range map[string]report.Verdict{"%b = " + load: report.NoCounterexample, "": report.Refuted} {
		text := source + "define i8 @tgt(ptr %p) {\n %a = " + load + second + " %r = trunc i32 %a to i8\n ret i8 %r\n}"
		if got := check(t, text, refine.Options{Steps: quick.Steps, Machine: true}); got.Verdict != want {
			t.Errorf("%s, want %s:\n%s", explain.Result(got), want, text)
		}
	}
}
