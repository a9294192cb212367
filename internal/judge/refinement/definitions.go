package refinement

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
)

var (
	// checkedDefinition matches a CHECK line for a global, an attribute group or a metadata node.
	checkedDefinition = regexp.MustCompile(`^\s*(attributes #\S+ = |[@!]\S+ = |\[\[\S+\]\] = (distinct )?!)`)
	// definedName matches the name of such a one, captured or spelled out.
	definedName = regexp.MustCompile(`[@#!]?\[\[(\w+)|[@#!]([-\w.$]+)`)
	asVariable  = strings.NewReplacer(".", "_", "-", "_")
)

// definitions holds the CHECK lines of globals, attribute groups and metadata nodes, by the variables that capture them.
type definitions map[string]int

// editedDefinitions returns those whose CHECK lines the change edits. They stand
// outside any function, yet are part of the output of each one that uses them.
func editedDefinitions(t *judge.Test, check lit.Check) definitions {
	edited, prefixes := definitions{}, check.Options.ActivePrefixes()
	for _, lines := range t.Diff.Added {
		for _, d := range t.Head.DirectivesIn(lines.First, lines.Last) {
			if !slices.Contains(prefixes, d.Prefix) || !checkedDefinition.MatchString(d.Text) {
				continue
			}
			if names := variablesIn(d.Text); len(names) > 0 {
				edited[names[0]] = d.Line
			}
		}
	}
	return edited
}

// lineUsedBy returns the line of the first one that a function's CHECK lines use, or 0.
func (lines definitions) lineUsedBy(test *testfile.File, f *Function) int {
	if len(lines) == 0 {
		return 0
	}
	for _, d := range test.DirectivesIn(f.Checks.First, f.Checks.Last) {
		for _, name := range variablesIn(d.Text) {
			if line, isUsed := lines[name]; isUsed {
				return line
			}
		}
	}
	return 0
}

func variablesIn(pattern string) (names []string) {
	for _, match := range definedName.FindAllStringSubmatch(pattern, -1) {
		names = append(names, asVariable.Replace(strings.ToUpper(match[1]+match[2])))
	}
	return names
}
