package judge

import (
	"slices"
	"sync"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/report"
)

// Test is a changed test, and what has been found in it so far. Its methods are not safe for concurrent use.
type Test struct {
	Change   *change.Change
	File     *change.File
	Diff     *change.Diff
	Settings *config.Config
	// Rules holds the rules' settings for this file.
	Rules config.Settings

	Head *testfile.File
	// Base reads the test at the merge base, once. A new file gives change.ErrAbsent.
	Base func() (*testfile.File, error)
	// Outputs holds what a build printed for the FileCheck command that is being judged, if a method has run it.
	Outputs map[*lit.Run]*Output

	result Result
}

// Open reads a changed test, or says why it cannot be judged.
func Open(c *change.Change, file *change.File, settings *config.Config) (*Test, finding.Text) {
	if file.Partial {
		return nil, "only its hunks are at hand, and CHECK lines are judged on whole files"
	}
	t := &Test{Change: c, File: file, Settings: settings, Rules: settings.For(file.Path), Outputs: map[*lit.Run]*Output{}}
	text, err := file.Head()
	if err == nil {
		t.Diff, err = file.Diff()
	}
	if err != nil {
		return nil, finding.Textf("it could not be read: %s", err)
	}
	t.Head = testfile.Parse(file.Path, text)
	t.Base = sync.OnceValues(func() (*testfile.File, error) { return ReadBase(file) })
	return t, ""
}

// ReadBase reads any changed test at the merge base.
func ReadBase(file *change.File) (*testfile.File, error) {
	text, err := file.Base()
	if err != nil {
		return nil, err
	}
	return testfile.Parse(file.OldPath, text), nil
}

// Record adds a verdict, filling in its path and RUN line.
func (t *Test) Record(run *lit.Run, check report.Check) {
	check.Path, check.RunLine = t.File.Path, run.Line
	if check.Method == report.Reference && check.Verdict == report.Confirmed {
		check.By = report.ByReference
	}
	t.result.Checks = append(t.result.Checks, check)
}

// notModelled gives a whole RUN line that verdict.
func (t *Test) notModelled(run *lit.Run, reason finding.Text) {
	t.Record(run, report.Check{Method: report.Reference, Verdict: report.NotModelled, Detail: reason})
}

// Settled names the functions that a method has confirmed or refuted under the RUN line that is being judged.
func (t *Test) Settled(run *lit.Run, method report.Method) map[string]bool {
	settled := map[string]bool{}
	for _, check := range slices.Backward(t.result.Checks) {
		if check.RunLine != run.Line {
			break
		}
		if check.Method == method && check.Verdict != report.NotModelled {
			settled[check.Function] = true
		}
	}
	return settled
}

// Report adds a finding, filling in its path, unless another RUN line gave it already.
func (t *Test) Report(f finding.Finding) {
	f.Path = t.File.Path
	if !slices.ContainsFunc(t.result.Findings, func(known finding.Finding) bool {
		return known.Rule == f.Rule && known.Line == f.Line && known.Scope == f.Scope && known.Subject == f.Subject
	}) {
		t.result.Findings = append(t.result.Findings, f)
	}
}

// Skip records, once for each reason, that rules could not check all of the test.
func (t *Test) Skip(reason finding.Text, rules ...string) { t.skip(report.Skip{Reason: reason}, rules) }

// Fail is [Test.Skip] for a bug in reviewbot, which makes the review incomplete.
func (t *Test) Fail(reason finding.Text, rules ...string) {
	t.skip(report.Skip{Reason: reason, Fault: true}, rules)
}

func (t *Test) skip(skip report.Skip, rules []string) {
	for _, rule := range rules {
		skip.Path, skip.Rule = t.File.Path, rule
		if t.Rules.IsOn(rule) && !slices.Contains(t.result.Skipped, skip) {
			t.result.Skipped = append(t.result.Skipped, skip)
		}
	}
}

// GiveUp records that rules could not finish on a RUN line.
func (t *Test) GiveUp(run *lit.Run, reason finding.Text, rules ...string) {
	t.notModelled(run, reason)
	t.Skip(finding.Textf("the RUN line at line %d was not judged: %s", run.Line, reason), rules...)
}

// Clear records that a rule ran to its end on a function, and found nothing.
func (t *Test) Clear(rule, function, means string) {
	t.result.Cleared = append(t.result.Cleared, report.Clearance{Rule: rule, Path: t.File.Path, Function: function, Means: means})
}

// Charge counts steps against the review's budget.
func (t *Test) Charge(steps int) { t.result.Steps += steps }
