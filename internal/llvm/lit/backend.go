package lit

import (
	"regexp"
	"slices"
	"strings"
)

// backends pairs each directory of llvm/lib/Target with the architectures of its triples.
var backends = []struct {
	name          string
	architectures *regexp.Regexp
}{
	{"AArch64", whole(`aarch64\w*|arm64\w*`)},
	{"AMDGPU", whole(`amdgcn|r600|amdgpu[0-9a-f.]*`)},
	{"ARC", whole(`arc`)},
	{"ARM", whole(`(arm|thumb)(eb)?(v\d[\w.]*)?|thumb2|xscale`)},
	{"AVR", whole(`avr`)},
	{"BPF", whole(`bpf(_?[bel]{2})?`)},
	{"CSKY", whole(`csky`)},
	{"DirectX", whole(`directx|dxil(v[\d.]+)?`)},
	{"Hexagon", whole(`hexagon`)},
	{"Lanai", whole(`lanai`)},
	{"LoongArch", whole(`loongarch(32|64)?`)},
	{"M68k", whole(`m68k`)},
	{"Mips", whole(`mips\w*`)},
	{"MSP430", whole(`msp430`)},
	{"NVPTX", whole(`nvptx(64)?`)},
	{"PowerPC", whole(`(powerpc|ppc)(32|64)?(le)?`)},
	{"RISCV", whole(`riscv(32|64)?(be)?`)},
	{"Sparc", whole(`sparc(el|v9|64)?`)},
	{"SPIRV", whole(`spirv(32|64)?(v?1\.\d)?`)},
	{"SystemZ", whole(`systemz|s390x`)},
	{"VE", whole(`ve`)},
	{"WebAssembly", whole(`webassembly|wasm(32|64)?`)},
	{"X86", whole(`x86(_64h?)?|amd64|i[3-9]86`)},
	{"XCore", whole(`xcore`)},
	{"Xtensa", whole(`xtensa`)},
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?i:` + pattern + `)$`) }

// Backend returns LLVM's backend for a triple, an architecture or a backend's
// name in any case, such as X86 for x86_64-linux. It is empty if none is known.
func Backend(triple string) string {
	architecture, _, _ := strings.Cut(triple, "-")
	for _, backend := range backends {
		if backend.architectures.MatchString(architecture) {
			return backend.name
		}
	}
	return ""
}

var featurePattern = regexp.MustCompile(`(?:[-+=.\w]|\{\{.+?\}\})+`)

// Features returns the features that a condition names.
func (c Condition) Features() []string { return featurePattern.FindAllString(c.Text, -1) }

// Guards returns the features that decide whether a RUN line runs at all.
func (t *Test) Guards(run *Run) []string {
	conditions := slices.Clone(t.Requires)
	for _, c := range t.Unsupported {
		if strings.Contains(c.Text, "!") {
			conditions = append(conditions, c)
		}
	}
	for _, text := range run.Conditions {
		conditions = append(conditions, Condition{Text: text})
	}
	var features []string
	for _, c := range conditions {
		features = append(features, c.Features()...)
	}
	return features
}
