package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"
	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

var languages = []*language{&cppLanguage, &testLanguage}

// For returns the rules that could read a file, going by its path.
func For(path string) []Rule {
	var readers []*language
	for _, language := range languages {
		if language.reads(path) {
			readers = append(readers, language)
		}
	}
	var rules []Rule
	for _, rule := range slices.Concat(cppRules, testRules) {
		if slices.ContainsFunc(readers, func(l *language) bool { return l.has(rule) }) {
			rules = append(rules, *rule)
		}
	}
	return rules
}

// Run returns the findings that are new in the given files of a change, and
// what could not be checked. Settings decide here only which rules run.
func Run(c *change.Change, files []*change.File, settings *config.Config) ([]finding.Finding, []report.Skip) {
	return (&engine{change: c, config: settings}).run(slices.Concat(cppRules, testRules), files)
}

// fileRun is what the rules said of both versions of one file.
type fileRun struct {
	file       *change.File
	rules      []*Rule
	head, base []*remark
	skips      []report.Skip
}

func (e *engine) run(rules []*Rule, files []*change.File) ([]finding.Finding, []report.Skip) {
	runs := iter.Map(files, func(file **change.File) *fileRun { return e.runOnHead(rules, *file) })
	suspects := suspectsIn(runs)
	iter.ForEach(runs, func(run **fileRun) { e.runOnBase(*run, suspects) })

	var skips []report.Skip
	for _, run := range runs {
		skips = append(skips, run.skips...)
	}
	return newFindings(runs), skips
}

func (e *engine) runOnHead(rules []*Rule, file *change.File) *fileRun {
	settings := e.config.For(file.Path)
	run := &fileRun{file: file}
	run.rules = slices.DeleteFunc(slices.Clone(rules), func(r *Rule) bool { return !settings.IsOn(r.ID) })
	if file.Status == change.Removed {
		return run
	}
	head, err := e.source(file, false)
	if err != nil {
		run.skip("", finding.Textf("it could not be read: %s", err))
		return run
	}
	if len(head.focus) > 0 {
		run.head = head.apply(run.rules)
		run.skips = head.skips
	}
	return run
}

// runOnBase runs the rules that found something here, or whose findings
// elsewhere may have been moved from here.
func (e *engine) runOnBase(run *fileRun, suspects suspects) {
	if run.file.Status == change.Added {
		return
	}
	rules := suspects.rulesToRunOnBase(run)
	if len(rules) == 0 {
		return
	}
	base, err := e.source(run.file, true)
	if err != nil {
		// Without the base, moved code would be blamed.
		run.head = nil
		run.skip("", finding.Textf("its version at the merge base could not be read: %s", err))
		return
	}
	run.base = base.apply(rules)
}

func (r *fileRun) skip(rule string, reason finding.Text) {
	r.skips = append(r.skips, report.Skip{Path: r.file.Path, Rule: rule, Reason: reason})
}

func (e *engine) source(file *change.File, atBase bool) (*source, error) {
	diff, err := file.Diff()
	if err != nil {
		return nil, err
	}
	src := &source{engine: e, file: file, atBase: atBase}
	if atBase {
		src.path, src.changed, src.focus = file.OldPath, diff.Removed, diff.BaseTouched
		src.text, err = file.Base()
	} else {
		src.path, src.changed, src.focus = file.Path, diff.Added, diff.HeadTouched
		src.text, err = file.Head()
	}
	src.lines = strings.Split(strings.TrimSuffix(src.text, "\n"), "\n")
	return src, err
}

// apply runs rules on the source. A rule that panics costs only its own findings here.
func (s *source) apply(rules []*Rule) []*remark {
	var remarks []*remark
	for _, language := range languages {
		if !language.reads(s.path) || !slices.ContainsFunc(rules, language.has) {
			continue
		}
		var runRule func(*pass)
		if err := catch(func() (err error) { runRule, err = language.open(s); return err }); err != nil {
			s.skip("it could not be parsed: %s", err)
			continue
		}
		for _, rule := range rules {
			if !language.has(rule) {
				continue
			}
			p := &pass{source: s, rule: rule}
			if err := catch(func() error { runRule(p); return nil }); err != nil {
				reason := finding.Textf("the rule %s failed: %s", rule.ID, err)
				s.skips = append(s.skips, report.Skip{Path: s.file.Path, Rule: rule.ID, Reason: reason})
				continue
			}
			remarks = append(remarks, p.remarks...)
		}
	}
	return remarks
}

func catch(f func() error) (err error) {
	if recovered := panics.Try(func() { err = f() }); recovered != nil {
		return fmt.Errorf("panic: %v", recovered.Value)
	}
	return err
}
