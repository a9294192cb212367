package ir_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
)

// requireSurvival requires that nothing panics, and that valid IR prints as valid IR.
func requireSurvival(t *testing.T, text string, likeOpt bool) {
	t.Helper()
	m, err := read(text, ir.Options{LikeOpt: likeOpt, TypedPointers: !likeOpt})
	if m == nil {
		return
	}
	printed := m.String()
	if err != nil {
		return
	}
	again, err := ir.ParseIn(m, printed)
	if err == nil {
		err = ir.Verify(again)
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, printed)
	}
	for _, f := range again.Functions {
		if f.Err != nil {
			t.Fatalf("%v in\n%s", f.Err, printed)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text, true)
		for part := range strings.SplitSeq(text, "\n\n") {
			f.Add(part, false)
		}
	}
	f.Add("define i8* @f(i8** %p) {\n %v = load i8*, i8** %p\n ret i8* %v\n}", false)
	f.Add("define void @f(label %l) {\n br label %l\n}", false)
	f.Add("declare void @f() allockind(\"free\n,\")", false)
	f.Add("declare newer cc i8 @f()", false)
	f.Fuzz(requireSurvival)
}

// Changing whole tokens gets deeper into the parser than changing bytes does.
func TestTextWithSwappedTokensIsSurvived(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(13, 14))
	token := regexp.MustCompile(`"[^"]*"|[%@!#$]?[-\w.]+:?|\s+|.`)
	for _, text := range slices.Sorted(maps.Values(samples(t))) {
		tokens := token.FindAllString(text, -1)
		for range 100 {
			mutant := slices.Clone(tokens)
			at, from := random.IntN(len(tokens)), random.IntN(len(tokens))
			// A token of the same sort, or a run of tokens, is the likeliest to parse.
			for try := 0; try < 50 && tokens[at][0] != tokens[from][0]; try++ {
				from = random.IntN(len(tokens))
			}
			run := tokens[from:min(from+random.IntN(4), len(tokens))]
			mutant = slices.Replace(mutant, at, min(at+random.IntN(4), len(tokens)), run...)
			requireSurvival(t, strings.Join(mutant, ""), random.IntN(2) == 0)
		}
	}
}
