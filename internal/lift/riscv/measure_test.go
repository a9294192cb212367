//go:build measure

package riscv

import "testing"

func TestMeasureInstructions(t *testing.T) { checkInstructions(t, 300) }

func TestMeasureRandomFunctions(t *testing.T) { checkCompiled(t, 2, 400) }
