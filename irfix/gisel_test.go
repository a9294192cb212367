package irfix_test

import (
	"fmt"
	"strings"
	"testing"

	"reviewbot/irfix"
)

func compareTranslation(t *testing.T, n int) {
	text := "@g = external global [64 x i32]\n"
	for seed := range n {
		text += newWriter(seed).straightLineFunction(seed)
	}
	for _, release := range []string{"22", "19"} {
		want := tool(t, text, "llc-"+release, "-O0", "-mtriple=aarch64-linux-gnu", "-global-isel", "-stop-after=irtranslator")
		got := transform(t, "irtranslator", text, irfix.Options{Profile: "llvm" + release})
		requireModelled(t, got)
		requireSame(t, "llc-"+release, namesAndBodies(want), namesAndBodies(got.Text))
	}
}

func namesAndBodies(mir string) []string {
	inBody := false
	return keep(mir, func(line string) bool {
		inBody = strings.HasPrefix(line, "body:") || inBody && line != "..."
		return inBody || strings.HasPrefix(line, "name:")
	})
}

// sourceType is a type for a GEP to walk.
type sourceType struct {
	text string
	// An array has one part, and a struct one for each field.
	parts    []sourceType
	isStruct bool
}

func (w *writer) sourceType(depth int) sourceType {
	switch {
	case depth == 0 || w.oneIn(4):
		return sourceType{text: pick(w, "i8", "i8", "i16", "i32", "i64", "i128", "ptr", "double", "<4 x i32>", "<3 x i16>", "{}")}
	case w.oneIn(2):
		elem := w.sourceType(depth - 1)
		return sourceType{text: fmt.Sprintf("[%d x %s]", w.IntN(6), elem.text), parts: []sourceType{elem}}
	}
	t := sourceType{isStruct: true}
	var fields []string
	for range 1 + w.IntN(3) {
		t.parts = append(t.parts, w.sourceType(depth-1))
		fields = append(fields, t.parts[len(fields)].text)
	}
	t.text = fmt.Sprintf(pick(w, "{ %s }", "{ %s }", "<{ %s }>"), strings.Join(fields, ", "))
	return t
}

var (
	integerTypes = []string{"i8", "i16", "i32", "i64"}
	gepFlags     = []string{"", "inbounds", "inbounds", "nusw", "nuw", "nusw nuw", "inbounds nuw"}
)

// straightLine writes one block, keeping the values of each type.
type straightLine struct {
	*writer
	values map[string][]string
}

func (w *writer) straightLineFunction(number int) string {
	s := straightLine{w, map[string][]string{}}
	types := append([]string{"ptr", "ptr", "<2 x ptr>", "<2 x i64>", "<2 x i32>"}, integerTypes...)
	var params []string
	for _, i := range w.Perm(len(types)) {
		name := fmt.Sprintf("%%a%d", i)
		params, s.values[types[i]] = append(params, types[i]+" "+name), append(s.values[types[i]], name)
	}
	result := pick(w, append(types, "void")...)
	w.line("define %s @f%d(%s) {%s", result, number, strings.Join(params, ", "), pick(w, "", "\nentry:"))
	for range 1 + w.IntN(8) {
		pick(w, s.gep, s.gep, s.gep, s.arithmetic, s.cast, s.access)()
	}
	if result == "void" {
		w.line("  ret void\n}")
	} else {
		w.line("  ret %s\n}", s.typed(result))
	}
	return w.String()
}

func (s straightLine) value(t string) string { return pick(s.writer, s.values[t]...) }

func (s straightLine) typed(t string) string { return t + " " + s.value(t) }

func (s straightLine) add(t, format string, args ...any) {
	s.values[t] = append(s.values[t], s.define(format, args...))
}

func (s straightLine) constantIndex() string {
	if s.oneIn(12) {
		return pick(s.writer, "i64 4611686018427387904", "i64 -4611686018427387905", "i64 -9223372036854775808")
	}
	return fmt.Sprintf("%s %d", pick(s.writer, integerTypes...), s.IntN(9)-3)
}

func (s straightLine) gep() {
	result := pick(s.writer, "ptr", "ptr", "ptr", "<2 x ptr>")
	base := s.typed(result)
	isGlobal := result == "ptr" && s.oneIn(6)
	if isGlobal {
		base = pick(s.writer, "ptr @g", fmt.Sprintf("ptr getelementptr %s (i32, ptr @g, i64 %d)", pick(s.writer, gepFlags...), s.IntN(5)-1))
	}
	source := s.sourceType(3)
	var indices []string
	for t := (sourceType{parts: []sourceType{source}}); len(t.parts) > 0 && (indices == nil || !s.oneIn(5)); {
		part := s.IntN(len(t.parts))
		switch {
		case t.isStruct:
			indices = append(indices, fmt.Sprintf("i32 %d", part))
		case s.oneIn(2):
			indices = append(indices, s.constantIndex())
		case s.oneIn(6):
			indices, result = append(indices, s.typed(pick(s.writer, "<2 x i64>", "<2 x i32>"))), "<2 x ptr>"
		default:
			indices = append(indices, s.typed(pick(s.writer, integerTypes...)))
		}
		t = t.parts[part]
	}
	name := s.define("getelementptr %s %s, %s, %s", pick(s.writer, gepFlags...), source.text, base, strings.Join(indices, ", "))
	// An access to a global is not modelled, so such an address is only stored.
	if isGlobal {
		s.line("  store %s %s, %s", result, name, s.typed("ptr"))
	} else {
		s.values[result] = append(s.values[result], name)
	}
}

func (s straightLine) arithmetic() {
	t := pick(s.writer, integerTypes...)
	op := pick(s.writer, "add", "add nsw", "sub nuw nsw", "mul nuw", "and", "or", "or disjoint", "xor", "shl nsw", "lshr exact", "ashr")
	s.add(t, "%s %s, %s", op, s.typed(t), pick(s.writer, s.value(t), fmt.Sprint(s.IntN(5))))
}

func (s straightLine) cast() {
	c := pick(s.writer,
		[3]string{"sext", "i32", "i64"}, [3]string{"zext nneg", "i8", "i32"}, [3]string{"zext", "<2 x i32>", "<2 x i64>"},
		[3]string{"trunc nuw", "i64", "i16"}, [3]string{"ptrtoint", "ptr", "i64"}, [3]string{"inttoptr", "i64", "ptr"})
	s.add(c[2], "%s %s to %s", c[0], s.typed(c[1]), c[2])
}

func (s straightLine) access() {
	t := pick(s.writer, "i8", "i32", "i64", "ptr", "<2 x i64>")
	volatile, align := pick(s.writer, "", "", "volatile"), pick(s.writer, "", ", align 1", ", align 16")
	if s.oneIn(2) {
		s.add(t, "load %s %s, %s%s", volatile, t, s.typed("ptr"), align)
	} else {
		s.line("  store %s %s, %s%s", volatile, s.typed(t), s.typed("ptr"), align)
	}
}
