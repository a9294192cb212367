package smt_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/refine"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// randomPair is a short function of two i3, and the same with one instruction replaced.
func randomPair(random *rand.Rand, operations []operation) string {
	const length = 3
	values := []string{"%x", "%y"}
	instruction := func(n int) string {
		pick := func() string {
			if random.IntN(3) == 0 {
				return fmt.Sprint(random.IntN(8) - 4)
			}
			return values[random.IntN(2+n)]
		}
		o, name := operations[random.IntN(len(operations))], fmt.Sprintf("%%v%d", n)
		text := o.text + "\n" + name + map[string]string{
			"i1": " = select i1 %r, T %a, T %c", "i2": " = sext i2 %r to T", "i3": " = bitcast T %r to T", "i70": " = trunc i70 %r to T",
		}[o.result]
		return strings.NewReplacer("T", "i3", "%a", pick(), "%b", pick(), "%c", pick(), "%r", name+"r", "%o", name+"o").Replace(text)
	}
	var source []string
	for n := range length {
		source, values = append(source, instruction(n)), append(values, fmt.Sprintf("%%v%d", n))
	}
	target, changed := slices.Clone(source), random.IntN(length)
	target[changed] = instruction(changed)
	const function = "define i3 @%s(i3 %%x, i3 %%y) {\n%s\nret i3 %s\n}\n"
	last := values[len(values)-1]
	return fmt.Sprintf(function, "src", strings.Join(source, "\n"), last) + fmt.Sprintf(function, "tgt", strings.Join(target, "\n"), last)
}

// agreeOnRandomPairs holds a solver to the verdicts of trying every input, and counts them.
func agreeOnRandomPairs(t *testing.T, name string, pairs int) map[report.Verdict]int {
	t.Helper()
	solver, random, operations := open(t, name), rand.New(rand.NewPCG(2, 2)), integerOperations("i3")
	counts := map[report.Verdict]int{}
	for counts[report.Confirmed]+counts[report.Refuted] < pairs {
		text := randomPair(random, operations)
		pair := refine.TransformsWithin(parse(t, text))[0]
		tried := refine.Check(t.Context(), pair.Source, pair.Target, refine.Options{Steps: 20_000})
		if tried.Verdict != report.Confirmed && (tried.Verdict != report.Refuted || tried.Counterexample.Weakness != witness.NotWeak) {
			continue
		}
		counts[tried.Verdict]++
		if got := solve(t, solver, pair.Source, pair.Target); got != tried.Verdict {
			t.Fatalf("%s by %s, but %s by the interpreter:\n%s", got, name, tried.Verdict, text)
		}
	}
	return counts
}

func TestSolversAgreeWithTheInterpreterOnRandomPairs(t *testing.T) {
	t.Parallel()
	for _, name := range solvers {
		if counts := agreeOnRandomPairs(t, name, 40); counts[report.Confirmed] == 0 || counts[report.Refuted] == 0 {
			t.Errorf("the pairs are all of one kind: %v", counts)
		}
	}
}
