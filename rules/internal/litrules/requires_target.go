package litrules

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/rules/internal/engine"
)

var requiresTarget = &rule{
	ID: "requires-target", Group: engine.Tests, Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "A test that needs a backend and does not require it",
		Why: "Many bots build only some backends. There `llc` and `llvm-mc` reject the triple, and `opt` falls back on a default cost model. " +
			"Move the test to the backend's directory, or require `BACKEND-registered-target`.",
		Silent: "`%if` on the target, a `lit.local.cfg` that names the backend, triples from substitutions, a file outside any test suite, clang, " +
			"and `opt` without a pass that asks the cost model.",
		Bad:  "; RUN: llc -mtriple=aarch64 < %s | FileCheck %s",
		Good: "; REQUIRES: aarch64-registered-target\n; RUN: llc -mtriple=aarch64 < %s | FileCheck %s",
	},
	Run: onWholeTests(func(p *pass) {
		seen := map[string]bool{}
		for run, c := range p.test.Commands() {
			backend := p.backendNeededBy(c)
			if backend == "" || seen[backend] || !p.isRunChanged(run) && !p.AtBase {
				continue
			}
			if slices.ContainsFunc(p.test.Guards(run), func(feature string) bool { return guardsBackend(feature, backend) }) {
				continue
			}
			seen[backend] = true
			if !p.directoryMayRequire(backend) {
				feature := strings.ToLower(backend) + registeredTarget
				p.reportRun(run, backend, "This RUN line needs the %s backend, so it fails in a build without it. Add %s, or move the test to a directory whose `lit.local.cfg` requires the backend.",
					backend, "REQUIRES: "+feature)
			}
		}
	}),
}

const registeredTarget = "-registered-target"

var costModelPass = regexp.MustCompile(`\b(loop-vectorize|slp-vectorizer|vector-combine|load-store-vectorizer|cost-model)\b`)

func (p *pass) backendNeededBy(c lit.Command) string {
	asksCosts := c.Tool == "opt" && slices.ContainsFunc(c.Args, costModelPass.MatchString) && !c.Has("force-vector-width")
	if c.Tool != "llc" && c.Tool != "llvm-mc" && !asksCosts || c.Opaque() || c.Not {
		return ""
	}
	var named string
	for _, option := range []string{"march", "arch", "mtriple", "triple"} {
		value, _ := c.Option(option)
		named = cmp.Or(named, value)
	}
	if named == "" {
		named, _ = p.test.Triple(c.Input())
	}
	return lit.Backend(named)
}

// guardsBackend also accepts a condition on the host or the default target, which implies its backend.
func guardsBackend(feature, backend string) bool {
	return lit.Backend(strings.TrimPrefix(feature, "target-")) == backend || strings.HasPrefix(feature, "target=") || feature == "native"
}

var (
	configWord       = regexp.MustCompile(`\w+`)
	backendDirectory = regexp.MustCompile(`test/(?:CodeGen|MC)/(\w+)/`)
)

func (p *pass) directoryMayRequire(backend string) bool {
	namesBackend := func(text string) bool {
		return slices.ContainsFunc(configWord.FindAllString(text, -1), func(word string) bool { return lit.Backend(word) == backend })
	}
	// Most tests live here, and reading their settings would only confirm it.
	if m := backendDirectory.FindStringSubmatch(p.Path); m != nil && lit.Backend(m[1]) == backend || p.localConfigMay(namesBackend) {
		return true
	}
	suite, known := p.readMerged(p.suiteConfigPath())
	if suite == "" {
		// The suite's settings were not kept, so a directory's name stands in for them. A loose copy of a test has neither.
		return !known || !slices.ContainsFunc(p.suiteDirs(), isSuiteRoot) ||
			slices.ContainsFunc(strings.Split(path.Dir(p.Path), "/"), func(dir string) bool { return lit.Backend(dir) == backend })
	}
	// A suite that knows no such features is built with fixed backends.
	return !mentionsAny(suite, "registered-target", "targets")
}
