package llvmir

import (
	"cmp"
	"errors"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
)

// Function is what the CHECK lines of one function describe.
type Function struct {
	// IR is nil if the lines describe no valid function. Where they stop short, it calls [refine.Unchecked].
	// It has a module of
	// its own, but refers to the input's globals. Each position is that of a CHECK line.
	IR *ir.Function
	// Unknown says why IR is nil, or why it must not be judged.
	Unknown finding.Text
	// Doubt says why IR is only a guess, which may show the lines to be right but not to be wrong.
	Doubt finding.Text

	draft   *draft
	binding binding
}

// Lift rebuilds one function.
func (f *File) Lift(s *Section) *Function {
	if s.Input.Err != nil {
		return &Function{Unknown: finding.Textf("the input is not understood: %s", s.Input.Err)}
	}
	if len(s.body) > maxBodyLines || len(s.Input.Params) > maxParams {
		return &Function{Unknown: finding.Textf("it has over %d CHECK lines or %d parameters", maxBodyLines, maxParams)}
	}
	d := f.newDraft(s)
	if len(d.body) == 0 {
		return &Function{Unknown: whyPartial(s)}
	}
	if reason := d.whyInexact(); reason != "" {
		return &Function{Unknown: reason}
	}
	blocks := d.bindBlocks()
	if !d.closeCut(blocks) {
		return &Function{Unknown: whyPartial(s)}
	}
	lifted := d.firstValid(blocks)
	if lifted.IR == nil && s.gap != 0 {
		lifted.Unknown = whyPartial(s)
	}
	if lifted.IR == nil && d.doubt != "" {
		lifted.Unknown = d.doubt
	}
	lifted.Unknown, lifted.Doubt = cmp.Or(d.unknown, lifted.Unknown), d.doubt
	return lifted
}

func whyPartial(s *Section) finding.Text {
	switch {
	case s.gap != 0:
		return finding.Textf("the CHECK lines are partial: line %d may skip instructions", s.gap)
	case len(s.body) > 0:
		return "the CHECK lines stop within its first block"
	}
	return "the CHECK lines cover only its signature"
}

func (d *draft) firstValid(blocks map[string]string) *Function {
	free := d.freeNames(value)
	if d.params != nil && len(free) > 0 || len(free) > len(d.input.Params) {
		return &Function{Unknown: d.whyUnbound(free)}
	}
	d.checkRecaptures(free)
	var failures []*Function
	for params := range d.paramBindings(free) {
		lifted := d.build(binding{params, blocks})
		if lifted.IR != nil {
			return lifted
		}
		if failures = append(failures, lifted); len(failures) == maxAttempts {
			break
		}
	}
	if len(failures) == 0 {
		return &Function{Unknown: d.whyUnbound(free)}
	}
	return failures[0]
}

func (d *draft) whyUnbound(free []string) finding.Text {
	printed, _ := printedParams(d.input)
	culprit := max(slices.IndexFunc(free, func(name string) bool { return rankByName(name, printed) > 0 }), 0)
	return finding.Textf("the CHECK lines do not say which value %s is", asWritten(free[culprit]))
}

// build parses and verifies the draft under one binding.
func (d *draft) build(b binding) *Function {
	w := d.write(b)
	function, err := w.parse()
	if err != nil {
		if fault, ok := errors.AsType[*ir.Error](err); ok && fault.Line > 0 {
			return &Function{Unknown: finding.Textf("line %d is not valid IR: %s", w.checkLine(fault.Line), fault.Msg)}
		}
		return &Function{Unknown: finding.Textf("the CHECK lines are not valid IR: %s", err)}
	}
	function.Pos, function.EndLine = ir.Pos{Line: d.headerLine}, w.checkLine(function.EndLine)
	for _, block := range function.Blocks {
		block.Pos = ir.Pos{Line: w.checkLine(block.Pos.Line)}
	}
	for inst := range function.Instructions {
		inst.Pos = ir.Pos{Line: w.checkLine(inst.Pos.Line)}
	}
	if !d.body[0].isLabel() {
		function.Rename(function.Blocks[0], "")
	}
	d.fillInUnchecked(function)
	w.restoreExits(function)
	return &Function{IR: function, draft: d, binding: b}
}

func (w *writer) checkLine(line int) int { return w.lines[min(max(line, 1), len(w.lines))-1] }

func (w *writer) parse() (*ir.Function, error) {
	module, err := ir.ParseIn(w.file.input, w.text.String())
	if err != nil {
		return nil, err
	}
	function := module.Function(liftedName)
	if function == nil || len(function.Blocks) == 0 && function.Err == nil {
		return nil, errors.New("they define no function")
	}
	if function.Err != nil {
		return nil, function.Err
	}
	w.inheritSignature(function)
	return function, ir.VerifyFunction(function)
}
