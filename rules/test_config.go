package rules

import (
	"errors"
	"path"
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// Reading a file of the target branch costs a request, so a rule asks only when it is otherwise about to report.

// readMerged returns a file as the change will leave it, and nothing for one
// that is absent. If its content is unknown, the rule is listed as skipped.
func (p *testPass) readMerged(file string) (text string, known bool) {
	text, err := p.change.Merged(file)
	if err == nil || errors.Is(err, change.ErrAbsent) {
		return text, true
	}
	reason := finding.Textf("the rule %s needs %s, which could not be read: %s", p.rule.ID, file, err)
	if skip := (report.Skip{Path: p.file.Path, Rule: p.rule.ID, Reason: reason}); !slices.Contains(p.skips, skip) {
		p.skips = append(p.skips, skip)
	}
	return "", false
}

func isSuiteRoot(dir string) bool { return path.Base(dir) == "test" || path.Base(dir) == "tests" }

// suiteDirs returns the test's directory and those above it, up to the root of its suite.
func (p *testPass) suiteDirs() []string {
	dirs := []string{path.Dir(p.path)}
	for dir := dirs[0]; dir != path.Dir(dir) && !isSuiteRoot(dir); {
		dir = path.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// localConfigMay tells whether a lit.local.cfg above the test satisfies a predicate, or is unknown.
func (p *testPass) localConfigMay(satisfies func(text string) bool) bool {
	return slices.ContainsFunc(p.suiteDirs(), func(dir string) bool {
		text, known := p.readMerged(path.Join(dir, "lit.local.cfg"))
		return !known || satisfies(text)
	})
}

func (p *testPass) suiteConfigPath() string {
	dirs := p.suiteDirs()
	return path.Join(dirs[len(dirs)-1], "lit.cfg.py")
}
