package review

import (
	"context"

	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/change"
	"reviewbot/internal/digest"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// digestTests states what the change does to generated CHECK lines.
func (r *reviewer) digestTests(ctx context.Context) {
	type outcome struct {
		digest  report.TestDigest
		failure *panics.Recovered
	}
	var outcomes []outcome
	if !finishes(ctx, func() {
		outcomes = change.Map(r.files, func(file *change.File) (o outcome) {
			o.failure = panics.Try(func() { o.digest = digestOf(file) })
			return o
		})
	}) {
		r.report.Notes = append(r.report.Notes, finding.Textf("The changes to tests were not summed up: %s.", whyStopped(ctx)))
		return
	}
	for i, file := range r.files {
		if outcomes[i].failure != nil {
			r.lose(finding.Textf("reviewbot failed to sum up its changes: %s", outcomes[i].failure.Value), file)
		} else if !outcomes[i].digest.IsEmpty() {
			r.report.Digest = append(r.report.Digest, outcomes[i].digest)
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
