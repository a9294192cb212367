package litrules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/rules/internal/engine"
)

var runLineFlags = &rule{
	ID: "run-line-flags", Group: engine.Tests, Severity: finding.Nit,
	Doc: engine.Doc{
		Title: "An option of a RUN line that misleads or does nothing",
		Why: "`llc -march` without a triple takes the host's operating system, so the test differs between bots, and `opt -march` without one has no effect. " +
			"A repeated option, a lone `--check-prefix=CHECK`, and `-global-isel` with `-run-pass=none` only add noise, and go to the summary.",
		Silent: "clang's `-march`, a pass that is given twice, and commands that are expected to fail.",
		Bad:    "; RUN: llc -march=hexagon < %s | FileCheck %s --check-prefix=CHECK",
		Good:   "; RUN: llc -mtriple=hexagon < %s | FileCheck %s",
	},
	Run: onWholeTests(func(p *pass) {
		for run, c := range p.test.Commands() {
			if (c.Tool == "llc" || c.Tool == "opt") && !c.Not && !c.Opaque() {
				p.reportMarch(run, c)
				p.reportRepeatedOption(run, c)
				p.reportIdleGlobalISel(run, c)
			}
		}
		for _, check := range p.test.Checks {
			p.reportDefaultPrefix(check)
		}
		p.keepFirstInline(bySubject)
	}),
}

// writtenOption matches an option with the blanks before it, as its first group.
func writtenOption(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`([ \t]+--?` + pattern + `)(?:[\s|]|$)`)
}

var (
	marchOption         = writtenOption(`march[= ][\w-]+`)
	globalISelOption    = writtenOption(`global-isel(?:=1)?`)
	defaultPrefixOption = writtenOption(`check-prefix(?:es)?[= ]CHECK`)

	architectureOfMarch = map[string]string{"x86-64": "x86_64", "x86": "i686", "systemz": "s390x"}
)

func (p *pass) reportMarch(run *lit.Run, c lit.Command) {
	march, ok := c.Option("march")
	if !ok || c.Has("mtriple") {
		return
	}
	if triple, known := p.test.Triple(c.Input()); !known || triple != "" {
		return
	}
	triple := "-mtriple=" + cmp.Or(architectureOfMarch[march], march)
	if c.Tool == "opt" {
		p.reportRun(run, "-march", "`opt` ignores `-march` when there is no triple. Use %s if the test needs the target, or drop the option.", triple)
		return
	}
	r := p.reportRun(run, "-march", "`-march` without a triple keeps the host's operating system, so the output differs between bots. Use %s, and run the test again, as the output may change.", triple)
	p.suggestInRun(r, marchOption, " "+triple)
}

func (p *pass) reportRepeatedOption(run *lit.Run, c lit.Command) {
	values := map[string][]string{}
	options := c.Options()
	for _, option := range options {
		values[option.Name] = append(values[option.Name], option.Value)
	}
	for _, option := range options {
		// To opt, a bare name may be a pass, which it runs each time.
		mayBePass := option.Name == "run-pass" || c.Tool == "opt" && option.Value == "" && option.Name != "S" && option.Name != "disable-output"
		if all := values[option.Name]; len(all) != 2 || all[0] != all[1] || mayBePass {
			continue
		}
		written := regexp.QuoteMeta(strings.ToValidUTF8(option.Name, ""))
		if option.Value != "" {
			written += "[= ]" + regexp.QuoteMeta(strings.ToValidUTF8(option.Value, ""))
		}
		r := p.reportRun(run, "-"+option.Name, "%s is given twice. Drop one.", "-"+option.Name)
		r.InSummary()
		if len(run.Pipelines) == 1 && strings.Count(run.Text, c.Tool+" ") == 1 {
			p.suggestInRun(r, regexp.MustCompile(`\s--?`+written+`(?:\s[^|]*?)??`+writtenOption(written).String()), "")
		}
		return
	}
}

func (p *pass) reportIdleGlobalISel(run *lit.Run, c lit.Command) {
	if pass, _ := c.Option("run-pass"); pass == "none" && c.Has("global-isel") {
		r := p.reportRun(run, "-global-isel", "`-global-isel` has no effect with `-run-pass=none`. Drop it.")
		r.InSummary()
		p.suggestInRun(r, globalISelOption, "")
	}
}

func (p *pass) reportDefaultPrefix(check lit.Check) {
	// With --implicit-check-not, naming the prefix makes FileCheck insist on a directive.
	if slices.Equal(check.Options.Prefixes, []string{filecheck.DefaultPrefix}) && len(check.Options.ImplicitNots) == 0 &&
		!check.Command.Opaque() && defaultPrefixOption.MatchString(p.runText(check.Run)) {
		r := p.reportRun(check.Run, "CHECK", "`CHECK` is FileCheck's default prefix. Drop the option.")
		r.InSummary()
		p.suggestInRun(r, defaultPrefixOption, "")
	}
}
