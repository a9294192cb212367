package cpprules_test

import (
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/change"
	"reviewbot/internal/change/changetest"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
	"reviewbot/rules/internal/cpprules"
	"reviewbot/rules/internal/ruletest"
)

func TestFixtures(t *testing.T) { ruletest.Check(t, cpprules.Language) }

func TestSoundPassDrawsNothing(t *testing.T) {
	t.Parallel()
	if findings, skips := checkSource(passOfSize(t, 0)); len(findings)+len(skips) > 0 {
		t.Errorf("findings %v, skipped %v", findings, skips)
	}
}

func TestOnlyChangedFunctionsThatDoNotParseAreSkipped(t *testing.T) {
	t.Parallel()
	const path, untouched = "llvm/lib/Pass.cpp", "void old() { f(1 @ 2); }\n\n\n\n"
	c := changetest.FromTexts(
		map[string]string{path: untouched + "void edited() {\n  f(1 @ 2);\n}\n"},
		map[string]string{path: untouched + "void edited() {\n  f(1 @ 2);\n  g();\n  c ? f() : g();\n}\n"})
	findings, skips := rules.Run(c, c.Files, rules.DefaultConfig())
	if len(skips) != 1 || !strings.Contains(string(skips[0].Reason), "`edited` does not parse as C++ at line 6") {
		t.Errorf("skipped %v, want the edited function alone", skips)
	}
	if len(findings) != 1 || findings[0].Line != 8 {
		t.Errorf("findings %v, want the one away from the error", findings)
	}
}

func TestEnormousFunctionCostsOnlyTheRulesThatScanIt(t *testing.T) {
	t.Parallel()
	findings, skips := checkSource("void f(Value *V) {\n  c ? f() : g();\n" + strings.Repeat("  dyn_cast<A>(V)->g();\n", 2000) + "}\n")
	if len(skips) != 1 || !strings.Contains(string(skips[0].Reason), "`dyn-cast-deref` stopped at its limit") || len(findings) != 1 {
		t.Errorf("%d findings, and skipped %v", len(findings), skips)
	}
}

func TestHeadersAreReadOnlyForNewCodeThatTheyCouldDecide(t *testing.T) {
	t.Parallel()
	const path, old = "llvm/lib/Pass.cpp", "void f(Module &M, Function &F, BasicBlock *BB, Type *Ty, Value *V) {\n  ConstantExpr::getMul(A, B);\n"
	for added, want := range map[string]int{
		"g();":                        0,
		"ConstantExpr::getAdd(A, B);": 1,
		"M.a(); F.a(); BB->a(); Ty->a(); V->a();": 3,
	} {
		c := changetest.FromTexts(map[string]string{path: old + "}\n"}, map[string]string{path: old + added + "\n}\n"})
		rules.Run(c, c.Files, rules.DefaultConfig())
		if read := c.TargetPaths(); len(read) != want {
			t.Errorf("%s: read %v, want %d headers", added, read, want)
		}
	}
}

// FuzzCppRules finds the sources on which the parser or a rule panics.
func FuzzCppRules(f *testing.F) {
	seeds, _ := filepath.Glob("testdata/*/*.cpp")
	for _, seed := range seeds {
		f.Add(testenv.ReadFile(f, seed))
	}
	f.Fuzz(func(t *testing.T, source string) {
		_, skips := checkSource(source)
		for _, skip := range skips {
			if strings.Contains(string(skip.Reason), "panic") {
				t.Error(skip.Reason)
			}
		}
	})
}

func TestBareHunksAreReviewedWithoutGuessingAtTheRest(t *testing.T) {
	t.Parallel()
	const patch = "@@ -3,1 +3,4 @@ void f(bool C) {\n   g();\n+  C ? g() : h();\n+  bool MayBeUsedBelow = g();\n+  assert(MayBeUsedBelow);\n"
	text := func(text string) func() ([]byte, error) { return func() ([]byte, error) { return []byte(text), nil } }
	c := change.New([]change.Entry{{
		Path: "llvm/lib/Pass.cpp", Status: change.Modified, Patch: patch, Partial: true,
		ReadBase: text("\n\n  g();\n"),
		ReadHead: text("\n\n  g();\n  C ? g() : h();\n  bool MayBeUsedBelow = g();\n  assert(MayBeUsedBelow);\n"),
	}}, nil)
	findings, skips := rules.Run(c, c.Files, rules.DefaultConfig())
	if len(findings) != 1 || findings[0].Line != 4 || findings[0].Suggestion == nil || len(skips) > 0 {
		t.Errorf("findings %v, skipped %v, want only the ternary and its suggestion", findings, skips)
	}
}
