package render

import (
	"encoding/json"
	"io"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// jsonVersion changes only if a field changes its meaning; fields may be added.
const jsonVersion = 1

// JSON writes a report as one object.
func JSON(w io.Writer, r *report.Report) error {
	out := struct {
		Version int `json:"version"`
		report.Report
	}{jsonVersion, *r}
	out.Findings = finding.WorstFirst(r.Findings)
	neverNull(&out.Notes)
	neverNull(&out.Findings)
	neverNull(&out.Checks)
	neverNull(&out.Skipped)
	neverNull(&out.Digest)
	neverNull(&out.Reviewed)
	neverNull(&out.Unread)

	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}

func neverNull[T any](list *[]T) {
	if *list == nil {
		*list = []T{}
	}
}
