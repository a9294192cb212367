package finding

import (
	"cmp"
	"slices"
	"strings"
)

const byteOrderMark = "\uFEFF"

// Apply returns a file's content with its findings' suggestions applied, and
// the findings that it applied: of two that overlap, only the first. The
// content's line ends and byte-order mark are kept.
func Apply(content string, findings []Finding) (fixed string, applied []Finding) {
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) })

	text := strings.TrimPrefix(content, byteOrderMark)
	lines := slices.Collect(strings.Lines(text))
	out := []string{strings.TrimSuffix(content, text)}
	next := 0
	for _, f := range findings {
		if f.Suggestion == nil || f.Line <= next || f.EndLine > len(lines) {
			continue
		}
		out = append(out, lines[next:f.Line-1]...)
		if *f.Suggestion != "" {
			newline := cmp.Or(lineEnd(lines[f.Line-1]), lineEnd(lines[0]), "\n")
			out = append(out, strings.ReplaceAll(*f.Suggestion, "\n", newline), lineEnd(lines[f.EndLine-1]))
		}
		next = f.EndLine
		applied = append(applied, f)
	}
	return strings.Join(append(out, lines[next:]...), ""), applied
}

func lineEnd(line string) string { return line[len(strings.TrimRight(line, "\r\n")):] }
