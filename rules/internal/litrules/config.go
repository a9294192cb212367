package litrules

import (
	"errors"
	"path"
	"slices"

	"reviewbot/internal/change"
)

// Reading a file of the target branch costs a request, so a rule asks only when it is otherwise about to report.

// readMerged returns a file as the change will leave it, and nothing for one
// that is absent. If its content is unknown, the rule is listed as skipped.
func (p *pass) readMerged(file string) (text string, known bool) {
	text, err := p.Change.Merged(file)
	if err == nil || errors.Is(err, change.ErrAbsent) {
		return text, true
	}
	p.SkipRule("the rule %s needs %s, which could not be read: %s", p.Rule.ID, file, err)
	return "", false
}

func isSuiteRoot(dir string) bool { return path.Base(dir) == "test" || path.Base(dir) == "tests" }

// suiteDirs returns the test's directory and those above it, up to the root of its suite.
func (p *pass) suiteDirs() []string {
	dirs := []string{path.Dir(p.Path)}
	for dir := dirs[0]; dir != path.Dir(dir) && !isSuiteRoot(dir); {
		dir = path.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// localConfigMay tells whether a lit.local.cfg above the test satisfies a predicate, or is unknown.
func (p *pass) localConfigMay(satisfies func(text string) bool) bool {
	return slices.ContainsFunc(p.suiteDirs(), func(dir string) bool {
		text, known := p.readMerged(path.Join(dir, "lit.local.cfg"))
		return !known || satisfies(text)
	})
}

func (p *pass) suiteConfigPath() string {
	dirs := p.suiteDirs()
	return path.Join(dirs[len(dirs)-1], "lit.cfg.py")
}
