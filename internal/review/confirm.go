package review

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/conc/iter"

	"reviewbot/internal/change"
	"reviewbot/internal/confirm"
)

func readsChecks(path string) bool { return confirm.Reads(path) }

// judgeTests judges the CHECK lines of the test files, side by side.
func (r *reviewer) judgeTests(ctx context.Context) {
	tests := slices.DeleteFunc(slices.Clone(r.files), func(file *change.File) bool { return !readsChecks(file.Path) })
	var done atomic.Int64
	results := iter.Map(tests, func(file **change.File) confirm.Result {
		if ctx.Err() != nil {
			return confirm.Result{}
		}
		r.progress("judging CHECK lines", int(done.Add(1))-1, len(tests))
		return confirm.File(ctx, r.change, *file, r.settings)
	})
	for _, result := range results {
		r.report.Findings = append(r.report.Findings, result.Findings...)
		r.report.Checks = append(r.report.Checks, result.Checks...)
		r.report.Skipped = append(r.report.Skipped, result.Skipped...)
	}
}
