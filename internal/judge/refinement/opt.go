package refinement

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/lift/llvmir"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/release"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/witness"
)

// IR is the language that opt prints.
var IR = Language{
	Extensions: []string{".ll"},
	Applies:    func(run *Run) bool { return slices.ContainsFunc(run.Chain, AllowedBy(run.Settings).IsOpt) },
	Read: func(_ context.Context, run *Run) ([]*Function, finding.Text) {
		opt, reason := ReadOpt(run)
		if reason != "" {
			return nil, reason
		}
		return opt.Functions(), ""
	},
}

// AllowedBy returns what the settings say keeps a function's meaning.
func AllowedBy(settings *config.Config) testfile.Allowed {
	return testfile.Allowed{
		Passes: settings.MeaningKeepingPasses(), ModulePasses: settings.RefinementModulePasses,
		Options: settings.ExtraRefinementOptions, Drivers: settings.OptDrivers,
	}
}

// OptRun is a RUN line on which opt runs passes that keep each function's meaning.
type OptRun struct {
	*Run
	testfile.Opt
	// Module is the input, with the RUN line's target.
	Module *ir.Module
	// Legacy says that the test is older than release.PoisonLanes.
	Legacy bool

	directives []*filecheck.Directive
	// otherLayouts are those that the opt which wrote the CHECK lines may have used instead.
	otherLayouts []string
	// printed is the Output, if that is IR.
	printed *ir.Module
}

// ReadOpt reads a RUN line and its input, or says why they are not judged.
func ReadOpt(run *Run) (*OptRun, finding.Text) {
	opt, reason := testfile.ReadOpt(run.Chain, AllowedBy(run.Settings))
	if reason != "" {
		return nil, reason
	}
	printed := readPrinted(run.Output)
	directives, reason := run.Directives()
	if reason != "" && printed == nil {
		return nil, reason
	}
	legacy := !release.PoisonLanes.In(run.Settings.LLVMVersion) || opt.OldFlags || slices.ContainsFunc(directives, isLegacyOutput)
	layout, otherLayouts := layoutsOf(run, opt, legacy)
	options := ir.Options{Triple: opt.Triple, DataLayout: layout}
	if printed != nil {
		// The build knows best, and may have upgraded the test's data layout.
		legacy = !release.PoisonLanes.In(run.Output.Release)
		options.DataLayout, options.TypedPointers = printed.Layout.String(), printed.TypedPointers
	}
	input, err := run.Input(options)
	if err != nil {
		return nil, finding.Textf("the input is not understood: %s", err)
	}
	if input.Layout.String() == "" && input.Triple != "" && !strings.HasPrefix(input.Triple, "unknown") {
		return nil, finding.Textf("the data layout of %s is not known", input.Triple)
	}
	return &OptRun{run, opt, input, legacy, directives, otherLayouts, printed}, ""
}

var (
	typedPointer  = regexp.MustCompile(`(\bi\d+|half|float|double|[\]>}])\*+[ ,)]`)
	undefMaskLane = regexp.MustCompile(`shufflevector .*i32> (undef|<[^<]*undef[^<]*>)$`)
)

// isLegacyOutput is true of a directive that expects what opt no longer prints.
func isLegacyOutput(d *filecheck.Directive) bool {
	if d.Kind != filecheck.Next {
		return false
	}
	return strings.Contains(d.Text, "* ") && typedPointer.MatchString(d.Text) ||
		strings.Contains(d.Text, "undef") && undefMaskLane.MatchString(d.Text)
}

// keepExits are passes that add nothing with an effect to the blocks after a loop.
var keepExits = []string{"loop-vectorize", "dce", "adce", "instcombine", "instsimplify", "loop-simplify", "lcssa", "instnamer"}

// Functions lists those whose output the CHECK lines describe, or all if a build has printed theirs.
func (o *OptRun) Functions() []*Function {
	if o.printed != nil {
		return o.printedFunctions()
	}
	file := llvmir.NewFile(o.Module, o.directives)
	file.KeepsExits = o.RunsOnly(keepExits...)
	functions := make([]*Function, len(file.Sections))
	for i, s := range file.Sections {
		functions[i] = &Function{
			Name:   s.Input.Name,
			Input:  change.Range{First: s.Input.Pos.Line, Last: s.Input.EndLine},
			Checks: change.Range{First: s.First, Last: s.Last},
			Lift:   func() (*Pair, finding.Text) { return o.lifted(s.Input, file.Lift(s)) },
		}
	}
	return functions
}

