// Package assembly judges the assembly that llc makes of a test's functions.
package assembly

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/refine"
)

// Language is the assembly that llc prints.
var Language = refinement.Language{
	Extensions: []string{".ll"},
	Applies:    func(run *refinement.Run) bool { return slices.ContainsFunc(run.Chain, printsAssembly) },
	Read: func(_ context.Context, run *refinement.Run) ([]*refinement.Function, finding.Text) {
		llc, reason := ReadLLC(run)
		if reason != "" {
			return nil, reason
		}
		if run.Output != nil {
			return llc.printedFunctions()
		}
		return llc.checkedFunctions()
	},
}

// A test has a body of assembly for each function under each RUN line, and may have thousands. They
// share a budget, but each gets at least the least, and no more than a function of IR.
const (
	sharedSteps = 30 * refine.DefaultSteps
	leastSteps  = refine.DefaultSteps / 6
)

func (l *LLCRun) options() refine.Options {
	bodies := max(len(l.Test.Functions())*len(l.Test.Checks), 1)
	return refine.Options{Steps: min(max(sharedSteps/bodies, leastSteps), refine.DefaultSteps), Machine: true}
}

// LLCRun is a RUN line on which llc compiles for a target that can be lifted.
type LLCRun struct {
	*refinement.Run
	// Module is the input, with the RUN line's target.
	Module *ir.Module

	edit   refinement.Edit
	config machine.Config
	// likeliest is the target of a function without attributes.
	likeliest *machine.Target
}

// ReadLLC reads a RUN line to which [Language] applies, and its input, or says why they are not judged.
func ReadLLC(run *refinement.Run) (*LLCRun, finding.Text) {
	source, _ := run.Test.Part(run.Source)
	llc, edit, reason := readChain(run.Chain)
	if reason != "" {
		return nil, reason
	}
	config, reason := readOptions(llc, testfile.TripleOf(source.Text))
	if reason != "" {
		return nil, reason
	}
	targets, reason := Targets(config)
	if reason != "" {
		return nil, reason
	}
	// llc takes the target's data layout, whatever the file says.
	layout, _ := ir.DefaultDataLayout(config.Triple)
	module, err := run.EditedInput(edit, ir.Options{Triple: config.Triple, DataLayout: layout})
	if err != nil {
		return nil, finding.Textf("the input is not understood: %s", err)
	}
	return &LLCRun{run, module, edit, config, targets[0]}, ""
}

func (l *LLCRun) checkedFunctions() ([]*refinement.Function, finding.Text) {
	if generator, ok := l.Test.Generator(); !ok || generator.Tool != "update_llc_test_checks.py" {
		return nil, "assembly is judged only if `update_llc_test_checks.py` wrote its CHECK lines, as others may match part of a line"
	}
	directives, reason := l.Directives()
	if reason != "" {
		return nil, reason
	}
	var functions []*refinement.Function
	for _, s := range sections(directives, l.Module, l.config.IsDarwin()) {
		functions = append(functions, &refinement.Function{
			Name:   s.input.Name,
			Input:  change.Range{First: s.input.Pos.Line, Last: s.input.EndLine},
			Checks: s.lines(),
			Lift: func() (*refinement.Pair, finding.Text) {
				lines, reason := s.assembly()
				if reason != "" {
					return nil, reason
				}
				return l.Pair(s.input, machine.Listing{Lines: lines})
			},
		})
	}
	return functions, ""
}

// printedFunctions lists those that a build compiled, whatever their CHECK lines show of them.
func (l *LLCRun) printedFunctions() ([]*refinement.Function, finding.Text) {
	directives, reason := l.Directives()
	if reason != "" {
		return nil, reason
	}
	checks := map[*ir.Function]change.Range{}
	for _, s := range sections(directives, l.Module, l.config.IsDarwin()) {
		checks[s.input] = change.Range{First: s.directives[0].Line, Last: s.directives[len(s.directives)-1].Line}
	}
	output := l.ReadOutput(l.Output.Text)
	var functions []*refinement.Function
	for _, f := range l.Module.Functions {
		if listing, input := output.Listing(f), (change.Range{First: f.Pos.Line, Last: f.EndLine}); len(listing.Lines) > 0 {
			functions = append(functions, &refinement.Function{
				Name: f.Name, Input: input, Checks: cmp.Or(checks[f], input),
				Lift: func() (*refinement.Pair, finding.Text) {
					lines := make([]machine.Line, len(listing.Lines))
					for i, line := range listing.Lines {
						lines[i] = machine.Line{Number: l.Output.CheckLines[line.Number], Text: line.Text}
					}
					return l.Pair(f, machine.Listing{Lines: lines, Pools: listing.Pools})
				},
			})
		}
	}
	return functions, ""
}

// ReadOutput finds each function's listing, with the constant pools, in all that llc printed.
func (l *LLCRun) ReadOutput(text string) *machine.Output { return l.likeliest.ReadOutput(text) }

// Pair lifts the assembly that this RUN line makes of a function, or says why it cannot.
func (l *LLCRun) Pair(f *ir.Function, listing machine.Listing) (*refinement.Pair, finding.Text) {
	config := l.config.For(f)
	if config.Has("call-saved-*") {
		return nil, "registers that are callee-saved by request are not modelled"
	}
	targets, reason := Targets(config)
	if reason != "" {
		return nil, reason
	}
	pair, reason := PairUnder(targets, func(t *machine.Target) (*machine.Lifted, finding.Text) { return machine.Lift(t, f, listing) })
	if reason == "" {
		pair.Options, pair.Key = l.options(), l.keyOf(targets, listing)
	}
	return pair, reason
}

func (l *LLCRun) keyOf(targets []*machine.Target, listing machine.Listing) string {
	var key strings.Builder
	fmt.Fprint(&key, l.config.Triple, l.edit)
	for _, t := range targets {
		fmt.Fprint(&key, t.Convention)
	}
	for _, line := range listing.Lines {
		key.WriteString(line.Text + "\n")
		if len(listing.Pools) > 0 && strings.Contains(line.Text, "CPI") {
			return "" // the same lines may have other constants
		}
	}
	return key.String()
}
