package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// awkward holds all that could ping, link, end a block, drive a terminal or command a workflow.
const awkward = "@foo #0 <4 x i32> `a` | \\| ``` </details> \x1b[2J ##[error]\n::error::x\n```\n@foo"

func awkwardReport() *report.Report {
	quoted := finding.Textf("About %s.", awkward)
	return &report.Report{
		Target: awkward, Title: awkward, Notes: []finding.Text{quoted}, Reviewed: []string{awkward}, Unread: []string{awkward},
		Findings: []finding.Finding{{
			Rule: report.RuleMismatch, Severity: finding.Error, Path: "::" + awkward, Line: 2, EndLine: 3, Message: quoted, Inline: true,
			Suggestion: new(awkward), Excerpt: strings.Split(awkward, "\n"),
			Evidence: []finding.Evidence{{Title: quoted, Content: awkward}, {Title: quoted, Content: awkward, Folded: true}},
		}},
		Checks:  []report.Check{{Path: awkward, RunLine: 1, Function: awkward, Verdict: report.NotModelled, Detail: quoted}},
		Skipped: []report.Skip{{Path: awkward, Reason: quoted}},
	}
}

// outsideCode returns what Markdown would show as prose or pass on as HTML.
func outsideCode(markdown string) string {
	source := []byte(markdown)
	var prose strings.Builder
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.CodeSpan, *ast.FencedCodeBlock:
			return ast.WalkSkipChildren, nil
		case *ast.Text:
			prose.Write(node.Value(source))
		case *ast.HTMLBlock:
			prose.Write(node.Lines().Value(source))
		}
		return ast.WalkContinue, nil
	})
	return prose.String()
}

func TestSourceTextStaysCodeInMarkdown(t *testing.T) {
	r := awkwardReport()
	for name, markdown := range map[string]string{
		"report": Markdown(r, 65_000), "comment": Comment(r.Findings[0]), "overview": Overview([]*report.Report{r}),
	} {
		prose := outsideCode(markdown)
		if !strings.Contains(markdown, "@foo") || strings.ContainsAny(prose, "@#") || strings.Contains(prose, "i32") {
			t.Errorf("the %s lets source text out:\n%s\n\nits prose: %s", name, markdown, prose)
		}
	}
}

func TestSourceTextStaysTextInTerminalsAndWorkflows(t *testing.T) {
	var terminal, workflow bytes.Buffer
	if err := Text(&terminal, awkwardReport(), false); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(terminal.String()) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") || strings.Contains(line, "\x1b") {
			t.Errorf("this line acts: %q", line)
		}
	}
	if err := WorkflowCommands(&workflow, awkwardReport()); err != nil {
		t.Fatal(err)
	}
	command, rest, _ := strings.Cut(workflow.String(), "\n")
	properties, _, _ := strings.Cut(strings.TrimPrefix(command, "::error "), "::")
	if !strings.HasSuffix(properties, ",line=2,endLine=3,title=check-mismatch") || strings.Contains(rest, "::") || strings.Contains(command, "\x1b") {
		t.Errorf("want one command, got:\n%s", workflow.String())
	}
}

func TestLongReportsAreCutBetweenFindings(t *testing.T) {
	r := awkwardReport()
	for line := range 500 {
		r.Findings = append(r.Findings, finding.Finding{Rule: "r", Severity: finding.Warning, Path: "a.cpp", Line: line, Message: finding.Text(strings.Repeat("é", 200))})
	}
	markdown := Markdown(r, 65_535)
	leftOut := fmt.Sprintf("%d more findings left out", len(r.Findings)-strings.Count(markdown, "\n- **"))
	for _, part := range []string{"- **error**", leftOut, "### CHECK lines", "### Not checked"} {
		if !strings.Contains(markdown, part) {
			t.Errorf("%q is missing", part)
		}
	}
	if len(markdown) > 65_535 {
		t.Errorf("%d bytes", len(markdown))
	}
}

func TestTallyKeepsCleanApartFromNotChecked(t *testing.T) {
	for want, r := range map[string]report.Report{
		"Nothing was reviewed.":            {},
		"Nothing was reviewed; 1 skipped.": {Skipped: make([]report.Skip, 1)},
		"No findings in 1 file.":           {Reviewed: []string{"a"}},
		"No findings in 1 file; checks: 1 not modelled; 2 files that no rule reads.": {
			Reviewed: []string{"a"}, Unread: []string{"b", "c"}, Checks: []report.Check{{Verdict: report.NotModelled}},
		},
	} {
		if got := Tally(&r); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestJSONListsAreNeverNull(t *testing.T) {
	var out bytes.Buffer
	if err := JSON(&out, &report.Report{}); err != nil || strings.Contains(out.String(), "null") || !json.Valid(out.Bytes()) {
		t.Errorf("%v:\n%s", err, out.String())
	}
}

func TestSARIFIsValid(t *testing.T) {
	deletion := awkwardReport()
	deletion.Findings[0].Suggestion = new("")
	var out bytes.Buffer
	if err := SARIF(&out, []*report.Report{awkwardReport(), deletion, {}}, "v1"); err != nil {
		t.Fatal(err)
	}
	log, err := sarif.FromBytes(out.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if err := log.Validate(); err != nil {
		t.Error(err)
	}
	if run := log.Runs[0]; len(run.Results) != 1 || len(run.Results[0].Fixes) != 1 || len(run.Invocations[0].ToolExecutionNotifications) != 3 {
		t.Errorf("got:\n%s", out.String())
	}
}

func TestSARIFCallsOnlyAFaultUnsuccessful(t *testing.T) {
	for _, fault := range []bool{false, true} {
		r := &report.Report{Skipped: []report.Skip{{Path: "a.cpp", Reason: "it could not be read", Fault: fault}}}
		if got := *sarifInvocation(r).ExecutionSuccessful; got == fault {
			t.Errorf("with fault = %v, executionSuccessful is %v", fault, got)
		}
	}
}
