package irfix_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"reviewbot/irfix"
)

var skeletonOpcode = regexp.MustCompile(`\bOp(Function(Parameter|End)?|Label|Phi|Branch(Conditional)?|Return(Value)?)\b`)

func compareSkeletons(t *testing.T, n int) {
	text := "declare spir_func void @unused(i32)\n"
	for seed := range n {
		text += newWriter(seed).functionWithPhis(seed)
	}
	var newest irfix.Result
	for _, profile := range []string{"pr93552", "llvm22"} {
		newest = transform(t, "spirv", text, irfix.Options{Profile: profile})
		requireModelled(t, newest)
		// The verifier checks the invariants: the place of PHIs and terminators, dominance and types.
		verify(t, newest.Text)
	}
	want := tool(t, text, "llc-22", "-O0", "-mtriple=spirv64-unknown-unknown")
	requireSame(t, "llc-22", skeletonOpcode.FindAllString(want, -1), skeletonOpcode.FindAllString(newest.Text, -1))
}

var phiConstants = map[string][]string{
	"i32":         {"0", "7", "poison"},
	"<2 x float>": {"zeroinitializer", "<float 1.0, float poison>", "<float 1.0, float 2.0>", "poison"},
	"<3 x i32>":   {"zeroinitializer", "<i32 1, i32 undef, i32 3>", "splat (i32 4)"},
}

// functionWithPhis writes blocks in random order, each reached from the one numbered before it.
func (w *writer) functionWithPhis(number int) string {
	count := 2 + w.IntN(5)
	successors, predecessors := make([][]int, count), make([][]int, count)
	for from := range count - 1 {
		successors[from] = []int{from + 1}
		if other := 1 + w.IntN(count-1); other != from+1 && w.oneIn(2) {
			successors[from] = pick(w, []int{other, from + 1}, []int{from + 1, other})
		}
		for _, to := range successors[from] {
			predecessors[to] = append(predecessors[to], from)
		}
	}
	result := pick(w, "void", "i32")
	w.line("define spir_func %s @f%d(i32 %%n, ptr addrspace(1) %%p) {", result, number)
	for _, block := range append([]int{-1}, w.Perm(count-1)...) {
		w.line("b%d:", block+1)
		w.blockWithPhis(predecessors[block+1])
		switch targets := successors[block+1]; len(targets) {
		case 0:
			w.line("  ret %s", strings.Replace(result, "i32", "i32 %n", 1))
		case 1:
			w.line("  br label %%b%d", targets[0])
		default:
			w.line("  br i1 %s, label %%b%d, label %%b%d", w.define("icmp ult i32 %%n, %d", w.IntN(9)), targets[0], targets[1])
		}
	}
	w.line("}")
	return w.String()
}

func (w *writer) blockWithPhis(predecessors []int) {
	var phis [][2]string
	for range w.IntN(4) * min(len(predecessors), 1) {
		t := pick(w, "i32", "<2 x float>", "<3 x i32>")
		var edges []string
		for _, from := range predecessors {
			edges = append(edges, fmt.Sprintf("[ %s, %%b%d ]", pick(w, phiConstants[t]...), from))
		}
		phis = append(phis, [2]string{t, w.define("phi %s %s", t, strings.Join(edges, ", "))})
	}
	if len(predecessors) == 0 && w.oneIn(2) {
		w.line("  store i32 %%n, ptr %s", w.define("alloca i32"))
	}
	for _, phi := range phis {
		t, value := phi[0], phi[1]
		if t == "<3 x i32>" {
			value = w.define("insertelement %s %s, i32 %%n, i32 %%n", t, w.define("add %s %s, %s", t, value, pick(w, phiConstants[t]...)))
		}
		w.line("  store %s %s, ptr addrspace(1) %s", t, value, w.define("getelementptr %s, ptr addrspace(1) %%p, i32 %%n", t))
	}
}
