package render

import (
	"io"
	"net/url"
	"strings"

	sarifreport "github.com/owenrumney/go-sarif/v3/pkg/report"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

var sarifLevels = map[finding.Severity]string{finding.Error: "error", finding.Warning: "warning", finding.Nit: "note"}

// SARIF writes reports as one SARIF 2.1.0 log, with a run for each.
func SARIF(w io.Writer, reports []*report.Report, version string) error {
	log := sarifreport.NewV210Report()
	for _, r := range reports {
		driver := sarif.NewToolComponent().WithName("reviewbot").WithVersion(version)
		run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).
			WithAutomationDetails(sarif.NewRunAutomationDetails().WithID(sarifCategory(r, len(reports))))
		ruleIndex := map[string]int{}
		for i, rule := range rules.All() {
			ruleIndex[rule.ID] = i
			driver.AddRule(sarifRule(rule))
		}
		for _, f := range finding.WorstFirst(r.Findings) {
			run.AddResult(sarifResult(f).WithRuleIndex(ruleIndex[f.Rule]))
		}
		log.AddRun(run.AddInvocation(sarifInvocation(r)))
	}
	if err := log.PrettyWrite(w); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// sarifCategory names the series of runs within which code scanning follows alerts. It
// is the same from push to push, and code scanning rejects a log in which two runs share one.
func sarifCategory(r *report.Report, runs int) string {
	if runs == 1 {
		return "reviewbot/"
	}
	return "reviewbot/" + strings.Trim(r.Target, "/") + "/"
}

func sarifRule(rule rules.Rule) *sarif.ReportingDescriptor {
	return sarif.NewReportingDescriptor().WithID(rule.ID).
		WithShortDescription(sarif.NewMultiformatMessageString().WithText(rule.Doc.Title)).
		WithFullDescription(sarif.NewMultiformatMessageString().WithText(firstSentences(rule.Doc.Why, maxSARIFDescription))).
		WithHelp(sarif.NewMultiformatMessageString().WithText(rule.Doc.Why).WithMarkdown(rule.Doc.Why)).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(sarifLevels[rule.Severity]))
}

// maxSARIFDescription is code scanning's limit.
const maxSARIFDescription = 1024

func firstSentences(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	return text[:strings.LastIndex(text[:maxBytes], ". ")+1]
}

func sarifResult(f finding.Finding) *sarif.Result {
	file := sarif.NewSimpleArtifactLocation((&url.URL{Path: f.Path}).String())
	lines := sarif.NewRegion().WithStartLine(f.Line).WithEndLine(f.EndLine)
	// Code scanning reads only the first key.
	fingerprints := map[string]string{"primaryLocationLineHash": f.Fingerprint + ":1", "reviewbot/v1": f.Fingerprint}
	result := sarif.NewRuleResult(f.Rule).WithLevel(sarifLevels[f.Severity]).WithMessage(sarifMessage(f.Message)).
		WithPartialFingerprints(fingerprints).
		AddLocation(sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().WithArtifactLocation(file).WithRegion(lines)))
	if f.Suggestion == nil {
		return result
	}
	// A region without columns ends before its last newline, which a deletion must take too.
	replacement := sarif.NewReplacement().WithDeletedRegion(lines).WithInsertedContent(sarif.NewArtifactContent().WithText(*f.Suggestion))
	if *f.Suggestion == "" {
		replacement.WithDeletedRegion(sarif.NewRegion().WithStartLine(f.Line).WithEndLine(f.EndLine + 1).WithEndColumn(1))
	}
	return result.AddFixe(sarif.NewFix().AddArtifactChange(sarif.NewArtifactChange().WithArtifactLocation(file).AddReplacement(replacement)))
}

// sarifInvocation carries what was not checked, so that no results does not read as clean.
func sarifInvocation(r *report.Report) *sarif.Invocation {
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(r.Faults()) == 0)
	lines := notChecked(r)
	for _, row := range checkRows(r.Checks) {
		if row.verdict == report.NotModelled {
			lines = append(lines, finding.Textf("%s, RUN at %s: not modelled: %s", row.path, finding.Text(row.runs()), row.explanation()))
		}
	}
	for _, line := range lines {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("note").WithMessage(sarifMessage(line)))
	}
	return invocation
}

// escapeLinks keeps IR such as [4 x i32](…) from reading as one of SARIF's embedded links.
var escapeLinks = strings.NewReplacer("](", `\](`).Replace

func sarifMessage(text finding.Text) *sarif.Message {
	return sarif.NewTextMessage(escapeLinks(string(text)))
}
