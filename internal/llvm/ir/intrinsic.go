package ir

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const intrinsicPrefix = "llvm."

//go:embed intrinsics.ll
var intrinsicsText string

var (
	intrinsicsOnce sync.Once
	intrinsics     map[string]func() *Function
)

// intrinsicTable returns a reader for each declaration of intrinsics.ll, which explains their
// types. A file uses few of them, so each is parsed on first use.
func intrinsicTable() map[string]func() *Function {
	intrinsicsOnce.Do(func() {
		intrinsics = map[string]func() *Function{}
		prelude := newParser(nil)
		var preludeText strings.Builder
		for line := range strings.Lines(intrinsicsText) {
			_, rest, isDeclaration := strings.Cut(line, "@")
			if !isDeclaration {
				preludeText.WriteString(line)
				continue
			}
			name, _, _ := strings.Cut(rest, "(")
			intrinsics[name] = sync.OnceValue(func() *Function {
				p := newParser(prelude.module)
				p.groups = prelude.groups
				p.readModule(outlineOf(line, false), Options{})
				return p.module.Functions[0]
			})
		}
		prelude.readModule(outlineOf(preludeText.String(), false), Options{})
	})
	return intrinsics
}

// typeSuffix matches the start of a part of a name that spells a type, or misspells it as tests do.
var typeSuffix = regexp.MustCompile(`^((nx)?v\d+|a\d+)*([ib]\d|b?fp?\d|half|float|double|ppcf128|p\d|sl?_|f_|isVoid|Metadata|x86(amx|mmx)|t(spirv|riscv|aarch64|dx|amdgcn))`)

func (f *Function) isIntrinsic() bool { return strings.HasPrefix(f.Name, intrinsicPrefix) }

// Intrinsic returns the name of an intrinsic without its types, such as "llvm.umax" for
// llvm.umax.v4i32. It is empty for any other function.
func (f *Function) Intrinsic() string {
	if !f.isIntrinsic() {
		return ""
	}
	if known := knownIntrinsic(f.Name); known != nil {
		return known.Name
	}
	name := f.Name
	for {
		dot := strings.LastIndexByte(name, '.')
		if dot < len(intrinsicPrefix) || !typeSuffix.MatchString(name[dot+1:]) {
			return name
		}
		name = name[:dot]
	}
}

// knownIntrinsic finds the longest name in the table that is followed by nothing, or by a type.
func knownIntrinsic(name string) *Function {
	const longestName = 100
	table := intrinsicTable()
	for end := len(name); end > len(intrinsicPrefix); end = strings.LastIndexByte(name[:min(end, longestName)], '.') {
		if read := table[name[:end]]; read != nil && (end == len(name) || typeSuffix.MatchString(name[end+1:])) {
			return read()
		}
	}
	return nil
}

// overloads matches a signature against that of an entry in the table, and returns the types that name it.
func overloads(pattern, sig *Type) ([]*Type, bool) {
	var chosen []*Type
	// A repeat may come before the type that it repeats, so it is checked last.
	var repeats [][2]*Type
	var match func(pattern, t *Type) bool
	match = func(pattern, t *Type) bool {
		switch {
		case pattern.Numbered:
			repeats = append(repeats, [2]*Type{pattern, t})
			return true
		case pattern.Name == "derived":
			return true
		case pattern.isIdentified():
			chosen = append(chosen, t)
			return suitsOverload(pattern.Name, t)
		case pattern.Kind == StructKind || pattern.Kind == FunctionKind:
			return pattern.Kind == t.Kind && pattern.Variadic == t.Variadic &&
				slices.EqualFunc(slices.Collect(pattern.parts), slices.Collect(t.parts), match)
		}
		return pattern.Equal(t) || pattern.IsPointer() && t.IsPointer() && pattern.AddrSpace == t.AddrSpace
	}
	ok := match(pattern, sig)
	for _, repeat := range repeats {
		n, _ := strconv.Atoi(repeat[0].Name)
		ok = ok && repeat[1].Equal(chosen[n])
	}
	return chosen, ok
}

func suitsOverload(class string, t *Type) bool {
	switch class {
	case "int":
		return t.Scalar().IsInt()
	case "float":
		return t.Scalar().IsFloat()
	case "vector":
		return t.IsVector()
	case "ptr":
		return t.IsPointer()
	}
	return true
}

