package mir_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"reviewbot/internal/lift/mir"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
)

func function(body string) mir.Function {
	f := mir.Function{Name: "f"}
	for line := range strings.Lines(body) {
		f.Body = append(f.Body, mir.Line{Number: len(f.Body) + 1, Text: strings.TrimSpace(line)})
	}
	return f
}

// example is a file of testdata/pairs.txtar.
type example struct{ name, triple, want, before, after string }

func examples(tb testing.TB) []example {
	archive, err := txtar.ParseFile("testdata/pairs.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	var all []example
	for _, file := range archive.Files {
		header, bodies, _ := strings.Cut(string(file.Data), "\n")
		e := example{name: file.Name}
		e.triple, e.want, _ = strings.Cut(header, ": ")
		e.before, e.after, _ = strings.Cut(bodies, "=>\n")
		all = append(all, e)
	}
	return all
}

func emptyModule(tb testing.TB, triple string) *ir.Module {
	module, err := ir.Parse("", ir.Options{Triple: triple})
	if err != nil {
		tb.Fatal(err)
	}
	return module
}

func check(t *testing.T, pair *mir.Lifted) refine.Result {
	pair.Options.Steps = 30_000
	return refine.Check(t.Context(), pair.Source, pair.Target, pair.Options)
}

func TestPairsGetTheirVerdicts(t *testing.T) {
	for _, e := range examples(t) {
		pair, reason := mir.Lift(emptyModule(t, e.triple), function(e.before), function(e.after))
		got := string(reason)
		if reason == "" {
			result := check(t, pair)
			got = strings.NewReplacer("confirmed", "right", "no-counterexample", "right").Replace(string(result.Verdict)) + ": " + string(explain.Result(result))
		}
		if !strings.HasPrefix(got, e.want) {
			t.Errorf("%s: got %s, want %s", e.name, got, e.want)
		}
	}
}

func FuzzLift(f *testing.F) {
	for _, e := range examples(f) {
		f.Add(e.before, e.after)
	}
	module := emptyModule(f, "aarch64")
	f.Fuzz(func(t *testing.T, before, after string) {
		mir.Split(before)
		if pair, reason := mir.Lift(module, function(before), function(after)); (pair == nil) == (reason == "") {
			t.Errorf("got %v and %q", pair, reason)
		}
	})
}
