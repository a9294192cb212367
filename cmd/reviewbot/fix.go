package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/internal/source"
)

// applyFixes carries out --fix, marks the findings that it mended, and says on w what it did to each file.
func applyFixes(w io.Writer, checkout source.Checkout, c *change.Change, r *report.Report) error {
	fixable := map[string][]finding.Finding{}
	for _, f := range r.Findings {
		if f.Suggestion != nil {
			fixable[f.Path] = append(fixable[f.Path], f)
		}
	}
	if len(fixable) == 0 {
		say(w, "no finding has a suggestion to apply")
	}
	var status error
	fixed := map[string]bool{}
	for _, path := range slices.Sorted(maps.Keys(fixable)) {
		applied, err := checkout.Fix(c.File(path), fixable[path])
		for _, f := range applied {
			fixed[f.Fingerprint] = true
		}
		total := len(fixable[path])
		switch {
		case err != nil:
			say(w, fmt.Sprintf("%s: not fixed: %v", path, err))
			status = exitFailed
		case len(applied) < total:
			say(w, fmt.Sprintf("%s: applied %d of %d suggestions; the rest overlap them, so run --fix again", path, len(applied), total))
		default:
			say(w, fmt.Sprintf("%s: applied %s", path, finding.Count(total, "suggestion")))
		}
	}
	for i, f := range r.Findings {
		r.Findings[i].Fixed = fixed[f.Fingerprint]
	}
	return status
}
