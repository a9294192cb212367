package missing_test

import (
	"testing"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/config"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/missing"
)

const (
	codePath = "llvm/lib/Transforms/InstCombine/InstCombineDemo.cpp"
	// unrelatedCode is an edit of the optimiser that says nothing of any fold.
	unrelatedCode = "static bool isEnabled() {\n  return true;\n}\n"
)

func reviewTexts(t *testing.T, base, head map[string]string, settings *config.Config) judge.Result {
	t.Helper()
	c := changetest.FromTexts(base, head)
	return missing.Review(t.Context(), c, c.Files, settings)
}
