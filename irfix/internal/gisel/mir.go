package gisel

import (
	"fmt"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// The opcodes that stand for no IR opcode of their own.
const (
	opCopy        = "COPY"
	opReturn      = "RET_ReallyLR"
	opConstant    = "G_CONSTANT"
	opGlobalValue = "G_GLOBAL_VALUE"
	opBuildVector = "G_BUILD_VECTOR"
	opAnyExtend   = "G_ANYEXT"
)

var opcodes = map[ir.Opcode]string{
	ir.OpGetElementPtr: "G_PTR_ADD", ir.OpLoad: "G_LOAD", ir.OpStore: "G_STORE",
	ir.OpAdd: "G_ADD", ir.OpSub: "G_SUB", ir.OpMul: "G_MUL", ir.OpAnd: "G_AND", ir.OpOr: "G_OR", ir.OpXor: "G_XOR",
	ir.OpShl: "G_SHL", ir.OpLShr: "G_LSHR", ir.OpAShr: "G_ASHR",
	ir.OpSExt: "G_SEXT", ir.OpZExt: "G_ZEXT", ir.OpTrunc: "G_TRUNC", ir.OpPtrToInt: "G_PTRTOINT", ir.OpIntToPtr: "G_INTTOPTR",
}

func isModelledOpcode(word string) bool {
	for _, opcode := range opcodes {
		if word == opcode {
			return true
		}
	}
	return slices.Contains([]string{opCopy, opReturn, opConstant, opGlobalValue, opBuildVector, opAnyExtend}, word)
}

// register is a virtual register.
type register struct {
	number int
	typ    *ir.Type
	// spelling is the type as MIR writes it.
	spelling string
}

func (r register) String() string { return fmt.Sprintf("%%%d", r.number) }

// typed spells an operand whose type the instruction has not shown yet.
func (r register) typed() string { return fmt.Sprintf("%%%d(%s)", r.number, r.spelling) }

func (p profile) typeName(t *ir.Type) string {
	switch {
	case t.IsVector():
		return fmt.Sprintf("<%d x %s>", t.Len, p.typeName(t.Elem))
	case t.IsPointer():
		return fmt.Sprintf("p%d", t.AddrSpace)
	case p.integerTypes:
		return fmt.Sprintf("i%d", t.Bits)
	}
	return fmt.Sprintf("s%d", t.Bits)
}

// flagOrder is the order in which MIR prints flags. Unlike IR, it shows nusw beside inbounds.
var flagOrder = []struct {
	flag ir.Flags
	word string
}{
	{ir.NUW, "nuw"}, {ir.NSW, "nsw"}, {ir.Exact, "exact"}, {ir.NNeg, "nneg"},
	{ir.Disjoint, "disjoint"}, {ir.NUSW, "nusw"}, {ir.InBounds, "inbounds"},
}

// block is a list of machine instructions. Within one, equal constants share a register.
type block struct {
	lines     []string
	constants map[string]register
}

func newBlock() *block { return &block{constants: map[string]register{}} }

func (b *block) add(format string, args ...any) {
	b.lines = append(b.lines, fmt.Sprintf(format, args...))
}

// define adds the instruction that defines a register, and returns that.
func (b *block) define(result register, flags ir.Flags, opcode string, operands ...string) register {
	var words []string
	for _, known := range flagOrder {
		if flags.Has(known.flag) {
			words = append(words, known.word)
		}
	}
	b.add("%s:_(%s) = %s %s", result, result.spelling, strings.Join(append(words, opcode), " "), strings.Join(operands, ", "))
	return result
}
