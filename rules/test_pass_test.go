package rules

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/digest"
	"reviewbot/internal/testenv"
)

func TestATestWithTooManyRunLinesIsSkipped(t *testing.T) {
	c := changetest.FromTexts(nil, map[string]string{"llvm/test/t.ll": strings.Repeat("; RUN: a\n", 15_000)})
	if _, skips := Run(c, c.Files, DefaultConfig()); len(skips) != 1 || !strings.Contains(string(skips[0].Reason), "too many RUN lines") {
		t.Errorf("got %v", skips)
	}
}

// Each fixture of a test rule is also a seed.
func FuzzTestRules(f *testing.F) {
	for _, rule := range testRules {
		names, _ := filepath.Glob("testdata/" + rule.ID + "/*.ll")
		for _, name := range names {
			f.Add(testenv.ReadFile(f, name))
		}
	}
	settings := DefaultConfig()
	f.Fuzz(func(t *testing.T, text string) {
		base := map[string]string{"llvm/test/Transforms/t.ll": text[:len(text)/2]}
		c := changetest.FromTexts(base, map[string]string{"llvm/test/Transforms/t.ll": text})
		if _, skips := Run(c, c.Files, settings); strings.Contains(fmt.Sprint(skips), "panic") {
			t.Error(skips)
		}
		digest.Test("t.ll", text[:len(text)/2], text)
	})
}
