//go:build measure

package aarch64

import "testing"

func TestMeasureInstructions(t *testing.T) {
	all := examples(t, 1)
	t.Logf("%d examples", len(all))
	emulated().Check(t, all, 100)
}

func TestMeasureRandomFunctions(t *testing.T) { checkCompiled(t, 2, 500) }
