package refine_test

import (
	"testing"

	"reviewbot/internal/ir"
)

func parse(tb testing.TB, text string) *ir.Module {
	tb.Helper()
	module, err := ir.Parse(text, ir.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return module
}
