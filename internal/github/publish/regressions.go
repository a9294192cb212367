package publish

import (
	"fmt"

	"reviewbot/internal/report"
)

// A function got much longer if it gained this many instructions, and this share of what it had.
const (
	muchLongerBy      = 4
	muchLongerPercent = 25
)

// regressions returns a hash of each fact in the digest that is worth a review of its own.
// The hashes hold no line number, so a push that leaves the fact alone keeps its hash.
func regressions(digests []report.TestDigest) []string {
	var hashes []string
	for _, d := range digests {
		for _, c := range d.Changed {
			if growth := c.After - c.Before; growth >= muchLongerBy && 100*growth >= muchLongerPercent*c.Before {
				hashes = append(hashes, shortHash(fmt.Sprintf("%q %q %q %d", d.Path, c.Function, c.Prefix, c.After)))
			}
		}
		for _, run := range d.RemovedRuns {
			hashes = append(hashes, shortHash(fmt.Sprintf("%q %s", d.Path, run)))
		}
	}
	return hashes[:min(len(hashes), maxListed)]
}
