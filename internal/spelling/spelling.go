// Package spelling finds the name that a misspelt one was meant to be.
package spelling

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that needs the fewest edits for its length. names must not be empty.
func Nearest(word string, names []string) string {
	unlikeness := func(name string) float64 {
		return float64(levenshtein.ComputeDistance(word, name)) / float64(max(len(word), len(name)))
	}
	return slices.MinFunc(names, func(a, b string) int { return cmp.Compare(unlikeness(a), unlikeness(b)) })
}

// Unknown returns the error for a name that is not among the valid ones of its kind.
func Unknown(kind, name string, valid []string) error {
	return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, Nearest(name, valid))
}
