package irfix_test

import (
	"testing"

	"reviewbot/internal/testenv"
	"reviewbot/irfix"
)

func FuzzTransform(f *testing.F) {
	vectors, swaps := newWriter(1), newWriter(1)
	vectors.vectorFunction(0)
	swaps.line("declare void @use(i32*)\ndeclare void @useAll(<2 x i32*>)")
	swaps.loopWithGEPs(0)
	for _, seed := range []string{
		newWriter(1).moduleWithLists(), vectors.String(), swaps.String(),
		"@g = external global i8\n" + newWriter(1).straightLineFunction(0), newWriter(1).functionWithPhis(0),
	} {
		f.Add(seed)
	}
	f.Fuzz(requireRepeatable)
}

func TestEveryProfileCopesWithMergedTests(t *testing.T) {
	for _, c := range testenv.Every(60, testenv.Corpus(t, "lit")) {
		if text := testenv.ReadFile(t, c.Files[0]); len(text) < 20_000 {
			t.Run(c.ID, func(t *testing.T) { requireRepeatable(t, text) })
		}
	}
}

// requireRepeatable requires every profile to give an output or an error, and the same one each time.
func requireRepeatable(t *testing.T, text string) {
	for _, r := range irfix.References() {
		for _, profile := range r.Profiles {
			options := irfix.Options{Profile: profile}
			first, err := irfix.Transform(r.Name, text, options)
			second, err2 := irfix.Transform(r.Name, text, options)
			if first.Text != second.Text || (err == nil) != (err2 == nil) {
				t.Errorf("%s in %s differs between runs", r.Name, profile)
			}
		}
	}
}
