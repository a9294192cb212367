package confirm

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/lift/llvmir"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/report"
)

// history answers whether functions were wrong at the merge base.
type history struct {
	*judge
	// removedFrom holds, by function name, the other tests from which the change removes one.
	removedFrom map[string][]*change.File
	runs        map[*change.File][]formerRun
	printers    map[*ir.Module]*ir.Printer
}

// formerRun is what a RUN line expected at the merge base.
type formerRun struct {
	*expectation
	byName, byBody map[string]*llvmir.Section
}

var definedName = regexp.MustCompile(`(?m)^define [^@\n]*@([-\w.$]+)\(`)

func (j *judge) newHistory() *history {
	// The merge base has a budget of its own.
	j.refinement.steps = 0
	h := &history{j, map[string][]*change.File{}, map[*change.File][]formerRun{}, map[*ir.Module]*ir.Printer{}}
	for _, file := range j.change.Files {
		if file == j.file || !Reads(file.Path) || file.Status == change.Added {
			continue
		}
		if diff, err := file.Diff(); err == nil {
			for _, match := range definedName.FindAllStringSubmatch(diff.RemovedText, -1) {
				h.removedFrom[match[1]] = append(h.removedFrom[match[1]], file)
			}
		}
	}
	return h
}

const mayBeOld finding.Text = "The test could not be judged at the merge base, so this may not be new."

// whyNotNew is empty if the change is to blame for a miscompile.
func (h *history) whyNotNew(ctx context.Context, m miscompile) finding.Text {
	if _, err := h.file.Base(); err != nil && !errors.Is(err, change.ErrAbsent) {
		return mayBeOld
	}
	for _, file := range slices.Concat([]*change.File{h.file}, h.removedFrom[m.section.Input.Name]) {
		if reason := h.whyNotNewSince(ctx, file, m); reason != "" {
			return reason
		}
	}
	return ""
}

func (h *history) whyNotNewSince(ctx context.Context, file *change.File, m miscompile) finding.Text {
	for _, run := range h.runsOf(file) {
		// Tests in different files often share a name by chance.
		section := run.byName[m.section.Input.Name]
		if section == nil || file != h.file {
			section = run.byBody[h.bodyOf(m.section.Input)]
		}
		if section == nil {
			continue
		}
		before := h.judgeAll(ctx, run.expectation, []*llvmir.Section{section})[0]
		if before.unfinished {
			return mayBeOld
		}
		if before.verdict == report.Refuted && !run.isMilder(before.counterexample, m.counterexample) {
			return "The CHECK lines were already wrong at the merge base."
		}
	}
	if h.refinement.isSpent() {
		return mayBeOld
	}
	return ""
}

func (h *history) runsOf(file *change.File) []formerRun {
	text, err := file.Base()
	if runs, known := h.runs[file]; known || err != nil {
		return runs
	}
	var runs []formerRun
	base := newTest(text)
	for _, run := range base.lit.Checks() {
		if base.whyUnjudgeable(run) != "" || h.refinement.isSpent() {
			continue
		}
		if expected, reason := h.expectationOf(base, run); reason == "" {
			runs = append(runs, h.index(expected))
		}
	}
	h.runs[file] = runs
	return runs
}

func (h *history) index(expected *expectation) formerRun {
	run := formerRun{expected, map[string]*llvmir.Section{}, map[string]*llvmir.Section{}}
	for _, section := range expected.Sections {
		run.byName[section.Input.Name], run.byBody[h.bodyOf(section.Input)] = section, section
	}
	return run
}

// numberedByFile matches the attribute groups and metadata, whose numbers change when a function moves.
var numberedByFile = regexp.MustCompile(`[#!]\d+`)

// bodyOf prints a function from its parameters on.
func (h *history) bodyOf(f *ir.Function) string {
	if h.printers[f.Module] == nil {
		h.printers[f.Module] = ir.NewPrinter(f.Module, 0)
	}
	_, body, _ := strings.Cut(h.printers[f.Module].Function(f), f.Name+"(")
	return numberedByFile.ReplaceAllString(body, "")
}
