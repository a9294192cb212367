package intrinsic_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/exec/intrinsic"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
)

// callOfAnyTypes returns a function that calls an intrinsic with operands of the right kinds, but of any widths and lengths.
func callOfAnyTypes(random *rand.Rand, name, letters string) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	anyType := func(letter rune) string {
		scalars := map[rune]string{'i': pick("i1", "i1", "i8", "i32", "i64"), 'f': pick("half", "float"), 'p': "ptr"}
		scalar, ok := scalars[letter]
		if !ok {
			scalar = scalars[rune("iifp"[random.IntN(4)])]
		}
		return pick(scalar, scalar, "<2 x "+scalar+">", "<4 x "+scalar+">", "<4 x "+scalar+">")
	}
	result := anyType('.')
	var params, args []string
	for i, letter := range letters {
		if letter == 'm' {
			args = append(args, `metadata !"`+pick("round.dynamic", "oeq", "ult")+`"`)
			continue
		}
		t := result
		if letter != '=' {
			t = anyType(letter)
		}
		params = append(params, fmt.Sprintf("%s %%a%d", t, i))
		args = append(args, params[len(params)-1])
		if t[0] == 'i' && random.IntN(2) == 0 {
			args[i] = t + pick(" 0", " 1", " -1")
		}
	}
	call := fmt.Sprintf("@llvm.%s(%s)", name, strings.Join(args, ", "))
	if !strings.Contains(letters, "=") && random.IntN(3) == 0 {
		return fmt.Sprintf("define void @f(%s) {\n  call void %s\n  ret void\n}", strings.Join(params, ", "), call)
	}
	return fmt.Sprintf("define %s @f(%s) {\n  %%r = call %[1]s %[3]s\n  ret %[1]s %%r\n}", result, strings.Join(params, ", "), call)
}

// isRepeat matches the names that share their code with another.
var isRepeat = regexp.MustCompile(`^x86\.(avx|sse\.|ssse3|sse41)|\.(128|256|512)$|^experimental\.constrained\.[^f]|^vp\.[g-r][^.]*$`)

// A pull request may change an intrinsic's signature, so no signature can be relied on.
func TestACallOfAnyTypesRefinesItselfOrIsNotModelled(t *testing.T) {
	t.Parallel()
	random, forms, judged := rand.New(rand.NewPCG(3, 4)), intrinsic.Forms(), 0
	for _, name := range slices.Sorted(maps.Keys(forms)) {
		if isRepeat.MatchString(name) {
			continue
		}
		for letters := range strings.SplitSeq(forms[name], " ") {
			for range 12 {
				text := callOfAnyTypes(random, name, letters)
				module, err := ir.Parse(text, ir.Options{})
				if err != nil {
					t.Fatalf("%v in\n%s", err, text)
				}
				got := refine.Check(t.Context(), module.Function("f"), module.Function("f"), refine.Options{Steps: 2000})
				if got.Failure != nil || got.Verdict == report.Refuted {
					t.Errorf("%s in\n%s", explain.Result(got), text)
					break
				}
				if got.Verdict != report.NotModelled {
					judged++
				}
			}
		}
	}
	if judged < 100 {
		t.Errorf("only %d calls were judged", judged)
	}
}
