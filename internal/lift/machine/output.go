package machine

import (
	"encoding/binary"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// Output is all that llc printed.
type Output struct {
	bodies map[string][]Line
	pools  map[string][]byte
}

// dataBytes holds the size of each directive for a number. No target here prints .word for two bytes.
var dataBytes = map[string]int{".byte": 1, ".half": 2, ".hword": 2, ".short": 2, ".word": 4, ".long": 4, ".xword": 8, ".quad": 8}

// maxPool is the size of the largest constant that the interpreter holds.
const maxPool = 64 << 10

// ReadOutput finds the functions and the constant pools in a file of assembly.
func (t *Target) ReadOutput(text string) *Output {
	o := &Output{map[string][]Line{}, map[string][]byte{}}
	function, pool := "", ""
	for i, line := range strings.Split(text, "\n") {
		code, _ := t.cutComment(line)
		word, rest := cutWord(code)
		label, isLabel := strings.CutSuffix(strings.TrimSpace(code), ":")
		switch {
		case isLabel && strings.Contains(label, "CPI"):
			function, pool = "", label
		case word == ".cfi_endproc", isLabel && strings.Contains(label, "Lfunc_end"), strings.HasSuffix(line, "-- End function"):
			function = ""
		case isLabel && !isLocal(label):
			function, pool = strings.Trim(label, `"`), ""
		case function != "":
			o.bodies[function] = append(o.bodies[function], Line{i + 1, line})
		case pool != "" && word != "" && !o.addData(pool, word, SplitOperands(rest)):
			pool = ""
		}
	}
	return o
}

// isLocal tells whether a label may stand inside a function, in ELF's spelling or Mach-O's.
func isLocal(label string) bool {
	return matchesAny(label, []string{".L*", "LBB*", "Lloh*", "Ltmp*", "Lfunc_begin*"})
}

// addData reports whether a directive continues a pool.
func (o *Output) addData(pool, directive string, operands []string) bool {
	size, isFill := dataBytes[directive], directive == ".zero" || directive == ".space"
	if size == 0 && !isFill || len(operands) == 0 {
		return false
	}
	switch n, ok := ParseInteger(operands[0]); {
	case !ok, isFill && (n < 0 || n > maxPool), len(o.pools[pool]) > maxPool:
		delete(o.pools, pool) // such as an address
		return false
	case isFill:
		fill, _ := ParseInteger(strings.Join(operands[1:], ""))
		o.pools[pool] = append(o.pools[pool], slices.Repeat([]byte{byte(fill)}, int(n))...)
	default:
		o.pools[pool] = append(o.pools[pool], binary.LittleEndian.AppendUint64(nil, uint64(n))[:size]...)
	}
	return true
}

// Listing returns the assembly of a function. It has no lines if the output lacks it.
func (o *Output) Listing(f *ir.Function) Listing {
	label := f.Name
	if isMachO(f.Module.Layout.String()) {
		label = "_" + label
	}
	return Listing{o.bodies[label], o.pools}
}
