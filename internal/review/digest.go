package review

import (
	"context"

	"github.com/sourcegraph/conc/iter"
	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/change"
	"reviewbot/internal/digest"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// digestTests states what the change does to generated CHECK lines.
func (r *reviewer) digestTests(ctx context.Context) {
	digests := make([]report.TestDigest, len(r.files))
	failures := make([]*panics.Recovered, len(r.files))
	if !finishes(ctx, func() {
		iter.ForEachIdx(r.files, func(i int, file **change.File) {
			failures[i] = panics.Try(func() { digests[i] = digestOf(*file) })
		})
	}) {
		r.report.Notes = append(r.report.Notes, finding.Textf("The changes to tests were not summed up: %s.", whyStopped(ctx)))
		return
	}
	for i, file := range r.files {
		if failures[i] != nil {
			r.report.Notes = append(r.report.Notes, finding.Textf("The changes to %s could not be summed up: %s.", file.Path, failures[i].Value))
		} else if !digests[i].IsEmpty() {
			r.report.Digest = append(r.report.Digest, digests[i])
		}
	}
}

func digestOf(file *change.File) report.TestDigest {
	if !mayBeTest(file.Path) || file.Partial || file.Status == change.Removed {
		return report.TestDigest{}
	}
	head, _ := file.Head()
	base, err := file.Base()
	if err != nil && file.Status != change.Added {
		return report.TestDigest{}
	}
	return digest.Test(file.Path, base, head)
}
