package litrules

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/rules/internal/engine"
)

var checkFunctionUnchecked = &rule{
	ID: "check-function-unchecked", Group: engine.Tests, Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "A function that generated checks leave out for a RUN line",
		Why: "When two RUN lines share all their prefixes and give different output, the update script writes no checks for that function, " +
			"and the test passes. Give each RUN line a prefix of its own, and regenerate.",
		Silent: "`--function` or a filter in `UTC_ARGS`, regions under `--disable`, functions that a pass may delete, " +
			"helpers that other functions call, and RUN lines whose checks are written by hand.",
		Bad:  "; RUN: llc < %s -mattr=+sse2 | FileCheck %s\n; RUN: llc < %s -mattr=+avx | FileCheck %s",
		Good: "; RUN: llc < %s -mattr=+sse2 | FileCheck %s --check-prefixes=CHECK,SSE\n; RUN: llc < %s -mattr=+avx | FileCheck %s --check-prefixes=CHECK,AVX",
	},
	Run: onWholeTests(func(p *pass) {
		gaps := uncheckedFunctions(p.test)
		if len(gaps) > 0 && p.base() != nil {
			old := map[string]bool{}
			for _, gap := range uncheckedFunctions(p.base()) {
				old[gap.function.Name] = true
			}
			gaps = slices.DeleteFunc(gaps, func(gap uncheckedFunction) bool { return old[gap.function.Name] })
		}
		for _, gap := range gaps {
			if !p.AtBase {
				p.reportUnchecked(gap, len(gaps)-1)
				return
			}
			// Any of them may have moved to another file.
			p.ReportLines(gap.function.Line, gap.function.Line, "unchecked").About("", gap.function.Name)
		}
	}),
}

func (p *pass) reportUnchecked(gap uncheckedFunction, others int) {
	more, advice := finding.Text(""), finding.Text("Regenerate the checks.")
	if others > 0 {
		more = finding.Textf(", and %d more functions lack checks too", others)
	}
	if sharesPrefixes(p.test, gap.check) {
		advice = "The update script drops a function on which RUN lines with the same prefixes disagree: give each its own prefix, and regenerate."
	}
	line := gap.function.Line
	if !p.Changed.Has(line) && p.isRunChanged(gap.check.Run) {
		line = gap.check.Run.Line
	}
	p.ReportLines(line, line, "Nothing checks %s for the RUN line at line %d, with %s%s. %s", gap.function.Name, gap.check.Run.Line,
		strings.Join(gap.check.Options.ActivePrefixes(), ","), more, advice).About("", gap.function.Name).EvenOnOldLines()
}

// sharesPrefixes tells whether a FileCheck command has no prefix of its own.
func sharesPrefixes(f *testfile.File, check lit.Check) bool {
	users := map[string]int{}
	for _, c := range f.Checks {
		for _, prefix := range c.Options.ActivePrefixes() {
			users[prefix]++
		}
	}
	return !slices.ContainsFunc(check.Options.ActivePrefixes(), func(prefix string) bool { return users[prefix] == 1 })
}

// uncheckedFunction is a function, and the first RUN line that does not check it.
type uncheckedFunction struct {
	function testfile.Function
	check    lit.Check
}

func uncheckedFunctions(f *testfile.File) []uncheckedFunction {
	if !f.IsWhollyGenerated() || len(f.Parts) > 0 {
		return nil
	}
	covering, generated := coveringPrefixes(f)
	checks := generatedRuns(f, generated)
	isOff, isUsed := generatorIsOff(f), sync.OnceValue(func() map[string]bool { return usedFunctions(f) })
	// Outputs conflict only under a shared prefix. Without one, a missing function may have been deleted.
	mayBeDeleted := make([]func() bool, len(checks))
	for i, check := range checks {
		mayBeDeleted[i] = sync.OnceValue(func() bool { return mayDeleteFunctions(check) && !sharesPrefixes(f, check) })
	}
	var gaps []uncheckedFunction
	for _, function := range f.Functions() {
		prefixes := covering[function.Name]
		i := slices.IndexFunc(checks, func(c lit.Check) bool { return !enablesAny(c, prefixes) })
		if i < 0 || function.Discardable || isOff(function.Line) || mayBeDeleted[i]() {
			continue
		}
		// Checks written by hand are partial on purpose, and a helper needs none.
		if len(generated[function.Name]) > 0 || len(prefixes) == 0 && !isUsed()[function.Name] {
			gaps = append(gaps, uncheckedFunction{function, checks[i]})
		}
	}
	return gaps
}

func enablesAny(c lit.Check, prefixes map[string]bool) bool {
	return slices.ContainsFunc(c.Options.ActivePrefixes(), func(prefix string) bool { return prefixes[prefix] })
}

func mayDeleteFunctions(c lit.Check) bool {
	first := c.Chain[0]
	return first.Tool != "llc" && (first.Tool != "opt" || mentionsAny(strings.Join(first.Args, " "), "inline", "internalize", "lower", "coro", "extract", "merge"))
}

// prefixesByFunction holds a set of prefixes for each function's name.
type prefixesByFunction map[string]map[string]bool

// coveringPrefixes returns the prefixes that label a function, have a directive
// in it or name it just above it, and those of them whose checks look generated.
func coveringPrefixes(f *testfile.File) (covering, generated prefixesByFunction) {
	covering, generated = prefixesByFunction{}, prefixesByFunction{}
	above := 1
	for _, function := range f.Functions() {
		covering[function.Name] = map[string]bool{}
		for _, d := range f.DirectivesIn(min(above, function.Line), function.EndLine) {
			if d.Line >= function.Line || strings.Contains(d.Text, function.Name) {
				covering[function.Name][d.Prefix] = true
			}
		}
		above = function.EndLine + 1
	}
	for _, body := range f.Bodies() {
		if covering[body.Function] == nil {
			continue
		}
		covering[body.Function][body.Prefix] = true
		if looksGenerated(body.Directives) {
			if generated[body.Function] == nil {
				generated[body.Function] = map[string]bool{}
			}
			generated[body.Function][body.Prefix] = true
		}
	}
	return covering, generated
}

// generatedRuns leaves out the FileCheck commands whose few directives were written by hand.
func generatedRuns(f *testfile.File, generated prefixesByFunction) []lit.Check {
	// The script lists the prefixes for which it wrote nothing, each with a pattern that matches anything.
	listed := map[string]bool{}
	for _, d := range f.Directives() {
		if d.Text == "{{.*}}" && d.Kind == filecheck.Plain {
			listed[d.Prefix] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(f.Checks), func(c lit.Check) bool {
		if c.Command.Opaque() || c.Options.CheckFile != "%s" || c.Source != "%s" || len(c.Chain) == 0 || c.Chain[0].Not {
			return true
		}
		own := 0
		for _, prefixes := range generated {
			if enablesAny(c, prefixes) {
				own++
			}
		}
		return !enablesAny(c, listed) && (own == 0 || 2*own < len(generated))
	})
}

var globalName = regexp.MustCompile(`@([-\w.$]+)`)

// usedFunctions returns the names that IR code refers to outside their own definition line.
func usedFunctions(f *testfile.File) map[string]bool {
	used := map[string]bool{}
	for _, line := range f.Code() {
		if strings.Contains(line, "@") && !strings.HasPrefix(line, "define") {
			for _, m := range globalName.FindAllStringSubmatch(line, -1) {
				used[m[1]] = true
			}
		}
	}
	return used
}
