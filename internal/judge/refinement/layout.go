package refinement

import (
	"cmp"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/release"
	"reviewbot/internal/llvm/testfile"
)

// layoutsOf returns the data layout to read a RUN line's input with, or nothing for the file's own.
// If it comes from the triple and the release is not known, others are what other releases infer.
func layoutsOf(run *Run, opt testfile.Opt, legacy bool) (layout string, others []string) {
	source, _ := run.Test.Part(run.Source)
	version := run.Settings.LLVMVersion
	switch {
	case opt.Layout != "" || testfile.HasDataLayout(source.Text):
		return opt.Layout, nil
	case legacy || !release.InferredLayout.In(version):
		return "e", nil
	}
	written, _ := run.Test.Triple(run.Source)
	triple := cmp.Or(opt.Triple, written)
	newest, _ := ir.DefaultDataLayout(triple)
	// The default setting also stands for main, and for whoever has not set it.
	if version == release.Newest && !run.Settings.VersionPinned {
		return "", release.OtherLayouts(triple, newest)
	}
	return release.Layout(version, triple, newest), nil
}

// underLayout returns the reading of a pair that another release has.
func underLayout(input, output *ir.Function, text string) (Alternative, error) {
	layout, err := ir.ParseDataLayout(text)
	if err != nil {
		return Alternative{}, err
	}
	input, output = input.Extract(), output.Extract()
	input.Module.Layout, output.Module.Layout = layout, layout
	for inst := range input.Instructions {
		switch {
		case !inst.AlignDefaulted:
		case inst.Op == ir.OpLoad:
			inst.Align = layout.ABIAlign(inst.Typ)
		case inst.Op == ir.OpStore:
			inst.Align = layout.ABIAlign(inst.Operands[0].Type())
		}
	}
	return Alternative{input, output, finding.Textf("the CHECK lines are wrong under LLVM %d's data layout for this triple, "+
		"but may be right under another release's, %s: set `llvm-version`, or give the test a `target datalayout`", release.Newest, text)}, nil
}
