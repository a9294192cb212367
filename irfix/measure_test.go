//go:build measure

package irfix_test

import (
	"fmt"
	"testing"
)

func TestMeasureRandomInputs(t *testing.T) {
	const inputs = 500
	table := "| Reference | Random inputs | Held on all | Against |\n|---|---|---|---|\n"
	for _, c := range comparisons {
		held := t.Run(c.name, func(t *testing.T) { c.run(t, inputs) })
		table += fmt.Sprintf("| %s | %d | %t | %s |\n", c.name, inputs, held, c.against)
	}
	fmt.Print(table)
}
