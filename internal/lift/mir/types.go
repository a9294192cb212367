package mir

import (
	"strconv"
	"strings"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// maxBits bounds a register's width, and with it the work for one instruction.
const maxBits = 4096

var floatTypes = map[int]*ir.Type{16: ir.Half, 32: ir.Float, 64: ir.Double, 80: ir.X86FP80, 128: ir.FP128}

// parseType reads a low-level type: s32, p1 or <4 x s16>, or since LLVM 23 i32, f32 or bf16.
func parseType(text string) *ir.Type {
	text = strings.TrimSpace(text)
	inner, isVector := strings.CutPrefix(text, "<")
	if !isVector {
		return parseScalar(text)
	}
	count, element, _ := strings.Cut(strings.TrimSuffix(inner, ">"), " x ")
	if count == "vscale" {
		machine.Refuse("scalable vectors are not modelled")
	}
	n, err := strconv.Atoi(count)
	t := parseScalar(strings.TrimSpace(element))
	if err != nil || n < 1 || n > maxBits/max(t.Bits, 8) {
		machine.Refuse("the type %s is not modelled", text)
	}
	if n == 1 {
		return t
	}
	return ir.VectorType(n, t)
}

func parseScalar(text string) *ir.Type {
	kind := strings.TrimRight(text, "0123456789")
	switch n, err := strconv.Atoi(text[len(kind):]); {
	case err != nil || n > maxBits:
	case kind == "p":
		return ir.PointerType(n)
	case (kind == "s" || kind == "i") && n > 0:
		return ir.IntType(n)
	case kind == "f" && floatTypes[n] != nil:
		return floatTypes[n]
	case text == "bf16":
		return ir.BFloat
	}
	machine.Refuse("the type %s is not modelled", text)
	return nil
}

// floatType returns t as floating-point operations read it. A plain scalar has IEEE's format.
func floatType(t *ir.Type) *ir.Type {
	if t.Scalar().IsFloat() {
		return t
	}
	if floatTypes[t.Scalar().Bits] == nil {
		machine.Refuse("%s is no floating-point type", t)
	}
	return t.WithScalar(floatTypes[t.Scalar().Bits])
}

func laneCount(t *ir.Type) int { return max(t.Len, 1) }

// ofLanes returns the type of n elements. As in Machine IR, no vector has just one.
func ofLanes(n int, element *ir.Type) *ir.Type {
	if n == 1 {
		return element
	}
	return ir.VectorType(n, element)
}
