package config

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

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
		if !ok || pattern.Value == "" || !doublestar.ValidatePattern(pattern.Value) {
			return errorAt(item, fmt.Sprintf("%s is not a path pattern, such as \"llvm/lib/**\"", item))
		}
		if advice := whyNoMatch(pattern.Value); advice != "" {
			return errorAt(item, fmt.Sprintf("the pattern %s can match nothing; %s", item, advice))
		}
		*p = append(*p, globsOf(pattern.Value)...)
	}
	return nil
}

var backslashSeparator = regexp.MustCompile(`\w\\(\w|\*\*)`)

func whyNoMatch(pattern string) string {
	switch {
	case strings.HasPrefix(pattern, "!"):
		return "to make an exception, add a later entry to `paths`"
	case backslashSeparator.MatchString(pattern):
		return "separate directories with /"
	}
	return ""
}

// globsOf reads a pattern as people write it in .gitignore or a shell: from the top
// of the repository, with or without / or ./, and a directory for all that it holds.
func globsOf(pattern string) []string {
	// As written, it may match a path that `reviewbot check` was given outside a checkout.
	globs := []string{pattern}
	clean := strings.TrimPrefix(path.Clean(pattern), "/")
	if clean == "" || clean == "." {
		return []string{"**"}
	}
	if clean != pattern {
		globs = append(globs, clean)
	}
	if strings.HasPrefix(pattern, "*.") && !strings.Contains(pattern, "/") {
		globs = append(globs, "**/"+pattern)
	}
	if strings.HasSuffix(pattern, "/") || !strings.Contains(path.Base(clean), "*") {
		globs = append(globs, clean+"/**")
	}
	return globs
}
