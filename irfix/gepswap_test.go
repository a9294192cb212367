package irfix_test

import (
	"fmt"
	"strings"
	"testing"

	"reviewbot/irfix"
)

func compareSwaps(t *testing.T, n int) {
	w := newWriter(0)
	w.line("declare void @use(i32*)\ndeclare void @useAll(<2 x i32*>)")
	mayPoison := map[int]bool{}
	for i := range n {
		if line, poison := w.loopWithGEPs(i); poison {
			mayPoison[line] = true
		}
	}
	result := transform(t, "instcombine", w.String(), irfix.Options{})
	verify(t, result.Text)

	// Other folds of LLVM 14 add nonnull to the calls.
	want := strings.ReplaceAll(tool(t, w.String(), "opt-14", "-S", "-passes=require<loops>,instcombine"), " nonnull", "")
	requireSame(t, "opt-14", moduleLines(want), moduleLines(result.Text))
	requireSame(t, "a second run", moduleLines(result.Text), moduleLines(transform(t, "instcombine", result.Text, irfix.Options{}).Text))
	if got := warnedLines(result); fmt.Sprint(got) != fmt.Sprint(mayPoison) {
		t.Errorf("new poison is reported on lines %v, want %v", got, mayPoison)
	}
}

// offset is an index, with its sign if that is known.
type offset struct {
	text            string
	sign            int
	vector, variant bool
}

func (w *writer) offset(variant bool) offset {
	o := offset{vector: w.oneIn(3), variant: variant}
	t, narrow, name := "i64", "i32", "%scalar"
	if o.vector {
		t, narrow, name = "<2 x i64>", "<2 x i32>", "%vector"
	}
	switch {
	case variant:
		o.sign = w.IntN(2)
		loaded := w.define("load volatile %s, %s* %ss, align 8", narrow, narrow, name)
		o.text = w.define("%s %s %s to %s", [...]string{"sext", "zext"}[o.sign], narrow, loaded, t)
	case w.oneIn(3):
		o.text = name
	default:
		o.sign = pick(w, -1, 1)
		o.text = fmt.Sprint(o.sign * (1 + w.IntN(90)))
		if o.vector {
			o.text = fmt.Sprintf("<i64 %s, i64 %d>", o.text, o.sign*80)
		}
	}
	o.text = t + " " + o.text
	return o
}

// loopWithGEPs writes a loop with a chain of two GEPs. It returns the line of the
// second, and whether they are swapped so that poison may result.
func (w *writer) loopWithGEPs(number int) (line int, poison bool) {
	pointer := map[bool]string{false: "i32*", true: "<2 x i32*>"}
	use := map[bool]string{false: "use", true: "useAll"}
	vector := w.oneIn(4)
	w.line("define void @f%d(%s %%base, i64 %%scalar, <2 x i64> %%vector, i32* %%scalars, <2 x i32>* %%vectors, i1 %%again) {", number, pointer[vector])
	w.line("entry:\n  br label %%loop\nloop:")
	// Two constants would merge, and differently from release to release.
	variants := pick(w, [2]bool{true, false}, [2]bool{true, false}, [2]bool{true, false}, [2]bool{false, true}, [2]bool{true, true})
	first, second := w.offset(variants[0]), w.offset(variants[1])
	flags := [2]string{pick(w, "", "inbounds", "inbounds"), pick(w, "", "inbounds", "inbounds")}

	inner := w.define("getelementptr %s i32, %s %%base, %s", flags[0], pointer[vector], first.text)
	vector = vector || first.vector
	shared := w.oneIn(6)
	if shared {
		w.line("  call void @%s(%s %s)", use[vector], pointer[vector], inner)
	}
	line = w.nextLine()
	outer := w.define("getelementptr %s i32, %s %s, %s", flags[1], pointer[vector], inner, second.text)
	vector = vector || second.vector
	w.line("  call void @%s(%s %s)\n  br i1 %%again, label %%loop, label %%exit\nexit:\n  ret void\n}", use[vector], pointer[vector], outer)

	swapped := first.variant && !second.variant && !shared
	safe := flags[0] == flags[1] && (flags[0] == "" || first.sign*second.sign > 0)
	return line, swapped && !safe
}
