package confirm

import (
	"reviewbot/internal/finding"
	"reviewbot/internal/lit"
)

// byReference judges a RUN line by the reference transform that it selects, or says why none applies.
func (j *judge) byReference(run lit.Check) finding.Text {
	return finding.Textf("no reference models this use of %s", run.Chain[0].Tool)
}
