package render

import (
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

func digestLines([]report.TestDigest) []finding.Text { return nil }
