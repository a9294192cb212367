package mir

import (
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

var callOpcodes = map[string]meaning{
	"BL": call, "BLR": call, "PseudoCALL": call, "PseudoCALLIndirect": call, "JAL": call, "CALL64pcrel32": call, "CALL64r": call,
	"ADJCALLSTACKDOWN": nothing, "ADJCALLSTACKUP": nothing, "ADJCALLSTACKDOWN64": nothing, "ADJCALLSTACKUP64": nothing,
}

var tailCalls = []string{"TCRETURNdi", "TCRETURNri"}

func call(x *machineInstr) ir.Value {
	x.boundary.call(x)
	return nil
}

// routine is a function that the legalizer calls in the place of an opcode. Its operands and its result have one width.
type routine struct {
	meaning meaning
	bits    int
}

var routines = func() map[string]routine {
	table := map[string]routine{}
	for mode, bits := range map[string]int{"si3": 32, "di3": 64, "ti3": 128} {
		for name, opcode := range map[string]string{"mul": "G_MUL", "div": "G_SDIV", "udiv": "G_UDIV", "mod": "G_SREM", "umod": "G_UREM"} {
			table["__"+name+mode] = routine{integerOpcodes[opcode], bits}
		}
	}
	for name := range strings.FieldsSeq("add sub mul div") {
		meaning := floatOpcodes["G_F"+strings.ToUpper(name)]
		table["__"+name+"sf3"], table["__"+name+"df3"] = routine{meaning, 32}, routine{meaning, 64}
	}
	library := map[string]string{"fmod": "G_FREM", "fmin": "G_FMINNUM", "fmax": "G_FMAXNUM", "fma": "G_FMA"}
	for name := range strings.FieldsSeq("sqrt ceil floor rint nearbyint pow exp exp2 exp10 log log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh") {
		library[name] = "G_F" + strings.ToUpper(name)
	}
	for name, opcode := range library {
		table[name+"f"], table[name] = routine{floatOpcodes[opcode], 32}, routine{floatOpcodes[opcode], 64}
	}
	return table
}()

// callRoutine takes the registers that a call lists at its word. Each operand has as many as the result, the lowest first.
func (x *machineInstr) callRoutine() {
	_, name, _ := strings.Cut(x.use(0).text, "&")
	r, known := routines[name]
	if !known || slices.Contains(tailCalls, x.opcode) {
		machine.Refuse("the call to %s is not modelled", x.use(0).text)
	}
	arguments, results := x.takeArguments()
	if len(results) == 0 || len(arguments) == 0 || len(arguments)%len(results) != 0 || len(results) > 1 && x.module.Layout.BigEndian {
		machine.Refuse("this form of the call to %s is not modelled", name)
	}
	t, part := ir.IntType(r.bits), ir.IntType(x.bits(arguments[0].Type()))
	inner := &machineInstr{lifter: x.lifter, instruction: &instruction{opcode: name, defs: []operand{{typ: "s" + strconv.Itoa(r.bits)}}}}
	for parts := range slices.Chunk(arguments, len(results)) {
		o := operand{text: "argument " + strconv.Itoa(len(inner.uses))}
		x.registers[o.text] = register{t, x.extract(x.join(ir.IntType(part.Bits*len(parts)), parts), 0, t)}
		inner.uses = append(inner.uses, o)
	}
	v := r.meaning(inner)
	if part.Bits*len(results) != r.bits {
		v = x.anyExtend(v, part.Bits*len(results))
	}
	x.results = nil
	for n, result := range results {
		x.results = append(x.results, write{register: result, value: x.extract(v, n*part.Bits, part)})
	}
}

// takeArguments removes the writes that a call uses from those of the block. It also returns the registers that the call then sets.
func (x *machineInstr) takeArguments() (arguments []ir.Value, results []string) {
	for _, o := range x.uses {
		if o.written && arguments != nil {
			results = append(results, o.text)
		}
		for n, w := range slices.Backward(x.writes) {
			if !o.written && o.isPhysical() && w.register == o.text {
				arguments, x.writes = append(arguments, w.value), slices.Delete(x.writes, n, n+1)
				break
			}
		}
	}
	return arguments, results
}
