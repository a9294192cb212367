package litrules

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/rules/internal/engine"
)

var requiresTarget = &rule{
	ID: "requires-target", Group: engine.Tests, Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "A test that needs a backend and does not require it",
		Why: "Many bots build only some backends. There `llc`, `llvm-mc` and their kin reject the triple, as does clang when it emits assembly or an object, and `opt` falls back on a default cost model, which goes to the summary. " +
			"Move the test to the backend's directory, or require `BACKEND-registered-target`.",
		Silent: "`%if` on the target, a `lit.local.cfg` that names the backend, triples from substitutions, a file outside any test suite, clang when it only emits IR or verifies diagnostics, " +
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
				p.reportMissingBackend(run, c, backend)
			}
		}
	}),
}

func (p *pass) reportMissingBackend(run *lit.Run, c lit.Command, backend string) {
	const advice = "Add %s, or move the test to a directory whose `lit.local.cfg` requires the backend."
	requires := "REQUIRES: " + p.backendFeature(backend)
	if c.Tool == "opt" {
		p.reportRun(run, backend, "In a build without the %s backend, `opt` falls back on a default cost model, so its output may differ. "+advice, backend, requires).InSummary()
		return
	}
	p.reportRun(run, backend, "This RUN line needs the %s backend, so it fails in a build without it. "+advice, backend, requires)
}

const registeredTarget = "-registered-target"

var costModelPass = regexp.MustCompile(`\b(loop-vectorize|slp-vectorizer|vector-combine|load-store-vectorizer|cost-model)\b`)

var verifiesOrOffloads = regexp.MustCompile(`^-verify|^--(offload|cuda|hip)-`)

// backendTools fail without the backend of their triple.
var backendTools = []string{"llc", "llvm-mc", "llvm-mca", "llvm-objdump", "llvm-exegesis"}

func (p *pass) backendNeededBy(c lit.Command) string {
	if made := productOf(c); made == machineCode || made == discardedCode {
		// After an error, which is what -verify mostly expects, no code is generated.
		if c.Not || mayHideOptions(c) || slices.ContainsFunc(c.Args, verifiesOrOffloads.MatchString) || len(p.test.XFail) > 0 {
			return ""
		}
		return lit.Backend(compilerTriple(c))
	}
	asksCosts := c.Tool == "opt" && slices.ContainsFunc(c.Args, costModelPass.MatchString) && !c.Has("force-vector-width")
	onlyReadsHeaders := c.Tool == "llvm-objdump" && !c.Has("d", "D", "dr", "disassemble", "disassemble-all")
	if !slices.Contains(backendTools, c.Tool) && !asksCosts || onlyReadsHeaders || c.Opaque() || c.Not {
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
	mayImplyBackend := func(text string) bool {
		// A condition of the directory's own, such as a tool being built, may imply the backend.
		return strings.Contains(text, "unsupported") && !strings.Contains(text, "target") ||
			slices.ContainsFunc(configWord.FindAllString(text, -1), func(word string) bool { return lit.Backend(word) == backend })
	}
	// Most tests live here, and reading their settings would only confirm it.
	root := path.Dir(p.suiteConfigPath())
	if m := backendDirectory.FindStringSubmatch(p.Path); m != nil && lit.Backend(m[1]) == backend && root != "clang/test" || p.localConfigMay(mayImplyBackend) {
		return true
	}
	if _, err := p.Change.Merged(p.suiteConfigPath()); errors.Is(err, change.ErrUnknown) && slices.Contains(suitesWithTargets, root) {
		return false
	}
	suite, known := p.readMerged(p.suiteConfigPath())
	if suite == "" {
		// The suite's settings were not kept, so a directory's name stands in for them. A loose copy of a test has neither.
		return !known || !isSuiteRoot(root) ||
			slices.ContainsFunc(strings.Split(path.Dir(p.Path), "/"), func(dir string) bool { return lit.Backend(dir) == backend })
	}
	// A suite that knows no such features is built with fixed backends.
	return !mentionsAny(suite, "registered-target", "targets")
}

// suitesWithTargets are known to have a feature for each backend.
var suitesWithTargets = []string{"llvm/test", "clang/test", "flang/test"}

// backendFeature returns the suite's name for a backend, as a name that the suite lacks would switch the test off.
func (p *pass) backendFeature(backend string) string {
	suite, _ := p.Change.Merged(p.suiteConfigPath()) // Without it, LLVM's name holds.
	if m := regexp.MustCompile(`['"]` + backend + `['"]: *['"]([\w-]+)['"]`).FindStringSubmatch(suite); m != nil {
		return m[1]
	}
	return strings.ToLower(backend) + registeredTarget
}
