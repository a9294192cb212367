package rules

import (
	"regexp"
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
			if r.isOnChangedLine() {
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

func (s suspects) rulesToRunOnBase(run *fileRun) []*Rule {
	diff, err := run.file.Diff()
	if err != nil || len(s) == 0 {
		return nil
	}
	removed := finding.Squash(diff.RemovedText)
	return slices.DeleteFunc(slices.Clone(run.rules), func(rule *Rule) bool {
		foundHere := slices.ContainsFunc(run.head, func(r *remark) bool { return r.Rule == rule.ID && r.isOnChangedLine() })
		movedFromHere := removed != "" && (len(s[rule.ID]) > maxSubjectSearches ||
			slices.ContainsFunc(s[rule.ID], func(subject string) bool { return strings.Contains(removed, subject) }))
		return !foundHere && !movedFromHere
	})
}

// newFindings returns the findings on added lines that no finding at the merge
// base accounts for. Each old finding accounts for one, the likest first.
func newFindings(runs []*fileRun) []finding.Finding {
	var onOldLines, onNewLines, old []*remark
	for _, run := range runs {
		old = append(old, run.base...)
		for _, r := range run.head {
			if r.isOnChangedLine() {
				onNewLines = append(onNewLines, r)
			} else {
				onOldLines = append(onOldLines, r)
			}
		}
	}
	_, old = cancel(onOldLines, old, inPlace)
	onNewLines, old = cancel(onNewLines, old, inPlace)
	old = slices.DeleteFunc(old, func(r *remark) bool { return !r.isOnChangedLine() })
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

func inPlace(r *remark) identity { return identity{r.Rule, r.Path, r.Scope, finding.Squash(r.Subject)} }

func moved(r *remark) identity { return identity{rule: r.Rule, subject: finding.Squash(r.Subject)} }

var cppName = regexp.MustCompile(`[A-Za-z_]\w*\s*(\(|<|::)?`)

// renamed is inPlace without the names of C++ variables.
func renamed(r *remark) identity {
	id := inPlace(r)
	if cppLanguage.reads(r.Path) && !testLanguage.reads(r.Path) {
		id.subject = finding.Squash(cppName.ReplaceAllStringFunc(r.Subject, func(name string) string {
			if strings.ContainsAny(name, "(<:") {
				return name
			}
			return "_"
		}))
	}
	return id
}

// cancel pairs remarks that have the same identity, and returns those left over.
func cancel(head, base []*remark, identify func(*remark) identity) (headLeft, baseLeft []*remark) {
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
