package ir_test

import (
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
)

func TestFunctionsAreTheSameButForNames(t *testing.T) {
	t.Parallel()
	const text = `@g = constant i8 1
		declare void @use(i8)
		define i8 @f(i8 %x, i8 %y) {
		entry:
			%v = load i8, ptr @g, !range !0
			call void @use(i8 %x)
			%r = sub i8 %v, %y
			ret i8 %r
		}
		!0 = !{i8 0, i8 2}`
	first := func(text string) *ir.Function {
		m, err := ir.Parse(text, ir.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return m.Functions[1]
	}
	for _, c := range []struct {
		old, replacement string
		want             bool
	}{
		{"@f", "@other", true}, {"%v", "%loaded", true}, {"entry", "start", true}, {"%x", "%z", true},
		{"i8 %x, i8 %y", "i8 %y, i8 %x", false}, {"sub", "sub nsw", false}, {"constant i8 1", "constant i8 0", false},
		{"i8 2}", "i8 3}", false}, {"@use(i8)", "@use(i8) nounwind", false}, {"@use", "@take", false},
	} {
		if got := ir.SameFunction(first(text), first(strings.ReplaceAll(text, c.old, c.replacement))); got != c.want {
			t.Errorf("with %q for %q: %t", c.replacement, c.old, got)
		}
	}
}
