package confirm

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/reference"
	"reviewbot/internal/report"
)

// reportMismatches raises check-mismatch for each refuted function.
func (j *judge) reportMismatches(t *trial) {
	asked := false
	for _, v := range t.verdicts {
		if v.verdict != report.Refuted {
			continue
		}
		f := finding.Finding{
			Rule: report.RuleMismatch, Severity: finding.Error, Inline: true,
			Line: t.lineOf(v.failed), EndLine: t.lineOf(v.failed), Scope: v.function, Subject: v.failed.Text,
			Evidence: []finding.Evidence{t.printedEvidence(v), t.commandEvidence(j.file.Path)},
		}
		advice := finding.Text("Correct the directive, or regenerate the CHECK lines.")
		if j.editsPass(t.reference) {
			// One question covers every function that the edit changes.
			f.Severity, f.Inline, asked = finding.Warning, !asked, true
			advice = "This change edits that pass: is the new output intended?"
		}
		f.Message = finding.Textf("No profile of the %s reference satisfies this %s. %s", t.reference.Name, v.failed.Name(), advice)
		j.report(f)
	}
}

func (j *judge) editsPass(r *reference.Reference) bool {
	return slices.ContainsFunc(j.change.Files, func(file *change.File) bool {
		return !Reads(file.Path) && slices.ContainsFunc(r.Sources, func(piece string) bool { return strings.Contains("/"+file.Path, piece) })
	})
}

func (t *trial) printedEvidence(v *verdict) finding.Evidence {
	title := finding.Textf("In its nearest profile, %s, the reference prints", t.profile)
	if v.failed.Kind == filecheck.Not {
		title += " what the directive excludes"
	}
	return finding.Evidence{Title: title, Language: "llvm", Content: v.line.Text}
}

// commandEvidence gives the command that prints the trial's output.
func (t *trial) commandEvidence(path string) finding.Evidence {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	words := []string{"reviewbot", "ir", "transform", t.reference.Name, path, "--profile", t.profile}
	in := t.input()
	for _, option := range [][2]string{{"--mtriple", in.Triple}, {"--mcpu", in.CPU}, {"--part", t.source.Name}} {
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
func (j *judge) reportViolations(t *trial) {
	violations := t.recordedViolations()
	if len(violations) == 0 {
		return
	}
	for _, f := range j.withoutOld(t.referenceRun, violations) {
		f.Evidence = []finding.Evidence{t.commandEvidence(j.file.Path)}
		j.report(f)
	}
}

// recordedViolations returns the broken invariants of the functions whose CHECK lines match.
func (t *trial) recordedViolations() []finding.Finding {
	if len(t.output.Violations) == 0 {
		return nil
	}
	confirmed := map[string]bool{}
	for _, v := range t.verdicts {
		confirmed[v.function] = v.verdict == report.Confirmed
	}
	source := strings.Split(t.source.Text, "\n")
	var findings []finding.Finding
	for _, violation := range t.output.Violations {
		if line := violation.Line + t.source.Offset; confirmed[violation.Function] {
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
func (j *judge) withoutOld(run referenceRun, violations []finding.Finding) []finding.Finding {
	isAdded := func(f finding.Finding) bool { return j.diff.Added.Has(f.Line) }
	base, err := j.base()
	if errors.Is(err, change.ErrAbsent) {
		return violations
	} else if err != nil {
		return slices.DeleteFunc(violations, func(f finding.Finding) bool { return !isAdded(f) })
	}
	before, err := base.bestTrial(run)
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
