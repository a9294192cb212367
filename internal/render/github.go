package render

import (
	"fmt"
	"io"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// maxAnnotations is how many of one level Actions shows for a step.
const maxAnnotations = 10

var (
	commandLevels  = map[finding.Severity]string{finding.Error: "error", finding.Warning: "warning", finding.Nit: "notice"}
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

// WorkflowCommands writes the inline findings as GitHub Actions annotations,
// which need no token. The rest of a report belongs in the step summary.
func WorkflowCommands(w io.Writer, r *report.Report) error {
	var out strings.Builder
	shown := map[finding.Severity]int{}
	for _, f := range finding.WorstFirst(finding.MergeNits(r.Findings)) {
		if !f.Inline || shown[f.Severity] == maxAnnotations {
			continue
		}
		shown[f.Severity]++
		message := string(f.Message)
		if f.Suggestion != nil {
			message += "\n\n" + strings.Join(fixDiff(f), "\n")
		}
		fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d,title=%s::%s\n", commandLevels[f.Severity],
			escapeProperty(finding.Printable(f.Path)), f.Line, f.EndLine, escapeProperty(f.Rule), escapeData(finding.Printable(message)))
	}
	_, err := io.WriteString(w, out.String()+Tally(r)+"\n")
	return err
}