func (o *OptRun) lifted(input *ir.Function, output *llvmir.Function) (*Pair, finding.Text) {
	if output.Unknown != "" {
		return nil, output.Unknown
	}
	pair, reason := o.Pair(input, output.IR)
	if reason != "" {
		return nil, reason
	}
	pair.Key = fmt.Sprintln(o.Module.Triple, o.Module.Layout, o.otherLayouts, o.Legacy, o.Runs(addRunTimeChecks...), output.Doubt != "", output.IR.Module)
	pair.Doubt = output.Doubt
	pair.Alternatives = func(yield func(Alternative) bool) {
		for _, layout := range o.otherLayouts {
			if other, err := underLayout(input, output.IR, layout); err == nil && !yield(other) {
				return
			}
		}
		for other := range output.Alternatives() {
			doubt := finding.Textf("the CHECK lines are wrong if each capture is the value that it is named after, "+
				"but a capture matches any name, and they may be right if %s", other.Difference)
			if !yield(Alternative{input, other.IR, doubt}) {
				return
			}
		}
	}
	return pair, ""
}

// Pair returns a function and what these passes make of it, or says why the passes may change its meaning.
func (o *OptRun) Pair(input, output *ir.Function) (*Pair, finding.Text) {
	if o.ModulePass != "" {
		if reason := whyNotIsolated(input); reason != "" {
			return nil, finding.Textf("%s reasons across functions, and %s", o.ModulePass, reason)
		}
	}
	if o.mayReorderFloats(input) {
		return nil, "hints let the loop vectoriser reorder floating-point sums"
	}
	return &Pair{
		Source: input, Target: output, Options: refine.Options{Legacy: o.Legacy},
		Tolerate: o.tolerate, Evidence: func() []finding.Evidence { return evidenceOf(input, output) },
	}, ""
}

// mayReorderFloats is true where forcing a vector width, as its tests do, waives the strict order of a sum or product.
func (o *OptRun) mayReorderFloats(input *ir.Function) bool {
	if !o.Runs("loop-vectorize", "default") || slices.ContainsFunc(o.Chain, forbidsReordering) {
		return false
	}
	for inst := range input.Instructions {
		if inst.Op == ir.OpPhi && inst.Typ.IsFloat() && accumulatesStrictly(inst) {
			return true
		}
	}
	return false
}

func forbidsReordering(opt lit.Command) bool {
	value, _ := opt.Option("hints-allow-reordering")
	return value == "false" || value == "0"
}

// accumulatesStrictly tells whether a phi's next value comes from arithmetic that may not be reassociated.
func accumulatesStrictly(phi *ir.Instruction) bool {
	seen := map[*ir.Instruction]bool{phi: true}
	for pending := slices.Clone(phi.Operands); len(pending) > 0; pending = pending[1:] {
		inst, ok := pending[0].(*ir.Instruction)
		if !ok || seen[inst] || !inst.Typ.IsFloat() {
			continue
		}
		seen[inst] = true
		isArithmetic := inst.Op == ir.OpFAdd || inst.Op == ir.OpFSub || inst.Op == ir.OpFMul || inst.Op == ir.OpFDiv ||
			inst.Callee() != nil && strings.HasPrefix(inst.Callee().Name, "llvm.fmuladd.")
		if isArithmetic && !inst.Flags.Has(ir.Reassoc) {
			return true
		}
		pending = append(pending, inst.Operands...)
	}
	return false
}

// addRunTimeChecks are the passes that choose between two versions of some code by testing values that they do not freeze.
var addRunTimeChecks = []string{
	"loop-vectorize", "loop-versioning", "loop-versioning-licm", "loop-distribute", "loop-load-elim", "loop-unswitch", "irce",
	"partially-inline-libcalls", "default",
}

func (o *OptRun) tolerate(c *witness.Counterexample) finding.Text {
	branchesOnPoison := c.At != nil && c.At.Op == ir.OpBr && c.Undefined != nil && c.Undefined.Fault == witness.BranchOnPoison
	if branchesOnPoison && o.Runs(addRunTimeChecks...) {
		return "This needs poison in a run-time check that the pass adds, which LLVM's passes do not freeze."
	}
	return ""
}
