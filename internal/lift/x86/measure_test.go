//go:build measure

package x86

import "testing"

func TestMeasureInstructions(t *testing.T) { checkInstructions(t, false, 24) }

func TestMeasureRandomFunctions(t *testing.T) { checkCompiled(t, 2, 250) }
