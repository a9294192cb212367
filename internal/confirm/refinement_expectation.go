package confirm

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/llvmir"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
)

// expectation is what one RUN line expects opt to print. Its positions are lines of the test file.
type expectation struct {
	*llvmir.File
	passes []string
	// legacy says that the test is older than today's semantics.
	legacy bool
}

// lastLegacyRelease is the last in which an undef shuffle lane gave undef, and breaking !nonnull was undefined behaviour.
const lastLegacyRelease = 16

// expectationOf reads a RUN line of one version of a test, or says why it is not judged.
func (j *judge) expectationOf(t *test, run lit.Check) (*expectation, finding.Text) {
	opt, reason := readOptRun(run.Chain, j.settings.RefinementPasses)
	if reason != "" {
		return nil, reason
	}
	source, _ := t.lit.File(run.Source)
	j.refinement.steps += len(t.text)
	checks, checked, err := t.directives(run)
	if err != nil {
		return nil, finding.Textf("FileCheck rejects the CHECK lines: %s", err)
	}
	legacy := j.settings.LLVMVersion <= lastLegacyRelease || opt.legacySyntax || slices.ContainsFunc(checks.Directives, isLegacyOutput)
	options := ir.Options{Triple: opt.triple, DataLayout: opt.layout}
	if legacy && opt.layout == "" && !strings.Contains(source.Text, "target datalayout") {
		// Those releases did not derive a data layout from the triple.
		options.DataLayout = "e"
	}
	input, err := j.refinement.parse(t, source, options)
	if err != nil {
		return nil, finding.Textf("the input is not understood: %s", err)
	}
	if input.Layout.String() == "" && input.Triple != "" && !strings.HasPrefix(input.Triple, "unknown") {
		return nil, finding.Textf("the data layout of %s is not known", input.Triple)
	}
	return &expectation{llvmir.NewFile(input, shifted(checks.Directives, checked.Offset)), opt.passes, legacy}, ""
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

func shifted(directives []*filecheck.Directive, lines int) []*filecheck.Directive {
	if lines == 0 {
		return directives
	}
	moved := make([]*filecheck.Directive, len(directives))
	for i, d := range directives {
		moved[i] = new(*d)
		moved[i].Line += lines
	}
	return moved
}

// inputs holds the modules that have been read, as RUN lines mostly share theirs.
type inputs map[inputKey]parsedInput

type inputKey struct {
	test    *test
	part    string
	options ir.Options
}

type parsedInput struct {
	module *ir.Module
	err    error
}

// stepsPerInputByte also bounds the memory that many targets' copies of one input take.
const stepsPerInputByte = 10

func (r *refinement) parse(t *test, source lit.Part, options ir.Options) (*ir.Module, error) {
	key := inputKey{t, source.Name, options}
	input, known := r.inputs[key]
	if !known {
		input.module, input.err = ir.Parse(strings.Repeat("\n", source.Offset)+source.Text, options)
		if r.inputs == nil {
			r.inputs = inputs{}
		}
		r.inputs[key] = input
		r.steps += (source.Offset + len(source.Text)) * stepsPerInputByte
	}
	return input.module, input.err
}
