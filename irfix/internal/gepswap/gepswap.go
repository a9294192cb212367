// Package gepswap is the reference for InstCombine's reassociation of two GEPs
// in a loop, which puts the invariant index first. Of the rest of InstCombine it
// has only the folds that lead up to that.
package gepswap

import (
	"maps"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/irfix/internal/driver"
)

const pass = "instcombine"

// Reference describes the transform.
var Reference = &reference.Reference{
	Name:      pass,
	Aliases:   []string{"gep-swap"},
	Summary:   "InstCombine's reassociation of loop-invariant GEPs, and the folds that its tests need",
	Profiles:  []string{reference.PreFix, "llvm11"},
	Sources:   []string{"lib/Transforms/InstCombine/"},
	Selected:  selected,
	Transform: transform,
	Prints:    driver.PrintsIR,
}

// mode is how two GEPs are swapped.
type mode int

const (
	// typed recreates both GEPs where the inner one's type may change.
	typed mode = iota
	// inPlace is the bug: it swaps the indices whatever their types.
	inPlace
	// never is InstCombine without loop information, and from LLVM 17 on.
	never
)

// selected leaves out a plain -passes=instcombine, which has no loop information and so swaps nothing.
func selected(c lit.Command) (bool, error) {
	pipeline, hasPipeline := testfile.PipelineOf(c)
	legacy := c.Has(pass) && !hasPipeline
	if c.Tool != "opt" || !legacy && pipeline.Text != "require<loops>,"+pass {
		return false, nil
	}
	return true, driver.OptOptions(c, pass)
}

const noSwap = reference.Unsupported("of InstCombine, the reference models only the swap of two GEPs in a loop")

func transform(in reference.Input) (*reference.Output, error) {
	judging := in.Command.Tool != ""
	if judging && strings.Count(in.Text, "getelementptr") < 2 {
		return nil, noSwap
	}
	m := typed
	if in.Profile == reference.PreFix {
		m = inPlace
	}
	unit, swapped, err := combineModule(in, m)
	if err != nil {
		return nil, err
	}
	if judging && len(swapped) == 0 {
		return nil, noSwap
	}
	output := unit.Output()
	if !judging {
		return output, nil
	}
	lines := linesOf(swapped, unit, output)
	otherwise := output.Excuse
	output.Excuse = func(d *filecheck.Directive, line reference.Line) finding.Text {
		if !unit.TypedSource || !lines[line.Number] || !strings.Contains(d.Text, "getelementptr") {
			return "the mismatch may come from a fold of InstCombine that is not modelled"
		}
		return otherwise(d, line)
	}
	return output, addAlternatives(output, in, lines)
}

// combineModule transforms every function, and returns the GEPs that it swapped.
func combineModule(in reference.Input, m mode) (*driver.Unit, map[*ir.Instruction]bool, error) {
	unit, err := driver.Read(in, driver.Tool{Release: 11})
	if err != nil {
		return nil, nil, err
	}
	swapped := map[*ir.Instruction]bool{}
	for f := range unit.Definitions {
		c := newCombiner(unit, f, m)
		if err := c.run(); err != nil {
			return nil, nil, err
		}
		if len(c.swapped) == 0 {
			unit.Exclude(f, noSwap)
		}
		maps.Copy(swapped, c.swapped)
	}
	return unit, swapped, nil
}

// linesOf returns the numbers of the lines on which the given GEPs are printed.
func linesOf(geps map[*ir.Instruction]bool, unit *driver.Unit, output *reference.Output) map[int]bool {
	lines, numbers := strings.Split(output.Text, "\n"), map[int]bool{}
	for _, printed := range output.Functions {
		f := unit.Module.Function(printed.Name)
		if f == nil || printed.Unmodelled != "" {
			continue
		}
		number := printed.First
		for inst := range f.Instructions {
			if inst.Op != ir.OpGetElementPtr {
				continue
			}
			number += 1 + slices.IndexFunc(lines[number:], func(line string) bool { return strings.Contains(line, " = getelementptr ") })
			numbers[number] = geps[inst]
		}
	}
	return numbers
}

// addAlternatives allows for later releases: they swap only when asked for loop
// information, and then mostly drop inbounds.
func addAlternatives(output *reference.Output, in reference.Input, swappedLines map[int]bool) error {
	unswapped, _, err := combineModule(in, never)
	if err != nil {
		return err
	}
	output.Alternatives = []string{unswapped.Output().Text}
	if _, hasPipeline := testfile.PipelineOf(in.Command); hasPipeline {
		lines := strings.Split(output.Text, "\n")
		for i := range lines {
			if swappedLines[i+1] {
				lines[i] = strings.Replace(lines[i], " inbounds", "", 1)
			}
		}
		output.Alternatives = append(output.Alternatives, strings.Join(lines, "\n"))
	}
	return nil
}
