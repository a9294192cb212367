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

	sections := []struct {
		heading string
		write   func(room int) string
	}{
		{"", bullets(r.Notes)},
		{"### Findings\n\n", func(room int) string { return FindingList(finding.MergeNits(r.Findings), room) }},
		{"### CHECK lines\n\n", checkTable(r.Checks)},
		{"### Mutants\n\n", bullets(mutantLines(r.Mutants))},
		{"### Test changes\n\n", bullets(digestLines(r.Digest))},
		{"### Not checked\n\n", bullets(notChecked(r))},
	}
	// Each section leaves the later ones enough for a few lines.
	reserve := maxBytes / 20
	for i, section := range sections {
		room := maxBytes - out.Len() - len(section.heading) - 1 - reserve*(len(sections)-1-i)
		if body := section.write(max(room, 0)); body != "" {
			out.WriteString("\n" + section.heading + body)
		}
	}
	return out.String()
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
