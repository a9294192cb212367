package litrules_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/digest"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
	"reviewbot/rules/internal/litrules"
	"reviewbot/rules/internal/ruletest"
)

func TestFixtures(t *testing.T) { ruletest.Check(t, litrules.Language) }

func TestATestWithTooManyRunLinesIsSkipped(t *testing.T) {
	c := changetest.FromTexts(nil, map[string]string{"llvm/test/t.ll": strings.Repeat("; RUN: a\n", 15_000)})
	if _, skips := rules.Run(c, c.Files, rules.DefaultConfig()); len(skips) != 1 || !strings.Contains(string(skips[0].Reason), "too many RUN lines") {
		t.Errorf("got %v", skips)
	}
}

func TestNoRuleSpeaksIfARunLineIsNotUnderstood(t *testing.T) {
	for _, command := range []string{"llc %s | FileCheck %s --novel-prefix=A", "llc %s | FileCheck %s --check-prefix=A+B", "llc %s $(flags)"} {
		c := changetest.FromTexts(nil, map[string]string{"llvm/test/t.ll": "; RUN: " + command + "\n; A-LABEL: f\n; CHECK-NEXT ret\n"})
		findings, skips := rules.Run(c, c.Files, rules.DefaultConfig())
		if len(findings) > 0 || len(skips) != 1 || !strings.Contains(string(skips[0].Reason), "line 1 is not understood") {
			t.Errorf("%s: got %v and %v", command, findings, skips)
		}
	}
}

// Each fixture of a test rule is also a seed.
func FuzzTestRules(f *testing.F) {
	for _, rule := range litrules.Language.Rules {
		names, _ := filepath.Glob("testdata/" + rule.ID + "/*.ll")
		for _, name := range names {
			f.Add(testenv.ReadFile(f, name))
		}
	}
	settings := rules.DefaultConfig()
	f.Fuzz(func(t *testing.T, text string) {
		base := map[string]string{"llvm/test/Transforms/t.ll": text[:len(text)/2]}
		c := changetest.FromTexts(base, map[string]string{"llvm/test/Transforms/t.ll": text})
		if _, skips := rules.Run(c, c.Files, settings); strings.Contains(fmt.Sprint(skips), "panic") {
			t.Error(skips)
		}
		digest.Test("t.ll", text[:len(text)/2], text)
	})
}
