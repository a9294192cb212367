package publish

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/render"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

// verdictMethods gives the method whose verdicts speak for a rule.
var verdictMethods = map[string]report.Method{
	report.RuleMiscompile: report.Refinement,
	report.RuleMismatch:   report.Reference,
	report.RuleInvariant:  report.Reference,
}

// isGone tells whether a finding's absence from the report shows that it was fixed.
// That takes evidence: its rule must have run wherever the code now is.
func isGone(in Input, c markedComment) bool {
	if reproducer := render.ReproducerIn(c.text); reproducer != "" && in.Report.IsMended != nil &&
		in.Report.IsMended(finding.Finding{Rule: c.rule, Path: c.path, Means: c.means, Reproducer: reproducer}) {
		return true
	}
	homes := homesOf(in.Change, c.path)
	if in.Change.File(c.path) == nil && len(in.Change.Skipped) > 0 {
		return false // It may be among the files that the source left out.
	}
	method, hasVerdicts := verdictMethods[c.rule]
	if c.means != "" || !hasVerdicts && slices.Contains(judges(), c.rule) {
		return slices.ContainsFunc(in.Report.Cleared, func(cleared report.Clearance) bool {
			return cleared.Rule == c.rule && cleared.Means == c.means && shortHash(cleared.Function) == c.scope &&
				slices.Contains(homes, in.Change.File(cleared.Path))
		})
	}
	for _, file := range homes {
		repeatStays := c.repeated && slices.ContainsFunc(in.Report.Findings, func(f finding.Finding) bool {
			return f.Rule == c.rule && f.Path == file.Path
		})
		if repeatStays || !in.Report.Covers(c.rule, file.Path) || hasVerdicts && !verdictsClear(in.Report, file, c, method) {
			return false
		}
	}
	return true
}

// homesOf returns the changed file at a path or, if that is gone, those that it may have become.
func homesOf(c *change.Change, was string) []*change.File {
	if file := c.File(was); file != nil && file.Status != change.Removed {
		return []*change.File{file}
	}
	return slices.DeleteFunc(slices.Clone(c.Files), func(file *change.File) bool {
		isNewName := file.Status == change.Added || file.OldPath != file.Path
		return !isNewName || path.Ext(file.Path) != path.Ext(was)
	})
}

// judges lists the rules that look at a test function by function, and may pass over any.
func judges() (ids []string) {
	for _, rule := range rules.All() {
		if rule.Group == rules.Checks {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// standing is what one RUN line says of a function. A later one outweighs an earlier.
type standing int

const (
	unmentioned standing = iota
	judgedOtherwise
	passed
	unjudged
	refuted
)

func standingOf(check report.Check, scope string, method report.Method) standing {
	switch {
	case check.Function == "" && check.Verdict == report.NotModelled:
		return unjudged
	case shortHash(check.Function) != scope:
		return unmentioned
	case check.Method != method:
		return judgedOtherwise
	case check.Verdict == report.Refuted:
		return refuted
	case check.Verdict == report.NotModelled:
		return unjudged
	}
	return passed
}

// verdictsClear tells whether the comment's function now passes under the RUN lines
// that refuted it. If those are unknown or reworded, it must pass under all that mention it.
func verdictsClear(r *report.Report, file *change.File, c markedComment, method report.Method) bool {
	text, err := file.Head()
	if err != nil {
		return false
	}
	if !mentions(text, c.scope) {
		return isDeleted(r, file.Path, c.scope, method)
	}
	lines := strings.Split(text, "\n")
	byRun, worst := map[string]standing{}, unmentioned
	for _, check := range r.Checks {
		if check.Path == file.Path {
			run, s := runHash(lines, check), standingOf(check, c.scope, method)
			byRun[run], worst = max(byRun[run], s), max(worst, s)
		}
	}
	refuting := strings.Split(c.runs, ".")
	if !slices.ContainsFunc(refuting, func(run string) bool { _, stays := byRun[run]; return !stays }) {
		return worst != refuted && !slices.ContainsFunc(refuting, func(run string) bool { return byRun[run] != passed })
	}
	for _, s := range byRun {
		if s == judgedOtherwise {
			return false
		}
	}
	return worst == passed
}

// isDeleted tells whether a function that its file no longer names is not there under
// another name, nor in another file, with a verdict that leaves the finding open.
func isDeleted(r *report.Report, file, scope string, method report.Method) bool {
	return !slices.ContainsFunc(r.Checks, func(check report.Check) bool {
		mayBeIt := check.Path == file || shortHash(check.Function) == scope
		return mayBeIt && (check.Verdict == report.NotModelled || check.Verdict == report.Refuted && check.Method == method)
	})
}

// mentions tells whether a test has a word with a scope's hash. The empty scope is the whole test.
func mentions(text, scope string) bool {
	isBetweenNames := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.$-%", r)
	}
	for word := range strings.FieldsFuncSeq(text, isBetweenNames) {
		if shortHash(word) == scope {
			return true
		}
	}
	return scope == shortHash("")
}

// refutingRuns returns the marker's name for the RUN lines under which a finding's function is refuted.
func refutingRuns(in Input, f finding.Finding) string {
	method, hasVerdicts := verdictMethods[f.Rule]
	if !hasVerdicts {
		return ""
	}
	text, _ := in.Change.File(f.Path).Head() // A file with findings has been read.
	lines := strings.Split(text, "\n")
	var runs []string
	for _, check := range in.Report.Checks {
		if check.Path == f.Path && standingOf(check, shortHash(f.Scope), method) == refuted {
			runs = append(runs, runHash(lines, check))
		}
	}
	if len(runs) > maxListed {
		return ""
	}
	return strings.Join(slices.Compact(runs), ".")
}

func runHash(lines []string, check report.Check) string {
	return shortHash(lines[min(max(check.RunLine, 1), len(lines))-1])
}
