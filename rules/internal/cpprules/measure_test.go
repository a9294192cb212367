//go:build measure

package cpprules_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
	"reviewbot/rules/internal/cpprules"
	"reviewbot/rules/internal/engine"
)

// reviewLLVM21 reviews an edit of one of LLVM 21's files, or with no base the whole file.
func reviewLLVM21(path, base, head string) ([]finding.Finding, []report.Skip) {
	var before map[string]string
	if base != "" {
		before = map[string]string{path: base}
	}
	c, settings := changetest.FromTexts(before, map[string]string{path: head}), rules.DefaultConfig()
	settings.LLVMVersion = 21
	return engine.Run(c, c.Files, settings, cpprules.Language)
}

// TestMeasureCppFindings counts each rule's findings on LLVM 21's sources, and logs them in a
// seeded order: the first hundred inline ones are the sample to label. FILES narrows it to a pattern of paths.
func TestMeasureCppFindings(t *testing.T) {
	inSummary := map[string]bool{}
	for _, rule := range cpprules.Language.Rules {
		inSummary[rule.ID] = rule.Summary
	}
	var all []finding.Finding
	paths := testenv.LLVM21Sources(t)
	wanted := regexp.MustCompile(os.Getenv("FILES"))
	paths = slices.DeleteFunc(paths, func(path string) bool { return !wanted.MatchString(path) })
	for _, path := range paths {
		findings, skips := reviewLLVM21(path, "", testenv.ReadFile(t, testenv.LLVM21(t, path)))
		all = append(all, findings...)
		for _, skip := range skips {
			t.Logf("skipped\t%s\t%s", path, skip.Reason)
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	counts := map[string]int{}
	for _, f := range all {
		place := "summary"
		if f.Inline && !inSummary[f.Rule] {
			place = "inline"
		}
		counts[f.Rule+place]++
		t.Logf("%s\t%s\t%s:%d\t%s", place, f.Rule, f.Path, f.Line, f.Message)
	}
	fmt.Printf("%d files\n%-32s %6s %7s\n", len(paths), "rule", "inline", "summary")
	for _, rule := range cpprules.Language.Rules {
		fmt.Printf("%-32s %6d %7d\n", rule.ID, counts[rule.ID+"inline"], counts[rule.ID+"summary"])
	}
}

// guard is a kind of precaution that can be taken out of a source.
type guard struct {
	name   string
	places int
	// pattern's group `cut` is replaced.
	pattern     *regexp.Regexp
	replacement string
	// guardsSomething is given the groups of a match and the rest of its function.
	guardsSomething func(groups []string, rest string) bool
	rules           []string
}

var (
	// firstInsertionPoint matches the whole statement.
	firstInsertionPoint = regexp.MustCompile(`[^;{}]*[.>](?P<cut>getFirstInsertionPt)\(\)[^;{}]*`)
	// makesNoDifference matches the statements in which begin() is as good: they are about an entry
	// block or an alloca, create a PHI, only compare the position, or call SplitBlock, which skips PHIs itself.
	makesNoDifference = regexp.MustCompile(`(?i:entry|alloca)|(begin|front)\(\)(->|\.)getFirstInsertionPt|PHINode::Create|[=!]=|SplitBlock\(`)
)

var guards = []guard{
	{
		name: "getFirstInsertionPt() to begin()", places: 34,
		pattern: firstInsertionPoint, replacement: "begin",
		guardsSomething: func(groups []string, _ string) bool { return !makesNoDifference.MatchString(groups[0]) },
		rules:           []string{"insert-at-phi"},
	},
	{
		name: "the same at any place", places: 34,
		pattern: firstInsertionPoint, replacement: "begin",
		guardsSomething: func([]string, string) bool { return true },
		rules:           []string{"insert-at-phi"},
	},
	{
		name: "a null test removed", places: 33,
		pattern: regexp.MustCompile(`\*(\w+) =\s[^;{}]*\);\n(?P<cut> *if \(!(\w+)\)\n *(?:return[^;]*|continue|break);\n)`),
		guardsSomething: func(groups []string, rest string) bool {
			return groups[1] == groups[3] && regexp.MustCompile(`\b`+groups[1]+`->`).MatchString(rest)
		},
		rules: []string{"dyn-cast-deref", "unchecked-result"},
	},
	{
		name: "make_early_inc_range removed", places: 33,
		pattern:         regexp.MustCompile(`for \([^;{}]*:\s+(?P<cut>(?:llvm::)?make_early_inc_range)\(`),
		guardsSomething: func([]string, string) bool { return true },
		rules:           []string{"erase-while-iterating"},
	},
}

// undoing is one guard's place in a file.
type undoing struct {
	path       string
	start, end int
}

func (g guard) placesIn(path, source string) []undoing {
	var places []undoing
	cut := 2 * g.pattern.SubexpIndex("cut")
	for _, match := range g.pattern.FindAllStringSubmatchIndex(source, -1) {
		rest, _, _ := strings.Cut(source[match[1]:], "\n}\n")
		if g.guardsSomething(g.pattern.FindStringSubmatch(source[match[0]:match[1]]), rest) {
			places = append(places, undoing{path, match[cut], match[cut+1]})
		}
	}
	return places
}

// TestMeasureCppRecall undoes a seeded sample of each kind of guard, one at a time, and reviews that as a change.
func TestMeasureCppRecall(t *testing.T) {
	sources := map[string]string{}
	paths := slices.DeleteFunc(testenv.LLVM21Sources(t), func(path string) bool { return !strings.HasSuffix(path, ".cpp") })
	for _, path := range paths {
		sources[path] = testenv.ReadFile(t, testenv.LLVM21(t, path))
	}
	for _, g := range guards {
		var places []undoing
		for _, path := range paths {
			places = append(places, g.placesIn(path, sources[path])...)
		}
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
		sample, found, inline, byDiff := places[:min(g.places, len(places))], 0, 0, 0
		for _, place := range sample {
			source := sources[place.path]
			findings, _ := reviewLLVM21(place.path, source, source[:place.start]+g.replacement+source[place.end:])
			findings = slices.DeleteFunc(findings, func(f finding.Finding) bool { return !slices.Contains(g.rules, f.Rule) })
			if len(findings) == 0 {
				t.Logf("missed\t%s\t%s:%d", g.name, place.path, 1+strings.Count(source[:place.start], "\n"))
				continue
			}
			found++
			if !slices.ContainsFunc(findings, func(f finding.Finding) bool { return !strings.HasPrefix(string(f.Message), "This change removes") }) {
				byDiff++
			}
			if slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Inline }) {
				inline++
			}
		}
		fmt.Printf("%s: %d of %d found, %d inline, %d only because the test was removed (of %d places)\n", g.name, found, len(sample), inline, byDiff, len(places))
	}
}
