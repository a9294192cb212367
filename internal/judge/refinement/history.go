package refinement

import (
	"context"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/report"
)

// history answers whether functions were wrong at the merge base.
type history struct {
	*refiner
	// work is the merge base's own budget.
	work *work
	// removedFrom holds, by function name, the other tests from which the change removes one.
	removedFrom map[string][]*change.File
	runs        map[*change.File][]formerRun
	// ofBaseBuild holds what a build without the change makes of the test as it is now.
	ofBaseBuild map[*Run][]*Function
}

// formerRun is what a RUN line expected at the merge base.
type formerRun struct {
	test           *testfile.File
	language       *Language
	byName, byBody map[string]*Function
	// unjudged holds its prefixes if the language could not read it.
	unjudged []string
}

func newHistory(r *refiner) *history {
	h := &history{r, newWork(), map[string][]*change.File{}, map[*change.File][]formerRun{}, map[*Run][]*Function{}}
	h.work.proving = r.proving
	for _, file := range r.Change.Files {
		if file == r.File || path.Ext(file.Path) != path.Ext(r.File.Path) || file.Status == change.Added {
			continue
		}
		if diff, err := file.Diff(); err == nil {
			for _, f := range testfile.Parse(file.Path, diff.RemovedText).Functions() {
				h.removedFrom[f.Name] = append(h.removedFrom[f.Name], file)
			}
		}
	}
	return h
}

const mayBeOld finding.Text = "The test could not be judged at the merge base, so this may not be new."

// whyNotNew is empty if the change is to blame for a miscompile.
func (h *history) whyNotNew(ctx context.Context, m judged) finding.Text {
	if h.baseBuildShares(ctx, m) {
		return "The base build gets this wrong too."
	}
	if _, err := h.Base(); err != nil && !errors.Is(err, change.ErrAbsent) {
		return mayBeOld
	}
	for _, file := range slices.Concat([]*change.File{h.File}, h.removedFrom[m.function.Name]) {
		if reason := h.whyNotNewSince(ctx, file, m); reason != "" {
			return reason
		}
	}
	return ""
}

func (h *history) baseBuildShares(ctx context.Context, m judged) bool {
	if m.run.Output == nil {
		return false
	}
	functions, known := h.ofBaseBuild[m.run]
	if output := m.run.Output.Base(); !known && output != nil {
		run := *m.run
		run.Output, run.work = output, h.work
		functions, _ = m.language.Read(ctx, &run) // Output that is not judged excuses nothing.
		h.ofBaseBuild[m.run] = functions
	}
	i := slices.IndexFunc(functions, func(f *Function) bool { return f.Name == m.function.Name })
	if i < 0 {
		return false
	}
	before := h.work.judgeOne(ctx, h.Head, functions[i])
	return before.Verdict == report.Refuted && !isMilder(before.Tolerated, m.Tolerated)
}

func (h *history) whyNotNewSince(ctx context.Context, file *change.File, m judged) finding.Text {
	for _, run := range h.runsOf(ctx, file) {
		if file == h.File && !isEdited(h.Test, m.function) && slices.ContainsFunc(run.unjudged, m.run.enables) {
			return mayBeOld
		}
		// Tests in different files often share a name by chance.
		former := run.byName[m.function.Name]
		if former == nil || file != h.File {
			former = run.byBody[bodyOf(h.Head, m.function.Name, m.function.Input)]
		}
		if former == nil || run.language != m.language {
			continue
		}
		before := h.work.judgeOne(ctx, run.test, former)
		if before.Unfinished {
			return mayBeOld
		}
		if before.Verdict == report.Refuted && !isMilder(before.Tolerated, m.Tolerated) {
			return "The CHECK lines were already wrong at the merge base."
		}
	}
	if h.work.isSpent() {
		return mayBeOld
	}
	return ""
}

func (h *history) runsOf(ctx context.Context, file *change.File) []formerRun {
	runs, known := h.runs[file]
	if known {
		return runs
	}
	base, err := judge.ReadBase(file)
	if err != nil {
		return nil
	}
	for _, check := range base.Checks {
		run := &Run{Check: check, Test: base, Settings: h.Settings, AtBase: true, work: h.work}
		if base.WhyUnjudgeable(check) != "" || h.work.isSpent() {
			continue
		}
		if language := h.languageOf(run); language != nil {
			runs = append(runs, readFormerRun(ctx, run, language))
		}
	}
	h.runs[file] = runs
	return runs
}

func readFormerRun(ctx context.Context, run *Run, language *Language) formerRun {
	former := formerRun{test: run.Test, language: language, byName: map[string]*Function{}, byBody: map[string]*Function{}}
	functions, reason := language.Read(ctx, run)
	if reason != "" {
		former.unjudged = run.Options.ActivePrefixes()
	}
	for _, f := range functions {
		former.byName[f.Name], former.byBody[bodyOf(run.Test, f.Name, f.Input)] = f, f
	}
	return former
}

func (r *Run) enables(prefix string) bool { return slices.Contains(r.Options.ActivePrefixes(), prefix) }

// numberedByFile matches the attribute groups and metadata, whose numbers change when a function moves.
var numberedByFile = regexp.MustCompile(`[#!]\d+`)

// bodyOf returns a function's input from after its name on, whatever its comments and spacing.
func bodyOf(test *testfile.File, name string, lines change.Range) string {
	text := strings.Join(test.WithoutComments(lines.First, lines.Last), "\n")
	before, after, found := strings.Cut(text, name+"(")
	if !found {
		// In MIR, the name has the first line to itself.
		_, after, _ = strings.Cut(before, "\n")
	}
	return numberedByFile.ReplaceAllString(strings.Join(strings.Fields(after), " "), "")
}
