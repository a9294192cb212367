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
	// readBatch files are read at once, which is well below GitHub's limit on concurrent requests.
	// Sizes are added up between batches, so that the same files pass the limit on every run.
	readBatch = 8
)

var noRoom = finding.Textf("with the files before it, it exceeds the limit of %d MiB for one review", maxReviewSize>>20)

// admitFiles loads files side by side, and returns those that can be reviewed.
func (r *reviewer) admitFiles(ctx context.Context, wanted []*change.File) (admitted []*change.File) {
	for start := 0; start < len(wanted) && (r.change.Interrupted() == nil || ctx.Err() != nil); start += readBatch {
		batch := wanted[start:min(start+readBatch, len(wanted))]
		if r.room == 0 {
			r.skip(noRoom, batch...)
			continue
		}
		r.progress("reading files", start, len(wanted))
		var failures []error
		if !finishes(ctx, func() { failures = load(batch) }) {
			r.lose(whyStopped(ctx), wanted[start:]...)
			break
		}
		for i, file := range batch {
			if r.admit(file, failures[i]) {
				admitted = append(admitted, file)
			}
		}
	}
	return admitted
}

// load reads files, and returns why each cannot be reviewed, or nil.
func load(files []*change.File) []error {
	// Reading waits on the network, so it is not held to the number of cores.
	iter.Iterator[*change.File]{MaxGoroutines: readBatch}.ForEach(files, func(file **change.File) {
		if _, err := (*file).Head(); err == nil && (*file).Patch == "" {
			_, _ = (*file).Base() // Diff needs it, and reports its failure.
		}
	})
	return change.Map(files, func(file *change.File) error {
		// Nothing in a removed file is new, but the rules may ask whether code has moved out of it.
		if file.Status == change.Removed {
			return nil
		}
		if _, err := file.Head(); err != nil {
			return err
		}
		_, err := file.Diff()
		return err
	})
}

// admit makes room for a loaded file, or lists it as skipped.
func (r *reviewer) admit(file *change.File, loadErr error) bool {
	text, _ := file.Head() // It is empty for a removed file.
	size := len(text)
	if file.Status == change.Modified {
		size *= 2 // Its old version is kept too.
	}
	switch {
	case change.IsFault(loadErr):
		r.lose(finding.Textf("it could not be read: %s", loadErr), file)
	case loadErr != nil:
		r.skip(finding.Textf("it could not be read: %s", loadErr), file)
	case size > r.room:
		r.room = 0
		r.skip(noRoom, file)
	default:
		r.room -= size
		return true
	}
	return false
}

// skip lists files that are past a stated limit.
func (r *reviewer) skip(reason finding.Text, files ...*change.File) {
	for _, file := range files {
		if file.Status != change.Removed {
			r.report.Skipped = append(r.report.Skipped, report.Skip{Path: file.Path, Reason: reason})
		}
	}
}

// wantedFiles returns the files that some rule reads, and lists the others.
func (r *reviewer) wantedFiles() (code, tests []*change.File) {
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
		case readsCode(readers):
			code = append(code, file)
		default:
			tests = append(tests, file)
		}
	}
	if len(outOfScope) > 0 {
		r.report.Notes = append(r.report.Notes, finding.Textf("The settings turn the C++ rules off for %s.", finding.List(outOfScope, 3)))
	}
	return code, tests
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
