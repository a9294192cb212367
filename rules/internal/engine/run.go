package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// Run returns the findings that are new in the given files of a change, and
// what could not be checked. Settings decide here only which rules run.
func Run(c *change.Change, files []*change.File, settings *config.Config, languages ...*Language) ([]finding.Finding, []report.Skip) {
	review := &Review{Change: c, Config: settings}
	runs := change.Map(files, func(file *change.File) *fileRun { return review.runOnHead(languages, file) })
	suspects := suspectsIn(runs)
	runs = change.Map(files, func(file *change.File) *fileRun {
		run := runs[slices.Index(files, file)]
		review.runOnBase(run, suspects)
		return run
	})

	var skips []report.Skip
	for _, run := range runs {
		skips = append(skips, run.skips...)
	}
	return newFindings(runs), skips
}

// fileRun is what the rules said of both versions of one file.
type fileRun struct {
	file       *change.File
	languages  []*Language
	head, base []*Remark
	skips      []report.Skip
}

// only returns the languages that have a rule which keep accepts, with just those rules.
func only(languages []*Language, keep func(Info) bool) []*Language {
	var kept []*Language
	for _, language := range languages {
		if l := language.Only(keep); len(l.Rules) > 0 {
			kept = append(kept, l)
		}
	}
	return kept
}

func (r *Review) runOnHead(languages []*Language, file *change.File) *fileRun {
	settings := r.Config.For(file.Path)
	run := &fileRun{file: file, languages: only(languages, func(rule Info) bool { return settings.IsOn(rule.ID) })}
	if file.Status == change.Removed {
		return run
	}
	head, err := r.source(file, false)
	if err != nil {
		run.skip(finding.Textf("it could not be read: %s", err))
		return run
	}
	if len(head.Focus) > 0 {
		run.head = head.apply(run.languages)
		run.skips = head.skips
	}
	return run
}

// runOnBase runs the rules that found something here, or whose findings
// elsewhere may have been moved from here.
func (r *Review) runOnBase(run *fileRun, suspects suspects) {
	if run.file.Status == change.Added {
		return
	}
	languages := suspects.toRunOnBase(run)
	if len(languages) == 0 {
		return
	}
	base, err := r.source(run.file, true)
	if err != nil {
		// Without the base, moved code would be blamed.
		run.head = nil
		run.skip(finding.Textf("its version at the merge base could not be read: %s", err))
		return
	}
	run.base = base.apply(languages)
	run.skips = append(run.skips, slices.DeleteFunc(base.skips, func(skip report.Skip) bool { return !skip.Fault })...)
}

func (r *fileRun) skip(reason finding.Text) {
	r.skips = append(r.skips, report.Skip{Path: r.file.Path, Reason: reason})
}

func (r *Review) source(file *change.File, atBase bool) (*Source, error) {
	diff, err := file.Diff()
	if err != nil {
		return nil, err
	}
	src := &Source{Review: r, File: file, AtBase: atBase}
	if atBase {
		src.Path, src.Changed, src.Focus = file.OldPath, diff.Removed, diff.BaseTouched
		src.Text, err = file.Base()
	} else {
		src.Path, src.Changed, src.Focus = file.Path, diff.Added, diff.HeadTouched
		src.Text, err = file.Head()
	}
	src.Lines = strings.Split(strings.TrimSuffix(src.Text, "\n"), "\n")
	return src, err
}

// apply runs rules on the source. A rule that panics costs only its own findings here.
func (s *Source) apply(languages []*Language) []*Remark {
	var remarks []*Remark
	for _, language := range languages {
		if !language.Reads(s.Path) {
			continue
		}
		var runRule func(*Pass)
		var err error
		if crash := panics.Try(func() { runRule, err = language.open(s) }); crash != nil {
			s.fail("", finding.Textf("it could not be parsed: %s", describe(crash)))
			continue
		}
		if err != nil {
			s.Skip("it could not be parsed: %s", err)
			continue
		}
		for _, rule := range language.Rules {
			p := &Pass{Source: s, Rule: rule, language: language}
			if crash := panics.Try(func() { runRule(p) }); crash != nil {
				s.fail(rule.ID, finding.Textf("the rule %s failed: %s", rule.ID, describe(crash)))
				continue
			}
			remarks = append(remarks, p.Remarks...)
		}
	}
	return remarks
}

// fail records that a bug in reviewbot kept a rule, or all if none is named, from the source.
func (s *Source) fail(rule string, reason finding.Text) {
	s.skips = append(s.skips, report.Skip{Path: s.File.Path, Rule: rule, Reason: reason, Fault: true})
}

func describe(crash *panics.Recovered) string { return fmt.Sprintf("panic: %v", crash.Value) }
