package llvmir

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/pattern"
	"reviewbot/internal/llvm/ir"
)

// inheritSignature takes from the input whatever the header leaves unchecked.
func (d *draft) inheritSignature(f *ir.Function) {
	f.AddrSpace, f.GC, f.Personality = d.input.AddrSpace, d.input.GC, d.input.Personality
	if d.attributes == nil {
		f.Attrs, f.UndefinedGroup = d.input.Attrs, d.input.UndefinedGroup
	}
	if d.result == nil {
		f.RetAttrs, f.CallConv, f.Linkage = d.input.RetAttrs, d.input.CallConv, d.input.Linkage
	}
	if d.params == nil {
		for i, param := range f.Params {
			param.Attrs = d.input.Params[i].Attrs
		}
	}
}

// fillInUnchecked deals with what may follow the end of a CHECK line, as a
// pattern need only match a part of its line.
func (d *draft) fillInUnchecked(f *ir.Function) {
	largestAlign := max(largestAlignIn(d.input), largestAlignIn(f))
	inputCalls := map[ir.Value][]*ir.Call{}
	for inst := range d.input.Instructions {
		if inst.Call != nil {
			inputCalls[inst.Call.Callee] = append(inputCalls[inst.Call.Callee], inst.Call)
		}
	}
	for inst := range f.Instructions {
		switch {
		case inst.AlignDefaulted && inst.Op == ir.OpAlloca:
			inst.Align = largestAlign
		case inst.AlignDefaulted && inst.Atomic == nil:
			inst.Align = 1
		case inst.Call != nil:
			d.fillInCall(inst, inputCalls[inst.Call.Callee])
		}
	}
}

func largestAlignIn(f *ir.Function) uint64 {
	var largest uint64
	for inst := range f.Instructions {
		largest = max(largest, inst.Align)
	}
	return largest
}

// maxCallsCompared keeps a function of many calls from costing their square.
const maxCallsCompared = 1000

// fillInCall compares a call with those that the input makes to the same callee.
func (d *draft) fillInCall(inst *ir.Instruction, inputCalls []*ir.Call) {
	call := inst.Call
	inputCalls = inputCalls[:min(len(inputCalls), maxCallsCompared)]
	// --scrub-attributes cuts a call's group from its line.
	if len(call.Attrs) == 0 && slices.ContainsFunc(inputCalls, func(c *ir.Call) bool { return len(c.Attrs) > 0 }) {
		call.UndefinedGroup = true
	}
	if _, isAssembly := call.Callee.(*ir.InlineAsm); isAssembly {
		d.giveUp("CHECK lines lose parts of inline assembly, as on line %d", inst.Pos.Line)
	}
	if callee := inst.Callee(); callee != nil && !callee.Sig.Equal(call.Sig) &&
		!slices.ContainsFunc(inputCalls, func(c *ir.Call) bool { return c.Sig.Equal(call.Sig) }) {
		d.giveUp("the call on line %d does not fit its callee, so a capture may hide arguments", inst.Pos.Line)
	}
}

// whyInexact is empty if every line of the body spells out one instruction.
func (d *draft) whyInexact() finding.Text {
	for _, l := range d.body {
		switch {
		case slices.ContainsFunc(l.tokens, isWildcard):
			return finding.Textf("line %d has a wildcard where an instruction goes on", l.number)
		case d.mayBeCutShort(l.at(len(l.tokens) - 1)):
			return finding.Textf("the constant that ends line %d may be the start of a longer one", l.number)
		case l.definesValue() && !pattern.HasHole(l.at(0).text) && l.at(2).is("getelementptr"):
			d.giveUp("line %d is hand-written, and may leave out indices", l.number)
		}
	}
	return ""
}

var (
	hexFloat          = regexp.MustCompile(`^0x([HRKLM]?)([0-9A-F]*)$`)
	hexDigitsByFormat = map[string]int{"": 16, "H": 4, "R": 4, "K": 20, "L": 32, "M": 32}
	shortDecimal      = regexp.MustCompile(`^-?\d+\.\d*(e[-+]?\d?)?$`)
)

// mayBeCutShort is true of a floating-point constant with fewer digits than opt prints.
func (d *draft) mayBeCutShort(last token) bool {
	if last.kind != word || !strings.ContainsAny(last.text, "x.") {
		return false
	}
	match := hexFloat.FindStringSubmatch(last.text)
	if match == nil {
		return shortDecimal.MatchString(last.text)
	}
	// opt drops the leading zeros of a tiny double.
	bits, err := strconv.ParseUint(last.text, 0, 64)
	return len(match[2]) < hexDigitsByFormat[match[1]] && (err != nil || !usesDouble(d.input, bits))
}

func usesDouble(f *ir.Function, bits uint64) bool {
	for inst := range f.Instructions {
		for _, operand := range inst.Operands {
			if c, ok := operand.(*ir.ConstFloat); ok && c.Typ.Kind == ir.DoubleKind && c.Bits == bits {
				return true
			}
		}
	}
	return false
}
