package digest

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
)

// abi is what a target's C calling convention says of the registers that a call does not preserve.
type abi struct {
	wordBits int
	// general and vector are the two banks. Floating-point numbers go in the second.
	general, vector bank
	// scalarsOnly says that the second bank holds no vectors.
	scalarsOnly bool
	// usesAll matches an instruction that may use a register without naming it. A callee can have any convention.
	usesAll *regexp.Regexp
	// views holds every name of a register or of a part of one.
	views map[string]view
}

// bank lists registers. Arguments and results take theirs in order.
type bank struct{ arguments, results, scratch []string }

type view struct {
	register
	part string
}

func series(prefix string, first, last int) []string {
	var names []string
	for n := first; n <= last; n++ {
		names = append(names, prefix+strconv.Itoa(n))
	}
	return names
}

// withViews names each register's parts.
func (a abi) withViews(parts func(name string) map[string]string) *abi {
	a.views = map[string]view{}
	for name, b := range map[string]bank{"general": a.general, "vector": a.vector} {
		for _, whole := range slices.Concat(b.arguments, b.results, b.scratch) {
			for part, word := range parts(whole) {
				a.views[word] = view{register{name, whole}, part}
			}
		}
	}
	return &a
}

var x86ABI = abi{
	wordBits: 64,
	general:  bank{strings.Fields("di si dx cx r8 r9"), strings.Fields("ax dx cx"), series("r", 10, 11)},
	vector:   bank{series("mm", 0, 7), series("mm", 0, 3), series("mm", 8, 31)},
	usesAll: regexp.MustCompile(`^(\w+ )?(call|jmp\w* ([^.L]|L[^B])|j\w+ .*TAILCALL|#+ ?(APP|InlineAsm)|rep|lock|loop|j[er]cxz|c[lbwq]t[dloqw]|i?div[bwlq]|mul[bwlq]|mulx|` +
		`imul[bwlq] [^,]*(\(.*\))?( #.*)?$|cmpxchg|[ls]ahf|cpuid|rd|wr|x[gs]etbv|xsave|xrstor|v?pcmp[ei]str|v?maskmov[dq]|sha256|syscall|mon|mwait|vzeroall)`),
}.withViews(func(name string) map[string]string {
	switch name[0] {
	case 'm':
		return map[string]string{"128": "x" + name, "256": "y" + name, "512": "z" + name}
	case 'r':
		return map[string]string{"64": name, "32": name + "d", "16": name + "w", "8": name + "b"}
	}
	parts := map[string]string{"64": "r" + name, "32": "e" + name, "16": name, "8": name + "l"}
	if letter, ok := strings.CutSuffix(name, "x"); ok {
		parts["8"], parts["high"] = letter+"l", letter+"h"
	}
	return parts
})

// aarch64ABI counts x8, which points to a large result, as the last argument.
var aarch64ABI = abi{
	wordBits: 64,
	general:  bank{series("x", 0, 8), series("x", 0, 7), series("x", 9, 15)},
	vector:   bank{series("v", 0, 7), series("v", 0, 7), series("v", 16, 31)},
	usesAll:  regexp.MustCompile(`^(bl|blr|br)(a[ab]z?)?\s|^b(\.\w+)?\s+([^.L]|L[^B])|^(//|;) ?(APP|InlineAsm)|^svc`),
}.withViews(func(name string) map[string]string {
	parts := map[string]string{}
	for _, letter := range map[byte]string{'x': "xw", 'v': "vqdshbz"}[name[0]] {
		parts[string(letter)] = string(letter) + name[1:]
	}
	return parts
})

func riscvABI(wordBits int) *abi {
	return abi{
		wordBits: wordBits, scalarsOnly: true,
		general: bank{series("a", 0, 7), series("a", 0, 1), series("t", 0, 6)},
		vector:  bank{series("fa", 0, 7), series("fa", 0, 1), series("ft", 0, 11)},
		usesAll: regexp.MustCompile(`^(call|tail|jalr?|jr|ecall|cm\.|# ?APP)`),
	}.withViews(func(name string) map[string]string { return map[string]string{"": name} })
}

var (
	abis = map[string]*abi{
		"x86_64": x86ABI, "x86-64": x86ABI, "aarch64": aarch64ABI, "arm64": aarch64ABI, "riscv32": riscvABI(32), "riscv64": riscvABI(64),
	}
	// otherABI matches the systems with a convention of their own, and the extensions that pair registers.
	otherABI = regexp.MustCompile(`(?i)win(dows|32|64)|mingw|cygwin|uefi|inx|zilsd|zacas|\+sme|ilp32e|lp64e`)
)

