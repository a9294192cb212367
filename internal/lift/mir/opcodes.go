package mir

import (
	"maps"
	"math/big"
	"slices"
	"strings"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// opcodes holds the meaning of every instruction but those that end a block.
var opcodes = merged(
	basicOpcodes, integerOpcodes, floatOpcodes, vectorOpcodes, memoryOpcodes, callOpcodes,
	aarch64Opcodes, amdgpuOpcodes, riscvOpcodes,
)

func merged(tables ...map[string]meaning) map[string]meaning {
	all := map[string]meaning{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}

var (
	jumps = []string{"G_BR", "B", "S_BRANCH", "PseudoBR", "JMP_1"}
	// returns are the starts of each target's opcodes that leave a function.
	returns        = []string{"RET", "Ret", "PseudoRET", "S_ENDPGM", "S_SETPC_B64", "SI_RETURN", "BX_RET", "tBX_RET", "BLR8", "RTS"}
	intrinsicCalls = []string{"G_INTRINSIC", "G_INTRINSIC_W_SIDE_EFFECTS", "G_INTRINSIC_CONVERGENT", "G_INTRINSIC_CONVERGENT_W_SIDE_EFFECTS"}
)

func isReturn(opcode string) bool {
	return slices.ContainsFunc(returns, func(start string) bool { return strings.HasPrefix(opcode, start) })
}

var basicOpcodes = map[string]meaning{
	"COPY":           copyRegister,
	"G_PHI":          startPhi,
	"G_CONSTANT":     integerConstant,
	"G_FCONSTANT":    floatConstant,
	"G_IMPLICIT_DEF": undefined,
	"IMPLICIT_DEF":   undefined,
	"G_FREEZE":       func(x *machineInstr) ir.Value { return x.freeze(x.value(0)) },
	"G_BITCAST":      func(x *machineInstr) ir.Value { return x.as(x.value(0), x.resultType(0)) },
	"G_ICMP":         compareIntegers,
	"G_FCMP":         compareFloats,
	"G_SELECT":       selectValue,

	"G_CONSTANT_FOLD_BARRIER": func(x *machineInstr) ir.Value { return x.value(0) },

	"G_TRAP": func(x *machineInstr) ir.Value { x.call("trap", ir.Void); return nil },

	"S_NOP":    (*machineInstr).keepAlive,
	"FAKE_USE": (*machineInstr).keepAlive,

	"DBG_VALUE": nothing, "DBG_VALUE_LIST": nothing, "DBG_LABEL": nothing, "G_PREFETCH": nothing,
	"LIFETIME_START": nothing, "LIFETIME_END": nothing,
}

func nothing(*machineInstr) ir.Value { return nil }

func undefined(x *machineInstr) ir.Value { return x.unspecified(x.resultType(0)) }

func copyRegister(x *machineInstr) ir.Value {
	var t *ir.Type
	if x.def(0).typ != "" {
		t = x.resultType(0)
	}
	var v ir.Value
	if from := x.use(0); from.isPhysical() {
		v = x.physical(from.text, t)
	} else {
		v = x.value(0)
	}
	if t == nil || laneCount(t) == laneCount(v.Type()) && x.bits(t) == x.bits(v.Type()) {
		return v
	}
	return x.regroup(v, t)
}

func integerConstant(x *machineInstr) ir.Value {
	_, literal, _ := strings.Cut(x.use(0).text, " ")
	literal = strings.NewReplacer("true", "1", "false", "0").Replace(strings.TrimSpace(literal))
	n, ok := new(big.Int).SetString(literal[:min(len(literal), maxBits)], 10)
	if !ok {
		machine.Refuse("the constant %s cannot be read", x.use(0).text)
	}
	return bigNumber(x.intType(x.resultType(0)), n)
}

// floatConstant leaves the literal to IR's reader, which knows each release's spelling.
func floatConstant(x *machineInstr) ir.Value {
	m, err := ir.Parse("@c = constant "+x.use(0).text, ir.Options{})
	if err == nil && m.Global("c") != nil {
		if c, ok := m.Global("c").Init.(*ir.ConstFloat); ok {
			return c
		}
	}
	machine.Refuse("the constant %s cannot be read", x.use(0).text)
	return nil
}
