package engine

import (
	"slices"
	"strings"

	"reviewbot/internal/finding"
)

// suspects holds, by rule id, the squashed subjects of the findings on added lines.
type suspects map[string][]string

func suspectsIn(runs []*fileRun) suspects {
	s := suspects{}
	for _, run := range runs {
		for _, r := range run.head {
			if r.IsOnChangedLine() {
				s[r.Rule] = append(s[r.Rule], finding.Squash(r.Subject))
			}
		}
	}
	for rule := range s {
		slices.Sort(s[rule])
		s[rule] = slices.Compact(s[rule])
	}
	return s
}

// maxSubjectSearches is the number of subjects above which running a rule is
// cheaper than searching for each.
const maxSubjectSearches = 100

func (s suspects) toRunOnBase(run *fileRun) []*Language {
	diff, err := run.file.Diff()
	if err != nil || len(s) == 0 {
		return nil
	}
	removed := finding.Squash(diff.RemovedText)
	return only(run.languages, func(rule Info) bool {
		foundHere := slices.ContainsFunc(run.head, func(r *Remark) bool { return r.Rule == rule.ID && r.IsOnChangedLine() })
		movedFromHere := removed != "" && (len(s[rule.ID]) > maxSubjectSearches ||
			slices.ContainsFunc(s[rule.ID], func(subject string) bool { return strings.Contains(removed, subject) }))
		return foundHere || movedFromHere
	})
}

// newFindings returns the findings on added lines that no finding at the merge
// base accounts for. Each old finding accounts for one, the likest first.
func newFindings(runs []*fileRun) []finding.Finding {
	var onOldLines, onNewLines, old []*Remark
	for _, run := range runs {
		old = append(old, run.base...)
		for _, r := range run.head {
			if r.IsOnChangedLine() {
				onNewLines = append(onNewLines, r)
			} else {
				onOldLines = append(onOldLines, r)
			}
		}
	}
	_, old = cancel(onOldLines, old, inPlace)
	onNewLines, old = cancel(onNewLines, old, inPlace)
	old = slices.DeleteFunc(old, func(r *Remark) bool { return !r.IsOnChangedLine() })
	onNewLines, old = cancel(onNewLines, old, moved)
	onNewLines, _ = cancel(onNewLines, old, renamed)

	var findings []finding.Finding
	for _, r := range onNewLines {
		findings = append(findings, r.Finding)
	}
	return findings
}

// identity is what two findings share if they are the same one.
type identity struct{ rule, path, scope, subject string }

func inPlace(r *Remark) identity { return identity{r.Rule, r.Path, r.Scope, finding.Squash(r.Subject)} }

func moved(r *Remark) identity { return identity{rule: r.Rule, subject: finding.Squash(r.Subject)} }

// renamed is inPlace without the names of variables.
func renamed(r *Remark) identity {
	id := inPlace(r)
	if anonymise := r.pass.language.anonymise; anonymise != nil {
		id.subject = finding.Squash(anonymise(r.Subject))
	}
	return id
}

// cancel pairs remarks that have the same identity, and returns those left over.
func cancel(head, base []*Remark, identify func(*Remark) identity) (headLeft, baseLeft []*Remark) {
	if len(base) == 0 {
		return head, nil
	}
	unpaired := map[identity]int{}
	for _, r := range base {
		unpaired[identify(r)]++
	}
	for _, r := range head {
		if id := identify(r); unpaired[id] > 0 {
			unpaired[id]--
		} else {
			headLeft = append(headLeft, r)
		}
	}
	for _, r := range base {
		if id := identify(r); unpaired[id] > 0 {
			unpaired[id]--
			baseLeft = append(baseLeft, r)
		}
	}
	return headLeft, baseLeft
}
