package config

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/agnivade/levenshtein"
)

// Unknown returns the error for a setting, flag or other name that is not among the valid
// ones of its kind. It offers the one that needs the fewest edits for its length.
func Unknown(kind, name string, valid []string) error {
	unlikeness := func(other string) float64 {
		return float64(levenshtein.ComputeDistance(name, other)) / float64(max(len(name), len(other)))
	}
	nearest := slices.MinFunc(valid, func(a, b string) int { return cmp.Compare(unlikeness(a), unlikeness(b)) })
	return fmt.Errorf("unknown %s %q; did you mean %q?", kind, name, nearest)
}
