package smt_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// operation computes %r from %a, %b and %c. T in its text stands for their type.
type operation struct {
	operand, result, text string
	// chooses says that it may give other results than the interpreter's one.
	chooses bool
}

func words(list string) []string { return strings.Split(list, "|") }

func integerOperations(t string) (all []operation) {
	add := func(result, format string, variants string) {
		for _, variant := range words(variants) {
			all = append(all, operation{operand: t, result: strings.ReplaceAll(result, "T", t), text: fmt.Sprintf(format, variant)})
		}
	}
	for _, op := range words("add|sub|mul|shl") {
		add("T", "%%r = "+op+" %s T %%a, %%b", "|nuw|nsw|nuw nsw")
	}
	add("T", "%%r = %s T %%a, %%b", "udiv|udiv exact|sdiv|sdiv exact|urem|srem|lshr|lshr exact|ashr|ashr exact|and|or|or disjoint|xor")
	add("i1", "%%r = icmp %s T %%a, %%b", "eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge|samesign ult|samesign sge")
	add("i2", "%%r = trunc %s T %%a to i2", "|nuw|nsw")
	add("i70", "%%r = %s T %%a to i70", "zext|zext nneg|sext")
	add("T", "%%r = call T @llvm.%s.T(T %%a, T %%b)", "smin|smax|umin|umax|sadd.sat|uadd.sat|ssub.sat|usub.sat|sshl.sat|ushl.sat|clmul")
	add("i2", "%%r = call i2 @llvm.%s.i2.T(T %%a, T %%b)", "scmp|ucmp")
	add("T", "%%r = call T @llvm.%s.T(T %%a)", "ctpop|bitreverse")
	add("T", "%%r = call T @llvm.%s.T(T %%a, T %%b, T %%c)", "fshl|fshr")
	for _, flag := range words("true|false") {
		add("T", "%%r = call T @llvm.%s.T(T %%a, i1 "+flag+")", "abs|ctlz|cttz")
	}
	add("i1", "%%o = call {T, i1} @llvm.%s.with.overflow.T(T %%a, T %%b)\n%%r = extractvalue {T, i1} %%o, 1", "sadd|uadd|ssub|usub|smul|umul")
	return all
}

func vectorOperations() (all []operation) {
	const vector = "%u = insertelement <2 x T> poison, T %a, i32 0\n%v = insertelement <2 x T> %u, T %b, i32 1\n"
	add := func(result, text string) {
		all = append(all, operation{operand: "i8", result: result, text: vector + text})
	}
	for _, name := range words("add|mul|and|or|xor|smin|smax|umin|umax") {
		add("i8", "%r = call T @llvm.vector.reduce."+name+".v2i8(<2 x T> %v)")
	}
	add("i8", "%r = extractelement <2 x T> %v, T %c")
	add("i8", "%t = trunc T %c to i1\n%r = select i1 %t, T %a, T %b")
	add("i16", "%w = bitcast <2 x T> %v to i16\n%r = call i16 @llvm.bswap.i16(i16 %w)")
	for _, text := range []string{
		"insertelement <2 x T> %v, T 7, T %c",
		"shufflevector <2 x T> %v, <2 x T> %u, <2 x i32> <i32 1, i32 2>",
		"call <2 x T> @llvm.vector.reverse.v2i8(<2 x T> %v)",
		"call <2 x T> @llvm.vector.splice.left.v2i8(<2 x T> %v, <2 x T> %u, i32 1)",
		"call <2 x T> @llvm.vector.splice.right.v2i8(<2 x T> %v, <2 x T> %u, i32 1)",
	} {
		add("i16", "%w = "+text+"\n%r = bitcast <2 x T> %w to i16")
	}
	for _, flags := range words("|nusw|nuw") {
		all = append(all, operation{operand: "i64", result: "i64", text: "%p = inttoptr T %a to ptr\n" +
			"%q = getelementptr " + flags + " [3 x i16], ptr %p, T %b, T %c\n%r = ptrtoint ptr %q to T"})
	}
	return all
}

func floatOperations(t string) (all []operation) {
	add := func(result, format, variants string) {
		for _, variant := range words(variants) {
			chooses := strings.Contains(variant, "nsz") || slices.Contains([]string{"minnum", "maxnum", "fmuladd"}, variant)
			all = append(all, operation{t, strings.ReplaceAll(result, "T", t), fmt.Sprintf(format, variant), chooses})
		}
	}
	add("T", "%%r = %s T %%a, %%b", "fadd|fsub|fmul|fdiv|fadd nnan|fadd ninf|fmul nsz")
	add("T", "%%r = %s T %%a", "fneg|fneg nnan ninf")
	add("i1", "%%r = fcmp %s T %%a, %%b", "false|oeq|ogt|oge|olt|ole|one|ord|uno|ueq|ugt|uge|ult|ule|une|true|nnan ult|ninf oeq")
	add("T", "%%r = call T @llvm.%s(T %%a)", "fabs|sqrt|floor|ceil|trunc|round|roundeven|rint|nearbyint")
	add("T", "%%r = call T @llvm.%s(T %%a, T %%b)", "copysign|minnum|maxnum|minimum|maximum|minimumnum|maximumnum")
	add("T", "%%r = call T @llvm.%s(T %%a, T %%b, T %%c)", "fma|fmuladd")
	add("i1", "%%r = call i1 @llvm.is.fpclass(T %%a, i32 %s)", "1|2|4|8|16|32|64|128|256|512")
	for _, n := range words("i1|i8|i32") {
		add(n, "%%r = %s T %%a to "+n, "fptosi|fptoui")
		add(n, "%%r = call "+n+" @llvm.%s.sat(T %%a)", "fptosi|fptoui")
	}
	for _, text := range words("sitofp|uitofp|uitofp nneg") {
		all = append(all, operation{operand: "i32", result: t, text: "%r = " + text + " T %a to " + t})
	}
	return append(all, operation{operand: t, result: "double", text: "%r = fpext T %a to double"},
		operation{operand: "double", result: t, text: "%r = fptrunc T %a to " + t})
}

