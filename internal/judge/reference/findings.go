package reference

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/report"
)

// reportMismatches raises check-mismatch for each refuted function.
func (j *matcher) reportMismatches(p *profileMatch) {
	asked := false
	for _, v := range p.verdicts {
		if v.verdict != report.Refuted {
			continue
		}
		f := finding.Finding{
			Rule: report.RuleMismatch, Severity: finding.Error, Inline: true,
			Line: p.lineOf(v.failed), EndLine: p.lineOf(v.failed), Scope: v.function, Subject: v.failed.Text,
			Evidence: []finding.Evidence{p.printedEvidence(v), p.commandEvidence(j.File.Path)},
		}
		advice := finding.Text("Correct the directive, or regenerate the CHECK lines.")
		if j.editsPass(p.reference) {
			// One question covers every function that the edit changes.
			f.Severity, f.Inline, asked = finding.Warning, !asked, true
			advice = "This change edits that pass: is the new output intended?"
		}
		f.Message = finding.Textf("No profile of the %s reference satisfies this %s. %s", p.reference.Name, v.failed.Name(), advice)
		j.Report(f)
	}
}

func (j *matcher) editsPass(r *Reference) bool {
	return slices.ContainsFunc(j.Change.Files, func(file *change.File) bool {
		return !testfile.IsIR(file.Path) && slices.ContainsFunc(r.Sources, func(piece string) bool { return strings.Contains("/"+file.Path, piece) })
	})
}

func (p *profileMatch) printedEvidence(v *verdict) finding.Evidence {
	title := finding.Textf("In its nearest profile, %s, the reference prints", p.profile)
	if v.failed.Kind == filecheck.Not {
		title += " what the directive excludes"
	}
	return finding.Evidence{Title: title, Language: "llvm", Content: v.line.Text}
}

// commandEvidence gives the command that prints the profile's output.
func (p *profileMatch) commandEvidence(path string) finding.Evidence {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	words := []string{"reviewbot", "ir", "transform", p.reference.Name, path, "--profile", p.profile}
	in := p.input()
	for _, option := range [][2]string{{"--mtriple", in.Triple}, {"--mcpu", in.CPU}, {"--part", p.source.Name}} {
		if option[1] != "" {
			words = append(words, option[:]...)
		}
	}
	for i, word := range words {
		// Quote fails only on a NUL, which no command can hold.
		words[i], _ = syntax.Quote(word, syntax.LangBash)
	}
	return finding.Evidence{Title: "To see its whole output", Language: "sh", Content: strings.Join(words, " ")}
}

// reportViolations raises transform-invariant for what the change newly records as expected.
func (j *matcher) reportViolations(p *profileMatch) {
	violations := p.recordedViolations()
	if len(violations) == 0 {
		return
	}
	for _, f := range j.withoutOld(p.referenceRun, violations) {
		f.Evidence = []finding.Evidence{p.commandEvidence(j.File.Path)}
		j.Report(f)
	}
}

// recordedViolations returns the broken invariants of the functions whose CHECK lines match.
func (p *profileMatch) recordedViolations() []finding.Finding {
	if len(p.output.Violations) == 0 {
		return nil
	}
	confirmed := map[string]bool{}
	for _, v := range p.verdicts {
		confirmed[v.function] = v.verdict == report.Confirmed
	}
	source := strings.Split(p.source.Text, "\n")
	var findings []finding.Finding
	for _, violation := range p.output.Violations {
		if confirmed[violation.Function] {
			line := violation.Line + p.source.Offset
			findings = append(findings, finding.Finding{
				Rule: report.RuleInvariant, Severity: finding.Warning, Inline: true, Line: line, EndLine: line,
				Message: violation.Message, Scope: violation.Function, Subject: source[violation.Line-1],
			})
		}
	}
	return findings
}

// withoutOld drops the violations that the test recorded at the merge base. They are
// counted by function and kind, so that renaming a value does not make one new.
func (j *matcher) withoutOld(run referenceRun, violations []finding.Finding) []finding.Finding {
	isAdded := func(f finding.Finding) bool { return j.Diff.Added.Has(f.Line) }
	base, err := j.Base()
	if errors.Is(err, change.ErrAbsent) {
		return violations
	} else if err != nil {
		return slices.DeleteFunc(violations, func(f finding.Finding) bool { return !isAdded(f) })
	}
	before, err := j.nearestProfile(base, run)
	if err != nil {
		return violations
	}
	kind := func(f finding.Finding) string { return f.Scope + "\n" + string(f.Message) }
	old := map[string]int{}
	for _, f := range before.recordedViolations() {
		old[kind(f)]++
	}
	// The old ones are most likely those on lines that the change does not add.
	for _, added := range []bool{false, true} {
		violations = slices.DeleteFunc(violations, func(f finding.Finding) bool {
			if isAdded(f) != added || old[kind(f)] == 0 {
				return false
			}
			old[kind(f)]--
			return true
		})
	}
	return violations
}
