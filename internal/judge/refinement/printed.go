package refinement

import (
	"cmp"
	"fmt"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/lift/llvmir"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/witness"
)

// readPrinted returns the IR that a build printed, or nil if there is none or other text is mixed in.
func readPrinted(output *judge.Output) *ir.Module {
	if output == nil {
		return nil
	}
	module, err := ir.Parse(output.Text, output.Options)
	if err != nil {
		return nil
	}
	return module
}

// printedFunctions pairs every function of the input with what the build made of it. It is called once.
func (o *OptRun) printedFunctions() []*Function {
	labelled := map[*ir.Function]change.Range{}
	for _, s := range llvmir.NewFile(o.Module, o.directives).Sections {
		labelled[s.Input] = change.Range{First: s.First, Last: s.Last}
	}
	var functions []*Function
	for _, input := range o.Module.Functions {
		if input.IsDeclaration() || input.Name == "" {
			continue
		}
		output := o.printed.Function(input.Name)
		f := &Function{Name: input.Name, Input: change.Range{First: input.Pos.Line, Last: input.EndLine}}
		f.Checks = cmp.Or(labelled[input], o.moveToCheckLines(output), f.Input)
		f.Lift = func() (*Pair, finding.Text) { return o.printedPair(input, output) }
		functions = append(functions, f)
	}
	return functions
}

// moveToCheckLines gives each instruction the position of the CHECK line that matched it, if any, and returns those lines.
func (o *OptRun) moveToCheckLines(output *ir.Function) (matched change.Range) {
	if output == nil {
		return matched
	}
	for inst := range output.Instructions {
		inst.Pos = ir.Pos{Line: o.Output.CheckLines[inst.Pos.Line]}
		if line := inst.Pos.Line; line > 0 {
			matched = change.Range{First: min(cmp.Or(matched.First, line), line), Last: max(matched.Last, line)}
		}
	}
	return matched
}

func (o *OptRun) printedPair(input, output *ir.Function) (*Pair, finding.Text) {
	if output == nil {
		return nil, "the build's output lacks the function"
	}
	pair, reason := o.Pair(input, output)
	if reason != "" {
		return nil, reason
	}
	pair.Key = fmt.Sprintln(o.Legacy, o.Runs(addRunTimeChecks...), output.Extract().Module)
	pair.Describe = func(c *witness.Counterexample, line int) finding.Text {
		return explain.Sentence(c, explain.Sides{Source: "the input", Target: "the build's output"}, line)
	}
	return pair, ""
}