// contradictsIntrinsic reports whether f has the name and arity of a known intrinsic, but not its
// types. Another arity is taken for that of another release.
func (f *Function) contradictsIntrinsic() bool {
	known := knownIntrinsic(f.Name)
	if known == nil || len(known.Params) != len(f.Params) || known.Sig.Result.IsVoid() != f.Sig.Result.IsVoid() {
		return false
	}
	_, ok := overloads(known.Sig, f.Sig)
	return !ok
}

// completeIntrinsic gives f the attributes of the intrinsic with this name, if that is known.
// It returns the name with the types that LLVM 22 puts in it.
func completeIntrinsic(f *Function, name string) string {
	if known := knownIntrinsic(name); known != nil {
		if types, ok := overloads(known.Sig, f.Sig); ok {
			f.copyAttributes(known)
			return mangledName(known.Name, types)
		}
	}
	if isUnknownIntrinsic(name) {
		return name
	}
	return typedPointerSuffix.ReplaceAllString(name, "$1")
}

func (f *Function) copyAttributes(known *Function) {
	f.Attrs, f.RetAttrs = known.Attrs, known.RetAttrs
	if r, ok := f.RetAttrs.Get("range"); ok {
		r.Type = f.Sig.Result.Scalar()
		r.Ranges = []Range{{NewBigInt(r.Type, r.Ranges[0].Lo).Signed, NewBigInt(r.Type, r.Ranges[0].Hi).Signed}}
		f.RetAttrs = f.RetAttrs.With(r)
	}
	for i, param := range f.Params {
		param.Attrs = known.Params[i].Attrs
	}
}

var intrinsicTargets = wordSet("aarch64 amdgcn arm bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86 xcore")

// isUnknownIntrinsic trusts any name under a target of LLVM 22, as the table lacks those.
func isUnknownIntrinsic(name string) bool {
	rest, isIntrinsic := strings.CutPrefix(name, intrinsicPrefix)
	target, _, _ := strings.Cut(rest, ".")
	return isIntrinsic && !intrinsicTargets[target] && knownIntrinsic(name) == nil
}

// typedPointerSuffix matches a pointer with its pointee in a name, as in .p0i8 or .v2p1v4f32.
var typedPointerSuffix = regexp.MustCompile(`(\.(?:(?:nx)?v\d+)?p\d+)(?:(?:nx)?v|p|a|i|b?f)\d\w*`)

func mangledName(base string, types []*Type) string {
	parts := []string{base}
	for _, t := range types {
		parts = append(parts, mangle(t))
	}
	return strings.Join(parts, ".")
}

var mangledKinds = map[TypeKind]string{
	VoidKind: "isVoid", MetadataKind: "Metadata", BFloatKind: "bf16", PPCFP128Kind: "ppcf128", X86AMXKind: "x86amx",
}

func mangle(t *Type) string {
	if t.isIdentified() {
		return "s_" + t.Name + "s"
	}
	var parts []string
	for part := range t.parts {
		parts = append(parts, mangle(part))
	}
	inner := strings.Join(parts, "")
	switch {
	case mangledKinds[t.Kind] != "":
		return mangledKinds[t.Kind]
	case t.IsFloat():
		return "f" + strconv.Itoa(t.Bits)
	case t.IsPointer():
		return "p" + strconv.Itoa(t.AddrSpace) + inner
	case t.Kind == ArrayKind:
		return "a" + strconv.Itoa(t.Len) + inner
	case t.Scalable:
		return "nxv" + strconv.Itoa(t.Len) + inner
	case t.IsVector():
		return "v" + strconv.Itoa(t.Len) + inner
	case t.Kind == StructKind:
		return "sl_" + inner + "s"
	case t.Variadic:
		return "f_" + inner + "varargf"
	case t.Kind == FunctionKind:
		return "f_" + inner + "f"
	case t.Kind == TargetKind:
		for _, n := range t.IntParams {
			parts = append(parts, strconv.FormatUint(n, 10))
		}
		return strings.Join(append([]string{"t" + t.Name}, parts...), "_") + "t"
	}
	return t.String()
}
