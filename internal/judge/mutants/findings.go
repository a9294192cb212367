package mutants

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
)

// reportCauses raises one finding for each cause, however many RUN lines and tests showed it.
func (r *Result) reportCauses(pipelines []*pipeline, options Options) {
	var causes []*cause
	for _, p := range pipelines {
		causes = append(causes, p.causes...)
	}
	slices.SortStableFunc(causes, func(a, b *cause) int { return smallerFirst(a.hit, b.hit) })
	var reported []*cause
	for _, c := range causes {
		isKnown := slices.ContainsFunc(reported, func(known *cause) bool {
			return slices.Equal(known.pipeline.run.Passes, c.pipeline.run.Passes) && known.explains(c.hit)
		})
		if !isKnown {
			reported, r.Findings = append(reported, c), append(r.Findings, c.finding(options))
		}
	}
}

func (c *cause) finding(options Options) finding.Finding {
	f := finding.Finding{
		Severity: finding.Error, Inline: c.blame == introduced && c.tolerated == "",
		Path: c.pipeline.test.File.Path, Line: c.seed.line, EndLine: c.seed.line,
		Scope: c.seed.name, Subject: c.subject(), Means: c.means,
		Reproducer: c.reproducer, Mutant: c.first,
	}
	if c.blame == shared || c.tolerated != "" {
		f.Severity = finding.Warning
	}
	passes := finding.List(slices.Compact(slices.Clone(c.pipeline.run.Passes)), 3)
	if failure := c.output.failure; failure != nil {
		f.Rule = report.RuleMutantCrash
		f.Message = finding.Textf("On %s, `opt` with %s %s. %s", c.describe(), passes, failure.describe(), c.age(options))
		return f
	}
	printed, line := c.printedOutput()
	f.Rule, f.Counterexample = report.RuleMutantMiscompile, explain.JSON(c.counterexample)
	f.Evidence = []finding.Evidence{{Title: "The output", Language: "llvm", Content: printed}}
	f.Message = finding.Textf("%s is miscompiled by %s. Reduced, %s. %s", c.describe(), passes,
		explain.Sentence(c.counterexample, explain.Sides{Source: "the input", Target: "the output"}, line), c.age(options))
	if c.tolerated != "" {
		f.Message += " " + c.tolerated
	}
	return f
}

// describe names the test function and its edits, as in "`@f` with `ninf` on `%b`".
func (m *mutant) describe() finding.Text {
	text := finding.Code("@" + m.seed.name)
	for i, edit := range m.Edits {
		if i > 0 {
			text += ", then"
		}
		text += " " + finding.Text(edit.Words())
	}
	return text
}

func (f *failure) describe() finding.Text {
	ending := finding.Text(f.ending.String())
	if f.ending == tool.Succeeded {
		ending = "prints invalid IR"
	}
	if f.complaint == "" {
		return ending
	}
	return finding.Textf("%s: %s", ending, f.complaint)
}

// age says whether the change is to blame.
func (c *cause) age(options Options) finding.Text {
	switch {
	case c.blame == introduced:
		return "The base build gets it right."
	case c.blame == shared:
		return "The base build gets it wrong too, so the change is not to blame."
	case options.Base == nil:
		return "The bug may be older than the change: give `--base-llvm-bin` to tell."
	case c.pipeline.whyNoBase != "":
		return finding.Textf("The bug may be older than the change, as the base build was not run: %s.", c.pipeline.whyNoBase)
	}
	return "The bug may be older than the change, as what the base build makes of it cannot be judged."
}

var leadingComments = regexp.MustCompile(`^(;.*\n)*`)

// printedOutput returns the output function, and the line in it that goes wrong.
func (c *cause) printedOutput() (string, int) {
	printer := ir.NewPrinter(c.output.function.Module, c.pipeline.build.build.Release)
	text := strings.TrimSpace(leadingComments.ReplaceAllString(printer.Function(c.output.function), ""))
	if at := c.counterexample.At; at != nil {
		return text, at.Pos.Line - c.output.function.Pos.Line + 1
	}
	return text, 1
}
