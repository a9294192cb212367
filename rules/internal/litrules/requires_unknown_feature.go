package litrules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/rules/internal/engine"
)

var requiresUnknownFeature = &rule{
	ID: "requires-unknown-feature", Group: engine.Tests, Severity: finding.Error,
	Doc: engine.Doc{
		Title: "A required feature that no build has",
		Why: "lit skips a test whose requirement is not met, and does not know a misspelt feature from an absent one. " +
			"The test, or what a `%if` guards, then runs nowhere. A `-registered-target` feature is named after the backend, not the architecture.",
		Silent: "All features but `assert` and those of backends; names that the suite's lit settings or LLVM's list of targets hold.",
		Bad:    "; REQUIRES: x86_64-registered-target, assert",
		Good:   "; REQUIRES: x86-registered-target, asserts",
	},
	Run: func(p *pass) {
		for _, condition := range p.test.Requires {
			p.checkFeatures(condition, "so this test is skipped everywhere")
		}
		// Each branch of a line repeats its condition, an %else in the negative.
		seen := map[lit.Condition]bool{}
		for _, run := range p.test.Runs {
			for _, text := range run.Conditions {
				if condition := (lit.Condition{Line: run.Line, Text: text}); !strings.HasPrefix(text, "!(") && !seen[condition] {
					seen[condition] = true
					p.checkFeatures(condition, "so this `%if` never holds")
				}
			}
		}
	},
}

func (p *pass) checkFeatures(condition lit.Condition, effect finding.Text) {
	if !p.Changed.Has(condition.Line) {
		return
	}
	if strings.ContainsAny(condition.Text, "|!") {
		effect = "so this condition does not do what it says"
	}
	for _, feature := range condition.Features() {
		if meant, wrong := meantFeature(feature); wrong && !p.mayDefineFeature(feature, meant) {
			p.reportUnknownFeature(condition.Line, feature, meant, effect)
		}
	}
}

var targetFeature = regexp.MustCompile(`^([\w-]+?)[-_](?:registered|registred|register)[-_]targets?$`)

// meantFeature tells whether a feature is wrong, and the right name if there is one.
func meantFeature(feature string) (meant string, wrong bool) {
	if slices.Contains([]string{"assert", "assertion", "assertions"}, feature) {
		return "asserts", true
	}
	m := targetFeature.FindStringSubmatch(feature)
	if m == nil {
		return "", false
	}
	if backend := lit.Backend(m[1]); backend != "" {
		meant = strings.ToLower(backend) + registeredTarget
	}
	return meant, meant != feature
}

func (p *pass) mayDefineFeature(feature, meant string) bool {
	defines := func(text string) bool {
		return strings.Contains(text, `"`+feature+`"`) || strings.Contains(text, `'`+feature+`'`)
	}
	if suite, known := p.readMerged(p.suiteConfigPath()); !known || defines(suite) || p.localConfigMay(defines) {
		return true
	}
	if meant != "" {
		return false
	}
	// The backend may be newer than this rule, or a downstream one.
	name := strings.ToLower(targetFeature.FindStringSubmatch(feature)[1])
	isName := func(word string) bool { return strings.EqualFold(word, name) }
	targets, known := p.readMerged("llvm/CMakeLists.txt")
	return !known || slices.ContainsFunc(configWord.FindAllString(targets+" "+p.Path, -1), isName)
}

func (p *pass) reportUnknownFeature(line int, feature, meant string, effect finding.Text) {
	if meant == "" {
		p.ReportLines(line, line, "No build has the feature %s, %s. Name a directory of `llvm/lib/Target`, in lower case.", feature, effect).About("", feature)
		return
	}
	r := p.ReportLines(line, line, "No build has the feature %s, %s. Write %s.", feature, effect, meant).About("", feature)
	p.suggestInRun(r, regexp.MustCompile(`[\s:,(!|&](`+regexp.QuoteMeta(feature)+`)(?:[\s,)|&]|$)`), meant)
}
