package finding

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// codeSpan is good enough to tell that two messages differ only in what they quote.
var codeSpan = regexp.MustCompile("`+[^`]*`+")

// maxRepeatsNamed keeps a message readable. The JSON has every finding.
const maxRepeatsNamed = 20

// MergeNits shows a nit that a file has several times once: the first stays, and names the others' lines.
func MergeNits(findings []Finding) []Finding {
	type nit struct {
		rule, path, wording string
		inline              bool
	}
	var merged []Finding
	first := map[nit]int{}
	repeats := map[int][]string{}
	for _, f := range findings {
		if f.Severity == Nit {
			key := nit{f.Rule, f.Path, codeSpan.ReplaceAllString(string(f.Message), ""), f.Inline}
			if i, seen := first[key]; seen {
				repeats[i] = append(repeats[i], strconv.Itoa(f.Line))
				merged[i].Repeats = append(merged[i].Repeats, f.Fingerprint)
				continue
			}
			first[key] = len(merged)
		}
		merged = append(merged, f)
	}
	for i, lines := range repeats {
		merged[i].Message += " " + likewise(slices.Compact(lines))
	}
	return merged
}

func likewise(lines []string) Text {
	if len(lines) == 1 {
		return Text("Likewise on line " + lines[0] + ".")
	}
	if len(lines) > maxRepeatsNamed {
		lines = append(lines[:maxRepeatsNamed], strconv.Itoa(len(lines)-maxRepeatsNamed)+" more")
	}
	last := len(lines) - 1
	return Text("Likewise on lines " + strings.Join(lines[:last], ", ") + " and " + lines[last] + ".")
}
