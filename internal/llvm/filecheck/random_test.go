package filecheck_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// generator writes small check files over a small alphabet, so that matches,
// overlaps and ambiguous captures are common.
type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) several(atMost int, one func() string) string {
	var b strings.Builder
	for range 1 + g.IntN(atMost) {
		b.WriteString(one())
	}
	return b.String()
}

// regex has no anchor within a group and counts no group: LLVM's own engine gets some of those wrong.
func (g generator) regex(depth int) string {
	return g.pick("^", "", "", "", "", "", "", "") + g.choice(depth) + g.pick("$", "", "", "", "", "", "", "")
}

func (g generator) choice(depth int) string {
	regex := g.several(2, func() string {
		atom := g.pick("a", "b", "1", ".", ".", "[ab]", "[^a]", "[0-9]", " ", "[[:space:]]", "[-a-b]")
		if depth > 0 && g.IntN(4) == 0 {
			return "(" + g.choice(depth-1) + ")" + g.pick("", "*", "+", "?")
		}
		return atom + g.pick("", "", "*", "*", "+", "?", "{1,2}()", "{2,}()")
	})
	if g.IntN(8) == 0 {
		return regex + "|" + g.choice(0)
	}
	return regex
}

func (g generator) part() string {
	switch g.IntN(12) {
	case 0, 1, 2:
		return "{{" + g.regex(2) + "}}"
	case 3, 4:
		return "[[" + g.pick("X", "$Y") + ":" + g.regex(1) + "]]"
	case 5:
		return g.pick("[[X]]", "[[$Y]]")
	case 6:
		return g.pick("[[#N:]]", "[[#N+1]]", "[[#]]", "[[#%x,H:]]", "[[#%.2d,sub(N,1)]]", "[[@LINE]]")
	}
	return g.pick("a", "b", "ab", " a", "1", "A")
}

func (g generator) directive() string {
	switch kind := g.pick("", "", "", "-NEXT", "-SAME", "-NOT", "-DAG", "-DAG", "-LABEL", "-EMPTY", "-COUNT-2"); kind {
	case "-EMPTY":
		return "CHECK-EMPTY:\n"
	case "-LABEL":
		return "CHECK-LABEL: " + g.pick("ab", "1", "b{{.}}") + "\n"
	default:
		return "CHECK" + kind + ": " + g.several(3, g.part) + "\n"
	}
}

// agreeOnRandomFiles tolerates one file in a thousand, as LLVM's engine crashes or errs on a few back-references.
func agreeOnRandomFiles(t *testing.T, count int) (summary string) {
	t.Helper()
	peer := newOracle(t)
	statuses, disagreements := map[int]int{}, 0
	for seed := range count {
		g := generator{rand.New(rand.NewPCG(uint64(seed), 1))}
		checks := "CHECK: {{^}}\n" + g.several(4, g.directive)
		input := g.several(80, func() string { return g.pick("a", "a", "b", "b", "ab", "1", "2", " ", "\n", "A") })
		args := strings.Fields("-DX=a -D$Y=b -D#N=1 " + g.pick("", "", "", "--match-full-lines", "--strict-whitespace",
			"--enable-var-scope", "--allow-deprecated-dag-overlap", "--implicit-check-not=2a", "--ignore-case"))
		want := peer.run(t, checks, input, args)
		if got := ours(checks, input, args); !got.equal(want) {
			disagreements++
			t.Logf("seed %d: got %v, FileCheck %v, with %q on %q:\n%s", seed, got, want, args, input, checks)
		}
		statuses[want.Status]++
	}
	if disagreements > count/1000 {
		t.Fail()
	}
	return fmt.Sprintf("%d random files, %d disagreements; by FileCheck's exit status: %v", count, disagreements, statuses)
}

func TestAgreesOnRandomFiles(t *testing.T) { agreeOnRandomFiles(t, 60) }
