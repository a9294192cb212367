// Package judge gives each RUN line of a test its verdicts. A [Method] is one way
// of judging, and has a package below this one.
package judge

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/report"
)

// Method is one way of judging CHECK lines.
type Method struct {
	// Rules are those that it raises, and Extensions those of the tests that it reads, such as ".ll".
	Rules, Extensions []string
	// Start begins the work on one test.
	Start func(*Test) Judge
}

// Judge applies a method to one test, and records in that test what it finds.
type Judge interface {
	// Run is given each FileCheck command that can be judged. It returns
	// why it may have given no verdict, or nothing if that goes without saying.
	Run(ctx context.Context, check lit.Check) finding.Text
	// Finish follows the last command.
	Finish(ctx context.Context)
}

// Methods are applied to each RUN line in order.
type Methods []Method

// Result is what judging one file gave.
type Result struct {
	Findings []finding.Finding
	Checks   []report.Check
	Skipped  []report.Skip
	Cleared  []report.Clearance
	// Steps is the work that the refinement checks took.
	Steps int
}

// File gives every RUN line of a test at least one verdict. It may be called
// for several files at once, and returns early if the context ends.
func (m Methods) File(ctx context.Context, c *change.Change, file *change.File, settings *config.Config) Result {
	if file.Status == change.Removed || !slices.ContainsFunc(m.rules(), settings.For(file.Path).IsOn) {
		return Result{}
	}
	t, reason := Open(c, file, settings)
	if reason != "" {
		return m.Skip(file, settings, reason)
	}
	p := m.start(t)
	checks := map[*lit.Run][]lit.Check{}
	for _, check := range t.Head.Checks {
		checks[check.Run] = append(checks[check.Run], check)
	}
	for i := range t.Head.Runs {
		run := &t.Head.Runs[i]
		if len(checks[run]) == 0 {
			t.notModelled(run, whyUnchecked(run))
		}
		for _, check := range checks[run] {
			if ctx.Err() != nil {
				return t.result
			}
			p.judge(ctx, check)
		}
	}
	for _, j := range p.judges {
		if crash := panics.Try(func() { j.Finish(ctx) }); crash != nil {
			t.Fail(finding.Textf("reviewbot failed on it: %s", crash.Value), j.rules...)
		}
	}
	return t.result
}

// Skip returns the result for a test that is left unjudged.
func (m Methods) Skip(file *change.File, settings *config.Config, reason finding.Text) Result {
	t := &Test{File: file, Rules: settings.For(file.Path)}
	t.Skip(reason, m.rules()...)
	return t.result
}

func (m Methods) rules() []string {
	var rules []string
	for _, method := range m {
		rules = append(rules, method.Rules...)
	}
	return rules
}

// panel is the methods that read one test.
type panel struct {
	test   *Test
	judges []started
	// unread says so if there is none.
	unread finding.Text
}

type started struct {
	Judge
	rules []string
}

func (m Methods) start(t *Test) panel {
	p := panel{test: t}
	var extensions []string
	for _, method := range m {
		if slices.Contains(method.Extensions, path.Ext(t.File.Path)) {
			p.judges = append(p.judges, started{method.Start(t), method.Rules})
		}
		for _, extension := range method.Extensions {
			extensions = append(extensions, string(finding.Code(extension)))
		}
	}
	if len(p.judges) == 0 {
		slices.Sort(extensions)
		p.unread = finding.Textf("only the CHECK lines of %s tests are judged", finding.Text(strings.Join(slices.Compact(extensions), " and ")))
	}
	return p
}

// judge confines a panic to one method on one RUN line.
func (p panel) judge(ctx context.Context, check lit.Check) {
	t := p.test
	if reason := cmp.Or(p.unread, t.Head.WhyUnjudgeable(check)); reason != "" {
		t.notModelled(check.Run, reason)
		return
	}
	before := len(t.result.Checks)
	var reasons []string
	for _, j := range p.judges {
		recovered := panics.Try(func() {
			if reason := j.Run(ctx, check); reason != "" {
				reasons = append(reasons, string(reason))
			}
		})
		if recovered != nil {
			t.notModelled(check.Run, finding.Textf("reviewbot failed on it: %s", recovered.Value))
			t.Fail(finding.Textf("reviewbot failed on the RUN line at line %d: %s", check.Run.Line, recovered.Value), j.rules...)
		}
	}
	if len(t.result.Checks) == before {
		t.notModelled(check.Run, cmp.Or(finding.Text(strings.Join(reasons, ", and ")), "no method judges this use of "+finding.Code(check.Chain[0].Tool)))
	}
}

// whyUnchecked explains a RUN line without a FileCheck command.
func whyUnchecked(run *lit.Run) finding.Text {
	if run.NotModelled != "" {
		return finding.Textf("the RUN line is not understood: %s", run.NotModelled)
	}
	return "the RUN line does not run FileCheck"
}