// abiOf returns the convention of the code that a prefix checks, or nil if it is not known for sure.
func (v *version) abiOf(prefix string) *abi {
	var found []*abi
	for _, check := range v.Checks {
		if slices.Contains(check.Options.ActivePrefixes(), prefix) {
			found = append(found, v.abiUnder(check))
		}
	}
	// Of two widths of one target, the narrower passes a value in more registers.
	if len(found) == 0 || slices.ContainsFunc(found, func(a *abi) bool {
		return a == nil || found[0] == nil || a.general.arguments[0] != found[0].general.arguments[0]
	}) {
		return nil
	}
	return slices.MinFunc(found, func(a, b *abi) int { return a.wordBits - b.wordBits })
}

func (v *version) abiUnder(check lit.Check) *abi {
	if len(check.Chain) == 0 {
		return nil
	}
	llc := check.Chain[len(check.Chain)-1]
	given, _ := llc.Option("mtriple")
	own, _ := v.Triple(check.Source)
	triple := cmp.Or(given, own)
	if otherABI.MatchString(triple) || slices.ContainsFunc(llc.Args, otherABI.MatchString) {
		return nil
	}
	arch, _, _ := strings.Cut(triple, "-")
	march, _ := llc.Option("march")
	// With no target, the test is for its author's machine, and only x86-64's names would be recognised.
	return abis[cmp.Or(march, arch, "x86_64")]
}

// signature is that of a function with the C convention and no special parameter. It is nil for any other.
type signature = *ir.Type

var specialParameters = []string{"sret", "nest", "inreg", "inalloca", "swiftself", "swifterror", "swiftasync"}

func (f *function) signature() signature {
	m, err := ir.Parse(f.input().header+"\nunreachable\n}", ir.Options{})
	if err != nil || len(m.Functions) != 1 {
		return nil
	}
	defined := m.Functions[0]
	if defined.Err != nil || defined.CallConv != "" || defined.Sig.Variadic ||
		slices.ContainsFunc(defined.Params, func(p *ir.Param) bool { return slices.ContainsFunc(specialParameters, p.Attrs.Has) }) {
		return nil
	}
	return defined.Sig
}

// free returns the registers that nothing outside a function's code gives a meaning to.
func (a *abi) free(code output, signatures []signature) []string {
	if slices.Contains(signatures, nil) || slices.ContainsFunc(code.lines, a.usesAll.MatchString) {
		return []string{}
	}
	var arguments, results demand
	for _, sig := range signatures {
		arguments, results = arguments.atLeast(a.demandOf(sig.Params...)), results.atLeast(a.demandOf(sig.Result))
	}
	// So large a result is returned through a hidden argument, or in more registers than C does.
	if results.general > len(a.general.results) && results.vector != 1 || results.vector > 1 {
		return []string{}
	}
	return slices.Concat(a.general.free(arguments.general, results.general), a.vector.free(arguments.vector, results.vector))
}

func (b bank) free(arguments, results int) []string {
	taken := slices.Concat(b.arguments[:min(arguments, len(b.arguments))], b.results[:min(results, len(b.results))])
	return slices.DeleteFunc(slices.Concat(b.arguments, b.results, b.scratch), func(name string) bool { return slices.Contains(taken, name) })
}

// demand bounds the registers of each bank that values take, with or without hardware for them.
type demand struct{ general, vector int }

func (d demand) atLeast(e demand) demand {
	return demand{max(d.general, e.general), max(d.vector, e.vector)}
}

func (a *abi) demandOf(types ...*ir.Type) demand {
	const everyRegister, vectorBits = 32, 128
	var d demand
	for _, t := range types {
		lanes, words := max(t.Len, 1), max((t.Scalar().Bits+a.wordBits-1)/a.wordBits, 1)
		switch {
		case t.IsVoid():
		case t.IsPointer() || t.IsInt() && words == 1:
			d.general++
		case t.IsInt():
			// A pair may skip a register, to start on an even one.
			d.general += words + d.general%2
		case t.IsFloat() || t.IsVector() && !t.Scalable && lanes*cmp.Or(t.Elem.Bits, a.wordBits) <= vectorBits && !a.scalarsOnly:
			d.general, d.vector = d.general+lanes*words, d.vector+1
		default:
			return demand{everyRegister, everyRegister}
		}
	}
	return d
}
