//go:build measure

package mir_test

import "testing"

func TestMeasureMachineIRFromLLC(t *testing.T) { checkPipelines(t, 1, 2, 150) }
