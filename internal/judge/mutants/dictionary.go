package mutants

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
)

// addedCode returns the lines that a change adds to C++ files, without their comments.
func addedCode(c *change.Change) string {
	var code strings.Builder
	for _, file := range c.Files {
		if ext := path.Ext(file.Path); ext != ".cpp" && ext != ".h" || file.Status == change.Removed {
			continue
		}
		text, headErr := file.Head()
		diff, diffErr := file.Diff()
		if headErr != nil || diffErr != nil {
			continue
		}
		for i, line := range strings.Split(text, "\n") {
			if diff.Added.Has(i + 1) {
				line, _, _ = strings.Cut(line, "//")
				code.WriteString(line + "\n")
			}
		}
	}
	return code.String()
}

var (
	// These find the names in Instruction::Shl, m_c_NUWAdd, CreateSExt and SelectInst.
	operationName = regexp.MustCompile(`\b(?:Instruction::|m_(?:c_)?|Create)(?:NSW|NUW|NNeg|Disjoint|Exact|Logical)?([A-Z]\w+?)(?:Like|FMF|OrSelf)?\b|\b(\w+)Inst\b`)
	intrinsicName = regexp.MustCompile(`\bIntrinsic::([a-z]\w+)`)
	predicateName = regexp.MustCompile(`\b([IF])CMP_([A-Z]+)\b`)
	number        = regexp.MustCompile(`(?:^|[^\w.])(-?(?:0[xX][[:xdigit:]]+|\d+))[uUlL]*\b`)
)

// matchedIntrinsics are those with a matcher of their own, as m_UMax.
var matchedIntrinsics = []string{"umax", "umin", "smax", "smin", "fabs", "copysign", "sqrt", "bswap", "bitreverse", "fshl", "fshr"}

var flagNames = map[ir.Flags]*regexp.Regexp{
	ir.NSW:                regexp.MustCompile(`NSW|NoSignedWrap`),
	ir.NUW:                regexp.MustCompile(`NUW|NoUnsignedWrap`),
	ir.Exact:              regexp.MustCompile(`Exact`),
	ir.Disjoint:           regexp.MustCompile(`Disjoint`),
	ir.NNeg:               regexp.MustCompile(`NNeg|NonNeg\b`),
	ir.SameSign:           regexp.MustCompile(`SameSign`),
	ir.InBounds | ir.NUSW: regexp.MustCompile(`InBounds|NoWrapFlags`),
	ir.NNaN:               regexp.MustCompile(`[nN]oNaNs|FMF|FastMathFlags`),
	ir.NInf:               regexp.MustCompile(`[nN]oInfs|FMF|FastMathFlags`),
	ir.NSZ:                regexp.MustCompile(`[nN]oSignedZeros|FMF|FastMathFlags`),
	ir.Reassoc:            regexp.MustCompile(`Reassoc`),
}

// dictionaryOf gathers the operations, predicates, flags and numbers that C++ code speaks of.
func dictionaryOf(code string) mutate.Dictionary {
	var d mutate.Dictionary
	operations := map[string]bool{}
	for _, m := range operationName.FindAllStringSubmatch(code, -1) {
		operations[strings.ToLower(m[1]+m[2])] = true
	}
	for op := ir.OpRet; op <= ir.OpFreeze; op++ {
		if operations[op.String()] {
			d.Opcodes = append(d.Opcodes, op)
		}
	}
	for _, name := range matchedIntrinsics {
		if operations[name] {
			d.Intrinsics = append(d.Intrinsics, "llvm."+name)
		}
	}
	for _, m := range intrinsicName.FindAllStringSubmatch(code, -1) {
		d.Intrinsics = appendNew(d.Intrinsics, "llvm."+strings.ReplaceAll(m[1], "_", "."))
	}
	for _, m := range predicateName.FindAllStringSubmatch(code, -1) {
		for p := ir.FloatFalse; p <= ir.IntSLE; p++ {
			if (p >= ir.IntEQ) == (m[1] == "I") && strings.EqualFold(p.String(), m[2]) {
				d.Predicates = appendNew(d.Predicates, p)
			}
		}
	}
	for flags, name := range flagNames {
		if name.MatchString(code) {
			d.Flags |= flags
		}
	}
	d.Constants = numbersIn(code)
	return d
}

// numbersIn leaves out 0, 1 and 2, which are mostly operands' positions.
func numbersIn(code string) []int64 {
	const most = 32
	var numbers []int64
	for _, m := range number.FindAllStringSubmatch(code, -1) {
		if n, err := strconv.ParseInt(m[1], 0, 64); err == nil && (n < 0 || n > 2) && len(numbers) < most {
			numbers = appendNew(numbers, n)
		}
	}
	return numbers
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
