//go:build measure

package llvmir_test

import (
	"fmt"
	"testing"
)

func TestMeasureRefinementLift(t *testing.T) {
	lifted, total := liftRate(t, generatedTransformTests(t))
	fmt.Printf("| lit: functions with generated checks under Transforms that lift | %d of %d (%.1f%%) |\n",
		lifted, total, 100*float64(lifted)/float64(total))
	if lifted*100 < total*leastShareLifted {
		t.Errorf("under %d%% lift", leastShareLifted)
	}
	equal, total := equalBodies(t)
	fmt.Printf("| miscompiles: lifted bodies that equal the output's | %d of %d |\n", equal, total)
}
