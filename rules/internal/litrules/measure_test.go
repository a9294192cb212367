//go:build measure

package litrules_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
	"reviewbot/rules/internal/engine"
	"reviewbot/rules/internal/litrules"
)

// TestMeasureTestRulesOnLLVM21 takes each of LLVM's, clang's and MLIR's tests as new. With -v it lists the findings, to be read.
func TestMeasureTestRulesOnLLVM21(t *testing.T) {
	read := func(path string) ([]byte, error) {
		text, err := os.ReadFile(testenv.LLVM21(t, path))
		if os.IsNotExist(err) {
			return nil, change.ErrAbsent
		}
		return text, err
	}
	settings := rules.DefaultConfig()
	inline, all, files, skipped := map[string]int{}, map[string]int{}, 0, 0
	for _, suite := range []string{"llvm/test", "clang/test", "mlir/test"} {
		for _, path := range testenv.LLVM21Files(t, suite, "") {
			entry := change.Entry{Path: path, Status: change.Added, ReadHead: func() ([]byte, error) { return read(path) }}
			c := change.New([]change.Entry{entry}, read)
			findings, skips := engine.Run(c, c.Files, settings, litrules.Language)
			files, skipped = files+1, skipped+min(len(skips), 1)
			for _, skip := range skips {
				t.Logf("%s: skipped: %s", path, skip.Reason)
			}
			for _, f := range findings {
				isInline := f.Inline && settings.For(path)[f.Rule].Mode == config.On
				t.Logf("%s:%d: %s inline=%t: %s", path, f.Line, f.Rule, isInline, f.Message)
				all[f.Rule]++
				if isInline {
					inline[f.Rule]++
				}
			}
		}
	}
	fmt.Printf("%d files, %d skipped\n| Rule | Findings | Inline |\n|---|---|---|\n", files, skipped)
	for _, rule := range slices.Sorted(maps.Keys(all)) {
		fmt.Printf("| `%s` | %d | %d |\n", rule, all[rule], inline[rule])
	}
}
