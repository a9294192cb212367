package render

import (
	"fmt"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// Markdown returns a whole report in at most maxBytes, which must leave room
// for its first lines. A section that is cut says how much it left out.
func Markdown(r *report.Report, maxBytes int) string {
	var out strings.Builder
	if r.Target != "" {
		fmt.Fprintf(&out, "## Review of %s\n\n", finding.Code(r.Target))
	}
	out.WriteString(Tally(r) + "\n")

	return out.String() + fitSections(maxBytes-out.Len(), []section{
		{before: "\n", write: bullets(r.Notes)},
		{before: "\n### Findings\n\n", write: func(room int) string { return FindingList(finding.MergeNits(r.Findings), room) }},
		{before: "\n### CHECK lines\n\n", write: checkTable(r.Checks)},
		{before: "\n### Mutants\n\n", write: bullets(mutantLines(r.Mutants))},
		{before: "\n### Test changes\n\n", write: bullets(digestLines(r.Digest))},
		{before: "\n### Not checked\n\n", write: bullets(notChecked(r))},
	})
}

func bullets(lines []finding.Text) func(int) string {
	return func(room int) string {
		var entries []string
		for _, line := range lines {
			entries = append(entries, fmt.Sprintf("- %s\n", line))
		}
		return fit(entries, room, "line")
	}
}

func checkTable(checks []report.Check) func(int) string {
	const header = "| Test | RUN line | Verdict | Detail |\n|---|---|---|---|\n"
	cell := strings.NewReplacer("|", `\|`).Replace
	return func(room int) string {
		var entries []string
		for _, row := range checkRows(checks) {
			entries = append(entries, fmt.Sprintf("| %s | %s | %s | %s |\n",
				cell(string(finding.Code(row.path))), row.runs(), row.result(), cell(string(row.explanation()))))
		}
		if rows := fit(entries, max(room-len(header), 0), "row"); rows != "" {
			return header + rows
		}
		return ""
	}
}
