// Package spelling finds the name that a misspelt one was meant to be.
package spelling

import (
	"fmt"
	"slices"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that is the fewest edits from word. names must not be empty.
func Nearest(word string, names []string) string {
	return slices.MinFunc(names, func(a, b string) int {
		return levenshtein.ComputeDistance(word, a) - levenshtein.ComputeDistance(word, b)
	})
}

// Unknown returns the error for a name that is not among the valid ones of its kind.
func Unknown(kind, name string, valid []string) error {
	return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, Nearest(name, valid))
}
