package litrules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/rules/internal/engine"
)

var requiresAsserts = &rule{
	ID: "requires-asserts", Group: engine.Tests, Severity: finding.Error,
	Doc: engine.Doc{
		Title: "A test that needs assertions and does not say so",
		Why: "`-debug` and `-debug-only` do not exist in a build without assertions, and `-stats` prints no counters there. " +
			"Pre-merge CI has assertions, so the test breaks only the release bots, after it lands. Add `REQUIRES: asserts`.",
		Silent: "`%if asserts`, a `lit.local.cfg` that mentions asserts, `-debug-pass` and `-debugify`, " +
			"`-debug` on other tools, and `-stats` whose counters are not checked.",
		Bad:  "; RUN: opt -passes=licm -debug-only=licm %s 2>&1 | FileCheck %s",
		Good: "; REQUIRES: asserts\n; RUN: opt -passes=licm -debug-only=licm %s 2>&1 | FileCheck %s",
	},
	Run: onWholeTests(func(p *pass) {
		var culprit *lit.Run
		var option string
		mentionsAsserts := func(text string) bool { return mentionsAny(text, "assert") }
		for run, c := range p.test.Commands() {
			needs := p.optionNeedingAsserts(run, c)
			if needs != "" && !slices.ContainsFunc(p.test.Guards(run), impliesAsserts) && (culprit == nil || !p.isRunChanged(culprit) && p.isRunChanged(run)) {
				culprit, option = run, needs
			}
		}
		if culprit == nil || p.localConfigMay(mentionsAsserts) {
			return
		}
		feature := p.assertsFeature()
		r := p.reportRun(culprit, "debug", "%s works only in a build with assertions, so this test fails in a release build. Add %s.", "-"+option, "REQUIRES: "+feature)
		p.suggestRequires(r.EvenOnOldLines(), culprit, feature)
	}),
}

// impliesAsserts also takes a debug build, which has assertions by default.
func impliesAsserts(feature string) bool {
	return mentionsAny(feature, "assert", "expensive_checks") || feature == "debug"
}

var assertsFeatureName = regexp.MustCompile(`features\.add\(['"](assert\w*)['"]\)`)

// assertsFeature returns the suite's name for it, as a name that the suite lacks would switch the test off.
func (p *pass) assertsFeature() string {
	suite, _ := p.Change.Merged(p.suiteConfigPath()) // Without it, LLVM's name holds.
	if m := assertsFeatureName.FindStringSubmatch(suite); m != nil {
		return m[1]
	}
	return "asserts"
}

func (p *pass) optionNeedingAsserts(run *lit.Run, c lit.Command) string {
	takesLLVMOptions := slices.Contains([]string{"opt", "llc", "lli", "llvm-mc", "llvm-mca"}, c.Tool) || strings.HasSuffix(c.Tool, "-opt") || strings.HasPrefix(c.Tool, "mlir-")
	for _, option := range c.Options() {
		name := option.Name
		if name == "mllvm" {
			name, _, _ = strings.Cut(strings.TrimLeft(option.Value, "-"), "=")
		} else if !takesLLVMOptions && name != "debug-only" {
			continue
		}
		if name == "debug" || name == "debug-only" || name == "stats" && c.Stderr != "" && p.checksCounters(run) {
			return name
		}
	}
	return ""
}

var counterPattern = regexp.MustCompile(`Statistics Collected|Number of|^(\d+|\{\{.*?\}\}|\[\[.*?\]\]) [a-zA-Z][\w-]*( -|\{\{|$)`)

// checksCounters tells whether a FileCheck command from this RUN line on expects a line of statistics.
func (p *pass) checksCounters(run *lit.Run) bool {
	i := slices.IndexFunc(p.test.Checks, func(check lit.Check) bool { return check.Run.Line >= run.Line })
	return i >= 0 && slices.ContainsFunc(p.test.Directives(), func(d filecheck.Directive) bool {
		return d.Kind != filecheck.Not && slices.Contains(p.test.Checks[i].Options.ActivePrefixes(), d.Prefix) && counterPattern.MatchString(d.Text)
	})
}
