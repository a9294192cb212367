package review

import (
	"context"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

const (
	// maxReviewSize bounds the text of all the files of one review, and so its time and memory.
	maxReviewSize = 256 << 20
	// parallelReads stays well below GitHub's limit on concurrent requests.
	parallelReads = 8
	// Sizes are added up between batches, so that the same files pass the limit on every run.
	readBatch = 2 * parallelReads
)

// admitFiles loads the files that some rule reads, side by side.
func (r *reviewer) admitFiles(ctx context.Context) {
	wanted := r.wantedFiles()
	done := 0
	for batch := range slices.Chunk(wanted, readBatch) {
		if ctx.Err() != nil || r.change.Interrupted() != nil {
			return
		}
		r.progress("reading files", done, len(wanted))
		done += len(batch)
		if r.room < 0 {
			for _, file := range batch {
				r.skip(file, finding.Textf("the files before it exceed the limit of %d MiB for one review", maxReviewSize>>20))
			}
			continue
		}
		loader := iter.Mapper[*change.File, error]{MaxGoroutines: parallelReads}
		for i, err := range loader.Map(batch, load) {
			r.admit(batch[i], err)
		}
	}
}

func load(file **change.File) error {
	if _, err := (*file).Head(); err != nil {
		return err
	}
	_, err := (*file).Diff()
	return err
}

// admit takes a loaded file into the review.
func (r *reviewer) admit(file *change.File, loadErr error) {
	if loadErr != nil {
		r.skip(file, finding.Textf("it could not be read: %s", loadErr))
		return
	}
	r.files = append(r.files, file)
	r.report.Reviewed = append(r.report.Reviewed, file.Path)
	text, _ := file.Head()
	r.room -= len(text)
}

func (r *reviewer) skip(file *change.File, reason finding.Text) {
	r.report.Skipped = append(r.report.Skipped, report.Skip{Path: file.Path, Reason: reason})
}

func (r *reviewer) wantedFiles() []*change.File {
	var wanted []*change.File
	var outOfScope []string
	for _, file := range r.change.Files {
		settings := r.settings.For(file.Path)
		readers := readersOf(file.Path)
		on := slices.DeleteFunc(slices.Clone(readers), func(rule rules.Rule) bool { return !settings.IsOn(rule.ID) })
		if readsCode(readers) && !readsCode(on) && !r.settings.IsRestricted() && file.Status != change.Removed {
			outOfScope = append(outOfScope, file.Path)
		}
		switch {
		case len(on) == 0:
			r.report.Unread = append(r.report.Unread, file.Path)
		case file.Status == change.Removed:
			// Nothing in it is new, but code may have moved out of it.
			r.files = append(r.files, file)
		default:
			wanted = append(wanted, file)
		}
	}
	if len(outOfScope) > 0 {
		r.report.Notes = append(r.report.Notes, finding.Textf("The settings turn the C++ rules off for %s.", finding.List(outOfScope, 3)))
	}
	return wanted
}

func readersOf(path string) []rules.Rule {
	readers := rules.For(path)
	if mayBeTest(path) {
		readers = append(readers, slices.DeleteFunc(rules.All(), func(rule rules.Rule) bool { return rule.Group != rules.Checks })...)
	}
	return readers
}

func mayBeTest(path string) bool {
	return slices.ContainsFunc(rules.For(path), func(rule rules.Rule) bool { return rule.Group == rules.Tests })
}

func readsCode(readers []rules.Rule) bool {
	return slices.ContainsFunc(readers, func(rule rules.Rule) bool {
		return rule.Group == rules.Correctness || rule.Group == rules.API
	})
}