// rows is the number of inputs on which each operation is tried.
const rows = 64

func bitsOf(t string) (width int, isFloat bool) {
	if f := num.FormatOf(t); f != (num.Format{}) {
		return f.Width(), true
	}
	_, _ = fmt.Sscanf(t, "i%d", &width) // Every other type here is an integer.
	return width, false
}

// operand is near a boundary, more often than not.
func operand(random *rand.Rand, t string) string {
	width, isFloat := bitsOf(t)
	n := num.New(width, random.Uint64())
	switch kind := random.IntN(16); {
	case kind == 0:
		return "poison"
	case kind < 5:
		n = num.NewSigned(width, random.Int64N(5)-2).Add(num.New(width, uint64(kind%2)).Shl(width - 1))
	case kind < 12 && isFloat:
		f := num.FormatOf(t)
		special := []num.Int{f.Inf(), f.NaN(), num.Zero(width), f.Encode(0.5), f.Encode(1), f.Encode(2.5), f.Encode(128), f.Encode(256)}
		n = special[random.IntN(len(special))].Or(n.And(num.MinSigned(width)))
	case kind < 9:
		n = num.New(width, random.Uint64N(uint64(width)+1))
	}
	return n.Big(true).String()
}

// lookUp gives a name the entry of a table that %i selects.
func lookUp(name, t string, entries []string) string {
	width, _ := bitsOf(t)
	integer := fmt.Sprint("i", width)
	return fmt.Sprintf("%%%s.bits = extractelement <%d x %s> <%[3]s %s>, i6 %%i\n%%%[1]s = bitcast %[3]s %%%[1]s.bits to %[5]s\n",
		name, len(entries), integer, strings.Join(entries, ", "+integer+" "), t)
}

// onRows returns a function of a row's number. It gives 1 for any NaN.
func (o operation) onRows(random *rand.Rand) string {
	var text string
	for _, name := range words("a|b|c") {
		entries := make([]string, rows)
		for i := range entries {
			entries[i] = operand(random, o.operand)
		}
		text += lookUp(name, o.operand, entries)
	}
	text += strings.ReplaceAll(o.text, "T", o.operand)
	if _, isFloat := bitsOf(o.result); isFloat {
		return o.function(text + strings.ReplaceAll("\n%nan = fcmp uno T %r, 0.0\n%s = select i1 %nan, T 1.0, T %r\nret T %s", "T", o.result))
	}
	return o.function(text + "\nret " + o.result + " %r")
}

func (o operation) function(body string) string {
	return "define " + o.result + " @f(i6 noundef %i) {\n" + body + "\n}\n"
}

// tabulate returns a function that only looks up what the interpreter made of each row.
func (o operation) tabulate(tb testing.TB, f *ir.Function) string {
	interpreter, reason := refine.NewInterpreter(f)
	if interpreter == nil {
		tb.Fatal(reason)
	}
	var defined, results []string
	for i := range rows {
		outcome, _ := interpreter.Run([]witness.Choice{{Bits: num.New(6, uint64(i))}})
		result := "poison"
		if outcome.Result != nil && outcome.Result.State == witness.Defined {
			result = outcome.Result.Bits.Big(true).String()
		}
		defined, results = append(defined, fmt.Sprint(outcome.Result != nil)), append(results, result)
	}
	return o.function(lookUp("defined", "i1", defined) + "call void @llvm.assume(i1 %defined)\n" + lookUp("r", o.result, results) + "ret " + o.result + " %r")
}

// agreeOnOperations has the solver prove that each operation and the interpreter's table of it refine each other.
func agreeOnOperations(t *testing.T, name string, operations []operation) {
	t.Helper()
	solver, random := open(t, name), rand.New(rand.NewPCG(1, 1))
	for _, o := range operations {
		f := parse(t, o.onRows(random)).Function("f")
		table := parse(t, o.tabulate(t, f)).Function("f")
		if got := solve(t, solver, f, table); got != report.Confirmed && (!o.chooses || got == report.Refuted) {
			t.Errorf("%s, to its table, on %s: %s", o.text, o.operand, got)
		}
		if !o.chooses && solve(t, solver, table, f) != report.Confirmed {
			t.Errorf("%s, from its table, on %s: not proved", o.text, o.operand)
		}
	}
}

func allOperations() []operation {
	return slices.Concat(integerOperations("i3"), vectorOperations(), floatOperations("half"))
}

func TestASampleOfOperationsMeansWhatTheInterpreterDoes(t *testing.T) {
	t.Parallel()
	agreeOnOperations(t, "z3", testenv.Every(7, allOperations()))
}
