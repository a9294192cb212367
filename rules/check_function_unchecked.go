package rules

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/filecheck"
	"reviewbot/internal/finding"
	"reviewbot/internal/lit"
)

var checkFunctionUnchecked = &Rule{
	ID: "check-function-unchecked", Group: Tests, Severity: Warning,
	Doc: Doc{
		Title: "A function that generated checks leave out for a RUN line",
		Why: "When two RUN lines share all their prefixes and give different output, the update script writes no checks for that function, " +
			"and the test passes. Give each RUN line a prefix of its own, and regenerate.",
		Silent: "`--function` or a filter in `UTC_ARGS`, regions under `--disable`, functions that a pass may delete, " +
			"helpers that other functions call, and RUN lines whose checks are written by hand.",
		Bad:  "; RUN: llc < %s -mattr=+sse2 | FileCheck %s\n; RUN: llc < %s -mattr=+avx | FileCheck %s",
		Good: "; RUN: llc < %s -mattr=+sse2 | FileCheck %s --check-prefixes=CHECK,SSE\n; RUN: llc < %s -mattr=+avx | FileCheck %s --check-prefixes=CHECK,AVX",
	},
	test: onWholeTests(func(p *testPass) {
		gaps := p.uncheckedFunctions()
		if len(gaps) > 0 && p.base() != nil {
			old := map[string]bool{}
			for _, gap := range p.base().uncheckedFunctions() {
				old[gap.function.Name] = true
			}
			gaps = slices.DeleteFunc(gaps, func(gap uncheckedFunction) bool { return old[gap.function.Name] })
		}
		for _, gap := range gaps {
			p.reportUnchecked(gap, len(gaps)-1)
			if !p.atBase {
				return
			}
		}
	}),
}

func (p *testPass) reportUnchecked(gap uncheckedFunction, others int) {
	more, advice := finding.Text(""), finding.Text("Regenerate the checks.")
	if others > 0 {
		more = finding.Textf(", and %d more functions lack checks too", others)
	}
	if len(p.checks) > 1 {
		advice = "The update script drops a function on which RUN lines with the same prefixes disagree: give each its own prefix, and regenerate."
	}
	line := gap.function.Line
	if !p.changed.Has(line) && p.isRunChanged(gap.check.Run) {
		line = gap.check.Run.Line
	}
	p.reportLines(line, line, "Nothing checks %s for the RUN line at line %d, with %s%s. %s", gap.function.Name, gap.check.Run.Line,
		strings.Join(gap.check.Options.ActivePrefixes(), ","), more, advice).about("", gap.function.Name).evenOnOldLines()
}

// uncheckedFunction is a function, and the first RUN line that does not check it.
type uncheckedFunction struct {
	function lit.Function
	check    lit.Check
}

func (f *litFile) uncheckedFunctions() []uncheckedFunction {
	if _, ok := f.wholeGenerator(); !ok || len(f.test.Parts) > 0 {
		return nil
	}
	labelled, generated := f.generatedPrefixes()
	checks := slices.DeleteFunc(slices.Clone(f.checks), func(c lit.Check) bool {
		return c.Err != nil || c.Command.Opaque() || c.Options.CheckFile != "%s" || c.Source != "%s" || len(c.Chain) == 0 || c.Chain[0].Not ||
			!slices.ContainsFunc(c.Options.ActivePrefixes(), func(prefix string) bool { return generated[prefix] })
	})
	isOff, isUsed := f.generatorIsOff(), sync.OnceValue(f.usedFunctions)
	var gaps []uncheckedFunction
	for _, function := range f.functions() {
		covering := labelled[function.Name]
		for _, d := range f.directivesIn(function.Line, function.EndLine) {
			if !slices.Contains(covering, d.Prefix) {
				covering = append(covering, d.Prefix)
			}
		}
		i := slices.IndexFunc(checks, func(c lit.Check) bool {
			return !slices.ContainsFunc(c.Options.ActivePrefixes(), func(prefix string) bool { return slices.Contains(covering, prefix) })
		})
		if i >= 0 && !function.Discardable && !isOff(function.Line) && (len(covering) > 0 || !isUsed()[function.Name]) {
			gaps = append(gaps, uncheckedFunction{function, checks[i]})
		}
	}
	return gaps
}

// generatedPrefixes returns the prefixes that label each function, and those that the script writes.
func (f *litFile) generatedPrefixes() (labelled map[string][]string, generated map[string]bool) {
	labelled, generated = map[string][]string{}, map[string]bool{}
	for _, body := range lit.Bodies(f.directives()) {
		labelled[body.Function] = append(labelled[body.Function], body.Prefix)
	}
	for _, function := range f.functions() {
		for _, prefix := range labelled[function.Name] {
			generated[prefix] = true
		}
	}
	// The script lists the prefixes for which it wrote nothing, each with a pattern that matches anything.
	for _, d := range f.directives() {
		if d.Text == "{{.*}}" && d.Kind == filecheck.Plain {
			generated[d.Prefix] = true
		}
	}
	return labelled, generated
}

var globalName = regexp.MustCompile(`@([-\w.$]+)`)

// usedFunctions returns the names that IR code refers to outside their own definition line.
func (f *litFile) usedFunctions() map[string]bool {
	used := map[string]bool{}
	for _, line := range f.code() {
		if strings.Contains(line, "@") && !strings.HasPrefix(line, "define") {
			for _, m := range globalName.FindAllStringSubmatch(line, -1) {
				used[m[1]] = true
			}
		}
	}
	return used
}
