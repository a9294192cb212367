package config

import (
	"fmt"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/goccy/go-yaml/ast"
)

// Patterns is a list of path globs.
type Patterns []string

// Matches tells whether any of the patterns matches a path.
func (p Patterns) Matches(path string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, path) })
}

// UnmarshalYAML reads one pattern or a list of them.
func (p *Patterns) UnmarshalYAML(node ast.Node) error {
	for _, item := range oneOrMany(node) {
		pattern, ok := item.(*ast.StringNode)
		if !ok || !doublestar.ValidatePattern(pattern.Value) {
			return errorAt(item, fmt.Sprintf("%s is not a path pattern, such as \"llvm/lib/**\"", item))
		}
		*p = append(*p, pattern.Value)
	}
	return nil
}
