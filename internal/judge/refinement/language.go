// Package refinement judges whether what a test's CHECK lines expect refines the test's input.
//
// A [Language] lifts one kind of output to IR. The rest is the same for all: which functions a change
// touches, the budgets, what is new, known or tolerated, and how refutations become findings.
package refinement

import (
	"context"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
)

// Language is a kind of output that can be lifted to IR.
type Language struct {
	// Extensions are those of the tests that it reads, such as ".ll".
	Extensions []string
	// Applies tells whether a RUN line prints this language. The first language that applies reads it.
	Applies func(*Run) bool
	// Read lists the functions whose output the RUN line checks, or says why it is not judged.
	// It should leave the costly work to their Lift, as few of them may be touched.
	Read func(context.Context, *Run) ([]*Function, finding.Text)
}

// Function is one function of a test, under one RUN line.
type Function struct {
	Name string
	// Input and Checks are lines of the test.
	Input, Checks change.Range
	// Lift gives both sides as IR, or says why it cannot. Calls for different functions are concurrent.
	Lift func() (*Pair, finding.Text)
}

// Run is a FileCheck command of one version of a test, for which [testfile.File.WhyUnjudgeable] is empty.
type Run struct {
	lit.Check
	Test     *testfile.File
	Settings *config.Config
	// AtBase says that the test is as the merge base has it.
	AtBase bool
	// Output is nil unless a build has run the RUN line.
	Output *judge.Output

	work *work
}

// NewRun returns a RUN line of a changed test, with a budget of its own. output may be nil.
func NewRun(t *judge.Test, check lit.Check, output *judge.Output) *Run {
	return &Run{Check: check, Test: t.Head, Settings: t.Settings, Output: output, work: newWork()}
}

// Input returns the IR from which the checked text is made. Its positions are lines
// of the test. RUN lines with the same options share it, so it must not be changed.
func (r *Run) Input(options ir.Options) (*ir.Module, error) { return r.EditedInput(Edit{}, options) }

// Edit replaces a word everywhere, as sed does in some RUN lines. The zero Edit changes nothing.
type Edit struct{ Old, New string }

// EditedInput is [Run.Input] after an edit.
func (r *Run) EditedInput(edit Edit, options ir.Options) (*ir.Module, error) {
	source, _ := r.Test.Part(r.Source)
	key := inputKey{r.Test, source.Name, edit, options}
	input, known := r.work.inputs[key]
	if !known {
		input.module, input.err = ir.Parse(strings.Repeat("\n", source.Offset)+strings.ReplaceAll(source.Text, edit.Old, edit.New), options)
		r.work.inputs[key] = input
		r.work.steps += (source.Offset + len(source.Text)) * stepsPerInputByte
	}
	return input.module, input.err
}

// Directives returns the CHECK lines, with their Parts, or says why FileCheck rejects them. Each Line is one of the test.
func (r *Run) Directives() ([]*filecheck.Directive, finding.Text) {
	r.work.steps += len(r.Test.Text)
	checks, part, err := r.Test.CheckFile(r.Check)
	if err != nil {
		return nil, finding.Textf("FileCheck rejects the CHECK lines: %s", err)
	}
	if part.Offset == 0 {
		return checks.Directives, ""
	}
	moved := make([]*filecheck.Directive, len(checks.Directives))
	for i, d := range checks.Directives {
		moved[i] = new(*d)
		moved[i].Line += part.Offset
	}
	return moved, ""
}
