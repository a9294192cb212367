package mutate

import (
	"fmt"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
)

// phrase is English that is put together only if it is read, as most edits never are.
type phrase struct {
	// format has a %s for each argument. A string or number stands as it is, and IR is set as code.
	format string
	args   []any
}

func say(format string, args ...any) phrase { return phrase{format, args} }

// code is text that is set as code.
type code string

func (p phrase) text(printer *ir.Printer) string {
	words := make([]any, len(p.args))
	for n, arg := range p.args {
		switch arg := arg.(type) {
		case phrase:
			words[n] = arg.text(printer)
		case string, int, uint64:
			words[n] = fmt.Sprint(arg)
		case ir.Value:
			words[n] = describe(printer, arg)
		default:
			words[n] = finding.Code(fmt.Sprint(arg))
		}
	}
	text := fmt.Sprintf(p.format, words...)
	if strings.Contains(text, "``") {
		// A name holds a backtick, so not every backtick ends a piece of code.
		return text
	}
	// Code that follows code is one piece, as in `%x slt 0`.
	return strings.ReplaceAll(text, "` `", " ")
}

// describe names a value, and an instruction without one by what it does.
func describe(printer *ir.Printer, v ir.Value) string {
	inst, ok := v.(*ir.Instruction)
	switch {
	case !ok || !inst.Typ.IsVoid():
		return string(finding.Code(printer.Operand(v)))
	case inst.Op == ir.OpStore:
		return say("the store to %s", inst.Operands[1]).text(printer)
	case inst.Call != nil:
		return say("the call to %s", inst.Call.Callee).text(printer)
	case len(inst.Block.Func.Blocks) == 1:
		return say("the %s", inst.Op).text(printer)
	}
	return say("the %s in %s", inst.Op, inst.Block).text(printer)
}

// attributeList prints as in IR.
type attributeList ir.Attributes

func (as attributeList) String() string {
	words := make([]string, len(as))
	for n, a := range as {
		words[n] = a.String()
	}
	return strings.Join(words, " ")
}
