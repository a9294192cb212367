package assembly_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// bug is a real miscompile of an older llc, with the test as that release and a later one would write it.
type bug struct {
	ID, Target string
	// Visible is false if the CHECK lines cannot show it.
	Visible  bool
	Expected map[string]string
}

func corpus(t *testing.T) []bug {
	var bugs []bug
	for line := range strings.Lines(testenv.ReadFile(t, testenv.Shared(t, "corpus", "backend", "manifest.jsonl"))) {
		var b bug
		if err := json.Unmarshal([]byte(line), &b); err != nil {
			t.Fatal(err)
		}
		bugs = append(bugs, b)
	}
	return bugs
}

// isRefuted tells whether the bad test is, and fails the test if the good one is.
func (b bug) isRefuted(t *testing.T) (refuted bool) {
	for file, expected := range b.Expected {
		checks := judgeNew(t, "llvm/test/CodeGen/"+file, testenv.ReadFile(t, testenv.Shared(t, "corpus", b.ID, file))).Checks
		t.Logf("%s/%s: %v", b.ID, file, checks)
		switch {
		case !slices.ContainsFunc(checks, func(c report.Check) bool { return c.Verdict == report.Refuted }):
		case expected == "correct":
			t.Errorf("%s/%s is refuted", b.ID, file)
		default:
			refuted = true
		}
	}
	return refuted
}

func TestRealMiscompilesAreRefutedAndTheirFixesAreNot(t *testing.T) {
	bugs := slices.DeleteFunc(corpus(t), func(b bug) bool { return testenv.SetAside(b.ID) })
	refuted := 0
	for _, b := range bugs {
		if b.isRefuted(t) {
			refuted++
		}
	}
	if refuted*4 < len(bugs)*3 {
		t.Errorf("only %d of %d are refuted", refuted, len(bugs))
	}
}
