package irfix_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewbot/irfix"
)

// compareScalarization runs each function before and after, as no release of opt has the pass.
// A function may give another result only if the reference said that it broke an invariant.
func compareScalarization(t *testing.T, n int) {
	const batch = 100
	for first := 0; first < n; first += batch {
		w := newWriter(first)
		var starts []int
		for i := range min(batch, n-first) {
			starts = append(starts, w.nextLine())
			w.vectorFunction(i)
		}
		for _, profile := range []string{"pr150082", "llvm22"} {
			result := transform(t, "dxil", w.String(), irfix.Options{Profile: profile})
			requireModelled(t, result)
			verify(t, result.Text)
			main := mainCalling(soundFunctions(starts, result))
			requireSame(t, "results in "+profile, execute(t, w.String()+main), execute(t, result.Text+main))
			if profile == "llvm22" && (len(result.Warnings) > 0 || vectorMemory.MatchString(result.Text)) {
				t.Errorf("llvm22 leaves %q and warns %q", vectorMemory.FindString(result.Text), result.Warnings)
			}
		}
	}
}

var vectorMemory = regexp.MustCompile(`(getelementptr( inbounds)?|alloca|global) \(?(\[\d+ x )*<.*`)

func soundFunctions(starts []int, result irfix.Result) []bool {
	sound := slices.Repeat([]bool{true}, len(starts))
	for line := range warnedLines(result) {
		after, _ := slices.BinarySearch(starts, line+1)
		sound[after-1] = false
	}
	return sound
}

func mainCalling(called []bool) string {
	w := newWriter(0)
	w.line(`@format = constant [7 x i8] c"%%d %%d\0A\00"` + "\ndeclare i32 @printf(ptr, ...)\ndefine i32 @main() {")
	for i, call := range called {
		if call {
			w.define("call i32 (ptr, ...) @printf(ptr @format, i32 %d, i32 %s)", i, w.define("call i32 @f%d(i32 1)", i))
		}
	}
	w.line("  ret i32 0\n}")
	return w.String()
}

// execute runs a module on this machine, whatever its target.
func execute(t *testing.T, text string) []string {
	t.Helper()
	native := keep(text, func(line string) bool { return !strings.HasPrefix(line, "target ") })
	return strings.Split(strings.TrimSpace(tool(t, strings.Join(native, "\n"), "lli-22", "-O0")), "\n")
}

// vectorFunction writes a function that stores to an array of vectors by every kind of
// address, and returns a checksum of it. Its argument is 1.
func (w *writer) vectorFunction(number int) {
	lanes := pick(w, 2, 4)
	// types runs from the whole variable down to i32.
	types, lengths, size := []string{fmt.Sprintf("<%d x i32>", lanes), "i32"}, []int{lanes}, lanes
	for range w.IntN(3) {
		types, lengths, size = slices.Insert(types, 0, "[2 x "+types[0]+"]"), slices.Insert(lengths, 0, 2), size*2
	}
	variable := fmt.Sprintf("@g%d", number)
	w.line("%s = %s global %s %s, align 16", variable, pick(w, "", "internal", "hidden"), types[0], w.initializer(types, lengths))
	w.line("define i32 @f%d(i32 %%one) {", number)
	if w.oneIn(3) {
		variable = w.define("alloca %s, align 16", types[0])
		w.line("  store %s zeroinitializer, ptr %s, align 16", types[0], variable)
	}
	for range 1 + w.IntN(3) {
		if w.oneIn(2) {
			w.line("  store i32 %d, ptr %s", w.IntN(1000), w.addressIn(variable, types, lengths))
		} else {
			w.updateLane(types[len(types)-2], w.addressIn(variable, types[:len(types)-1], lengths))
		}
	}
	sum := "0"
	for i := range size {
		value := w.define("load i32, ptr %s", w.define("getelementptr i32, ptr %s, i32 %d", variable, i))
		sum = w.define("add i32 %s, %s", w.define("mul i32 %s, 31", sum), value)
	}
	w.line("  ret i32 %s\n}", sum)
}

func (w *writer) initializer(types []string, lengths []int) string {
	if len(lengths) == 0 {
		return fmt.Sprint(w.IntN(3))
	}
	if w.oneIn(3) {
		return "zeroinitializer"
	}
	var elems []string
	for range lengths[0] {
		elems = append(elems, types[1]+" "+w.initializer(types[1:], lengths[1:]))
	}
	return types[0][:1] + strings.Join(elems, ", ") + types[0][len(types[0])-1:]
}

// addressIn descends to the last of types, by constant GEPs and instructions.
func (w *writer) addressIn(address string, types []string, lengths []int) string {
	for level := range len(types) - 1 {
		index := pick(w, "%one", fmt.Sprint(w.IntN(lengths[level])), fmt.Sprint(w.IntN(lengths[level])))
		operands := fmt.Sprintf("%s, ptr %s, i32 0, i32 %s", types[level], address, index)
		if w.oneIn(5) {
			operands = fmt.Sprintf("%s, ptr %s, i32 %s", types[level+1], address, index)
		}
		if strings.Contains(operands, "%") || w.oneIn(4) {
			address = w.define("getelementptr inbounds %s", operands)
		} else {
			address = "getelementptr inbounds (" + operands + ")"
		}
	}
	return address
}

func (w *writer) updateLane(vectorType, address string) {
	vector := w.define("load %s, ptr %s, align 4", vectorType, address)
	updated := w.define("insertelement %s %s, i32 %d, i32 %s", vectorType, vector, w.IntN(1000), pick(w, "%one", "0"))
	lane := w.define("extractelement %s %s, i32 %%one", vectorType, pick(w, vector, updated))
	w.line("  store %s %s, ptr %s, align 4", vectorType, w.define("insertelement %s %s, i32 %s, i32 0", vectorType, updated, lane), address)
}
