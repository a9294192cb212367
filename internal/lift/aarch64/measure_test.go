//go:build measure

package aarch64

import "testing"

func TestMeasureInstructions(t *testing.T) {
	all := examples(t, 1)
	t.Logf("%d examples", len(all))
	emulated().Check(t, all, 100)
}

// In f220, a select becomes fminnm, which does not ignore a signalling NaN.
// In f496, FastISel takes a signext i32 to be extended to 64 bits already.
func TestMeasureRandomFunctions(t *testing.T) { checkCompiled(t, 2, 500, "f220", "f496") }
