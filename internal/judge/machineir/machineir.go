// Package machineir is the language of tests whose CHECK lines expect generic Machine IR.
package machineir

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge/assembly"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/lift/mir"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/witness"
)

// Language reads the tests of GlobalISel's IR translator, combiners and legalizer.
var Language = refinement.Language{
	Extensions: []string{".mir", ".ll"},
	Applies:    func(run *refinement.Run) bool { return slices.ContainsFunc(run.Chain, printsMachineIR) },
	Read: func(_ context.Context, run *refinement.Run) ([]*refinement.Function, finding.Text) {
		r, reason := read(run)
		if reason != "" {
			return nil, reason
		}
		return r.functions()
	},
}

// run is a RUN line on which llc prints generic Machine IR.
type run struct {
	*refinement.Run
	config machine.Config
	// module is the input, or what a test in Machine IR embeds.
	module *ir.Module
	// inputs is nil if the test is written in IR.
	inputs map[string]mir.Function
}

// read reads a RUN line and its input, or says why they are not judged.
func read(line *refinement.Run) (*run, finding.Text) {
	fromIR := testfile.IsIR(line.Test.Path)
	if reason := whyNotJudged(line.Chain, fromIR); reason != "" {
		return nil, reason
	}
	if line.Source != "%s" {
		return nil, "Machine IR from a part of the file is not judged"
	}
	r := &run{Run: line, config: assembly.ConfigOf(line.Chain[0], testfile.TripleOf(line.Test.Text))}
	// llc takes the target's data layout, whatever the file says.
	layout, known := ir.DefaultDataLayout(r.config.Triple)
	if !known {
		return nil, "the test names no target that is known"
	}
	options := ir.Options{Triple: r.config.Triple, DataLayout: layout}
	var err error
	if fromIR {
		r.module, err = line.Input(options)
	} else {
		file := mir.Split(line.Test.Text)
		r.inputs = map[string]mir.Function{}
		for _, f := range file.Functions {
			r.inputs[f.Name] = f
		}
		r.module, err = ir.Parse(file.IR, options)
	}
	if err != nil {
		return nil, finding.Textf("the input is not understood: %s", err)
	}
	return r, ""
}

// functions lists those that the CHECK lines describe or, with a build, those that it printed.
func (r *run) functions() ([]*refinement.Function, finding.Text) {
	directives, reason := r.Directives()
	if reason != "" {
		return nil, reason
	}
	outputs, side := mir.FromChecks(directives, r.Test.IsWhollyGenerated()), finding.Text("the checked output")
	if r.Output != nil {
		outputs, side = r.printed(outputs), "the build's output"
	}
	inputs := map[string]change.Range{}
	for _, f := range r.Test.Functions() {
		inputs[f.Name] = change.Range{First: f.Line, Last: f.EndLine}
	}
	var functions []*refinement.Function
	for _, output := range outputs {
		if input, defined := inputs[output.Name]; defined {
			functions = append(functions, &refinement.Function{
				Name: output.Name, Input: input, Checks: cmp.Or(change.Range{First: output.First, Last: output.Last}, input),
				Lift: func() (*refinement.Pair, finding.Text) { return r.pair(output, side) },
			})
		}
	}
	return functions, ""
}

// printed returns the build's functions, with each line numbered as the CHECK line that matched it.
func (r *run) printed(checked []mir.Checked) []mir.Checked {
	labelled := map[string]mir.Checked{}
	for _, f := range checked {
		labelled[f.Name] = f
	}
	var functions []mir.Checked
	for _, f := range mir.Split(r.Output.Text).Functions {
		for i, line := range f.Body {
			f.Body[i].Number = r.Output.CheckLines[line.Number]
		}
		functions = append(functions, mir.Checked{Function: f, First: labelled[f.Name].First, Last: labelled[f.Name].Last})
	}
	return functions
}

func (r *run) pair(output mir.Checked, side finding.Text) (*refinement.Pair, finding.Text) {
	if output.Incomplete != "" {
		return nil, output.Incomplete
	}
	if r.inputs == nil {
		return r.translation(output.Function)
	}
	lifted, reason := mir.Lift(r.module, r.inputs[output.Name], output.Function)
	if reason != "" {
		return nil, reason
	}
	sides := explain.Sides{Source: "the input", Target: side}
	return &refinement.Pair{
		Source: lifted.Source, Target: lifted.Target, Options: lifted.Options,
		Key:      fmt.Sprintln(r.module.Triple, lifted.Source, lifted.Target),
		Describe: func(c *witness.Counterexample, line int) finding.Text { return describe(lifted, c, sides, line) },
	}, ""
}

func (r *run) translation(output mir.Function) (*refinement.Pair, finding.Text) {
	input := r.module.Function(output.Name)
	if input == nil {
		return nil, "the input is not understood"
	}
	targets, reason := assembly.Targets(r.config.For(input))
	if reason != "" {
		return nil, reason
	}
	return assembly.PairUnder(targets, func(t *machine.Target) (*machine.Lifted, finding.Text) { return mir.LiftTranslation(input, output, t) })
}
