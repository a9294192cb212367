package cpprules_test

import (
	"strings"
	"testing"

	"reviewbot/internal/testenv"
	"reviewbot/rules/internal/cpprules"
	"reviewbot/rules/internal/engine"
	"reviewbot/rules/internal/ruletest"
)

// checkExamples checks that a rule's Bad draws it, and its Good does not.
func checkExamples(t *testing.T, language *engine.Language, rule engine.Info) {
	t.Helper()
	for example, want := range map[string]bool{rule.Doc.Bad: true, rule.Doc.Good: false} {
		if rule.ID != "static-over-anonymous-namespace" {
			example = "void f(IRBuilder<> &Builder, PHINode *Phi, Value *V) {\n" + strings.TrimSuffix(example, ";") + ";\n}\n"
		}
		findings := ruletest.Parse(t, language, rule, "InstCombine.cpp", example).Run(t)
		if len(findings) > 0 != want {
			t.Errorf("%s: %d findings for\n%s", rule.ID, len(findings), example)
		}
	}
}

func TestExamplesDrawTheirRule(t *testing.T) {
	t.Parallel()
	for _, rule := range cpprules.Language.Rules {
		// One has no entries by default, and the other reads the description.
		if rule.ID != "banned-call" && rule.ID != "missing-test" {
			checkExamples(t, cpprules.Language, rule)
		}
	}
}

func TestTheGuidesRulePassesItsFixture(t *testing.T) {
	t.Parallel()
	guide := testenv.ReadFile(t, testenv.Root("docs", "adding-a-rule.md"))
	block := func(language string) string {
		_, rest, found := strings.Cut(guide, "```"+language+"\n")
		if !found {
			t.Fatalf("the guide has no block of %s", language)
		}
		code, _, _ := strings.Cut(rest, "```")
		return code
	}
	if !strings.HasSuffix(testenv.ReadFile(t, "example_test.go"), block("go")) {
		t.Error("the guide's rule differs from the one in example_test.go")
	}
	rule := cpprules.Example.Rules[0]
	checkExamples(t, cpprules.Example, rule)
	ruletest.Parse(t, cpprules.Example, rule, "conditions.cpp", block("cpp")).Check(t)
}
