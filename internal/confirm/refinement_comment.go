package confirm

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/lift"
	"reviewbot/internal/refine"
	"reviewbot/internal/report"
)

// miscompile is a function whose CHECK lines were refuted under one RUN line.
type miscompile struct {
	*outcome
	section *lift.Section
}

// likeness is what the miscompiles that one finding covers have in common.
type likeness struct {
	// excuse says why they go to the summary, if they do.
	excuse finding.Text
	fault  string
}

// reportMiscompiles raises check-miscompile once for each group of like refutations.
func (j *judge) reportMiscompiles() {
	if len(j.refinement.miscompiles) == 0 {
		return
	}
	lines := strings.Split(j.head.text, "\n")
	past := j.newHistory()
	var order []likeness
	groups, seen := map[likeness][]miscompile{}, map[*outcome]bool{}
	for _, m := range j.refinement.miscompiles {
		if seen[m.outcome] {
			continue
		}
		seen[m.outcome] = true
		like := likeness{fault: faultOf(m.counterexample)}
		switch {
		case m.tolerated != "":
			like = likeness{excuse: m.tolerated}
		case isAdmitted(lines, m.section.Input):
			like.excuse = "The test is marked `FIXME` or as a known miscompile."
		default:
			like.excuse = past.whyNotNew(m)
		}
		if groups[like] == nil {
			order = append(order, like)
		}
		groups[like] = append(groups[like], m)
	}
	for _, like := range order {
		j.report(j.miscompileFinding(groups[like], like.excuse, lines))
	}
}

var codeSpan = regexp.MustCompile("`[^`]*`")

// faultOf is the reason without its particulars, as one wrong fold often serves
// several operations. A wrong value has no reason, so its operation stands in.
func faultOf(c *refine.Counterexample) string {
	if c.Why == "" && c.At != nil {
		return c.At.Op.String()
	}
	return codeSpan.ReplaceAllString(string(c.Why), "")
}

func (j *judge) miscompileFinding(group []miscompile, excuse finding.Text, lines []string) finding.Finding {
	m := group[0]
	line := j.anchor(m)
	f := finding.Finding{
		Rule: report.RuleMiscompile, Severity: finding.Error, Inline: excuse == "",
		Line: line, EndLine: line, Scope: m.section.Input.Name, Subject: lines[m.partingLine()-1],
	}
	if excuse != "" {
		f.Severity = finding.Warning
	}
	elsewhere := 0
	if line != m.partingLine() {
		elsewhere = m.partingLine()
	}
	f.Message = finding.Textf("In %s, %s.%s %s", "@"+f.Scope, tell(m.counterexample, elsewhere), alsoIn(group),
		cmp.Or(excuse, "These CHECK lines record a miscompile: fix the transform, or mark the test `FIXME` if the bug is known."))
	if pair, ok := printPair(m.section.Input, m.output); ok {
		f.Evidence = []finding.Evidence{{
			Title: "The input and the checked output, for `reviewbot ir refine` or Alive2", Language: "llvm", Content: pair, Folded: true,
		}}
	}
	return f
}

// partingLine is the CHECK line at which the output first behaves otherwise.
func (m miscompile) partingLine() int {
	if at := m.counterexample.At; at != nil {
		return at.Pos.Line
	}
	return m.output.Pos.Line
}

// anchor is the parting line, or the function's changed line nearest to it.
func (j *judge) anchor(m miscompile) int {
	want, input := m.partingLine(), m.section.Input
	for _, changed := range []change.Lines{j.diff.Added, j.diff.HeadTouched} {
		for _, within := range []change.Range{{First: m.section.First, Last: m.section.Last}, {First: input.Pos.Line, Last: input.EndLine}} {
			if line, ok := nearest(changed, within, want); ok {
				return line
			}
		}
	}
	return want
}

func nearest(lines change.Lines, within change.Range, want int) (best int, found bool) {
	distance := func(line int) int { return max(line-want, want-line) }
	for line := within.First; line <= within.Last; line++ {
		if lines.Has(line) && (!found || distance(line) < distance(best)) {
			best, found = line, true
		}
	}
	return best, found
}

// maxListed keeps a sentence readable.
const maxListed = 6

// tell puts a counterexample in one clause. elsewhere is the parting line if the clause does not stand on it, or 0.
func tell(c *refine.Counterexample, elsewhere int) finding.Text {
	var text finding.Text
	if len(c.Input) > 0 {
		text = "for " + listOf(withoutManyZeros(c.Input), "values") + " "
	}
	target := c.Target
	if target == "returns `poison`" {
		target = "is poison"
	}
	text += "the input " + c.Source + ", but the checked output " + target
	why := string(c.Why)
	if before, ok := strings.CutSuffix(why, " here"); ok && elsewhere != 0 {
		return finding.Textf("%s: %s on line %d", text, finding.Text(before), elsewhere)
	}
	if why != "" {
		text += ": " + c.Why
	}
	return text
}

// withoutManyZeros keeps the values that matter from being cut off a long list.
func withoutManyZeros(input []finding.Text) []finding.Text {
	others := slices.DeleteFunc(slices.Clone(input), func(fact finding.Text) bool { return zeroArgument.MatchString(string(fact)) })
	if len(input) <= maxListed || len(input)-len(others) < 2 {
		return input
	}
	return append(others, finding.Textf("%d arguments that are zero", len(input)-len(others)))
}

var zeroArgument = regexp.MustCompile(" = (0|0\\.0|false)`$")

func alsoIn(group []miscompile) finding.Text {
	var others []finding.Text
	seen := map[string]bool{group[0].section.Input.Name: true}
	for _, m := range group {
		if name := m.section.Input.Name; !seen[name] {
			seen[name] = true
			others = append(others, finding.Code("@"+name))
		}
	}
	if len(others) == 0 {
		return ""
	}
	return " The same goes for " + listOf(others, "functions") + "."
}

func listOf(items []finding.Text, plural finding.Text) finding.Text {
	if len(items) > maxListed+1 {
		items = append(slices.Clone(items[:maxListed]), finding.Textf("%d more %s", len(items)-maxListed, plural))
	}
	text := items[0]
	for i, item := range items[1:] {
		if i == len(items)-2 {
			text += " and " + item
		} else {
			text += ", " + item
		}
	}
	return text
}
