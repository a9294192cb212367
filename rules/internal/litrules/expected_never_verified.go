package litrules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/rules/internal/engine"
)

var expectedNeverVerified = &rule{
	ID: "expected-never-verified", Group: engine.Tests, Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "An expected diagnostic that no RUN line verifies",
		Why: "clang reads `expected-error` and its kin only under `-verify`, and MLIR's tools only under `-verify-diagnostics`. " +
			"Without the option they are comments, and the test passes whatever is diagnosed. `-verify=PREFIX` turns `expected` off. " +
			"If the test reads standard error or applies fix-its, this goes to the summary.",
		Silent: "Tests in which a substitution or a script may pass the option, that keep it in a disabled RUN line, " +
			"that another changed test names, or that are marked `XFAIL`; expectations under `TODO` or `FIXME`.",
		Bad:  "// RUN: %clang_cc1 -fsyntax-only %s\nint f() {} // expected-warning {{does not return a value}}",
		Good: "// RUN: %clang_cc1 -fsyntax-only -verify %s\nint f() {} // expected-warning {{does not return a value}}",
	},
	Run: onWholeTests(func(p *pass) {
		if !strings.Contains(p.Text, "expected-") || len(p.test.XFail) > 0 || isUnderDirectory(p.Path, "include") {
			return
		}
		option, named := p.missingVerifyOption()
		lines := p.expectationLines()
		if option == "" || len(lines) == 0 || p.hasDisabledVerify() || p.isNamedByAnotherTest() {
			return
		}
		advice := finding.Textf("Add %s to the RUN line, or delete the expectations.", option)
		if named {
			advice = "Naming a prefix turns the default off: add `expected` to the list of `-verify=`, or use a prefix that is in it."
		}
		line := lines[max(0, slices.IndexFunc(lines, p.Changed.Has))]
		if run := p.firstChangedRun(); run != nil && !p.Changed.Has(line) {
			line = run.Line
		}
		r := p.ReportLines(line, line, "No RUN line verifies `expected-` comments, so those from line %d on are never checked. %s",
			lines[0], advice).About("", "expected").EvenOnOldLines()
		if p.checksDiagnosticsOtherwise() {
			r.InSummary()
		}
	}),
}

var (
	expectation = regexp.MustCompile(`(?://|/\*)[/* \t]*expected-(error|warning|note|remark)(-re)?\s*(@\S*\s*)?([\d+-]+\s*)?\{\{`)
	// plainSubstitution matches those that are known not to pass -verify.
	plainSubstitution = regexp.MustCompile(`^%(clang(xx|_cc1|_cl|_cpp|_dxc|_analyze_cc1)?|\w*triple|[/:]?[sStTp]\b.*)$`)
	anySubstitution   = regexp.MustCompile(`%[/:{]?\w+`)
)

func verifiesDiagnostics(c lit.Command) bool { return c.Has("verify", "verify-diagnostics") }

// missingVerifyOption is empty if a RUN line may verify the default prefix, or none runs a tool that could.
// named says that one verifies other prefixes.
func (p *pass) missingVerifyOption() (option string, named bool) {
	for run, c := range p.test.Commands() {
		hidden := slices.ContainsFunc(anySubstitution.FindAllString(run.Text, -1), func(s string) bool { return !plainSubstitution.MatchString(s) })
		if hidden || isScript(c) {
			return "", false
		}
		for _, arg := range c.Args {
			name, prefixes, hasPrefixes := strings.Cut(arg, "=")
			switch {
			case strings.HasPrefix(arg, "@"):
				return "", false
			case hasPrefixes && strings.TrimLeft(name, "-") == "verify" && !slices.Contains(strings.Split(prefixes, ","), "expected"):
				named = true
			case verifyOption.MatchString(arg):
				return "", false
			}
		}
		if isClang(c) {
			option = "-verify"
			if !isFrontEnd(c) {
				option = "-Xclang -verify"
			}
		} else if strings.HasPrefix(c.Tool, "mlir-") || strings.HasSuffix(c.Tool, "-opt") {
			option = "-verify-diagnostics"
		}
	}
	return option, named
}

var verifyOption = regexp.MustCompile(`(^|[-=,])-verify(-diagnostics)?($|[=,])`)

func (p *pass) expectationLines() []int {
	var lines []int
	for i, line := range p.Lines {
		if !strings.Contains(line, "expected-") || mentionsAny(line, "todo", "fixme") {
			continue
		}
		if at := expectation.FindStringIndex(line); at != nil && strings.Count(line[:at[0]], `"`)%2 == 0 {
			lines = append(lines, i+1)
		}
	}
	return lines
}

func (p *pass) checksDiagnosticsOtherwise() bool {
	for _, c := range p.test.Commands() {
		if c.Stderr != "" || c.Has("fixit") {
			return true
		}
	}
	return false
}

func (p *pass) hasDisabledVerify() bool {
	return slices.ContainsFunc(p.Lines, func(line string) bool {
		return strings.Contains(line, "-verify") && strings.Contains(line, "%s") && !strings.Contains(line, "RUN:")
	})
}
