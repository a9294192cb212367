package x86

import (
	"regexp"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
)

// level is what a processor's features decide of its registers and its calling convention.
type level struct {
	// bits is the width of a vector register.
	bits int
}

type widthPattern struct {
	name *regexp.Regexp
	bits int
}

func matching(names string, bits int) widthPattern {
	return widthPattern{whole("(" + names + ")"), bits}
}

var (
	// processors gives the width of each one's vectors.
	processors = []widthPattern{
		matching(`|generic|x86-64(-v2)?|core2|penryn|nehalem|corei7|westmere|nocona|atom|bonnell|slm|silvermont|goldmont.*|tremont|`+
			`k8.*|opteron.*|athlon64.*|athlon-fx|amdfam10|barcelona|btver1`, 128),
		matching(`x86-64-v3|sandybridge|ivybridge|haswell|broadwell|skylake|corei7-avx|core-avx(2|-i)|(alder|raptor|meteor|arrow|lunar|panther)lake.*|`+
			`gracemont|sierraforest|grandridge|clearwaterforest|btver2|bdver[1-4]|znver[1-3]`, 256),
		matching(`x86-64-v4|skx|skylake-avx512|kn[lm]|(cascade|cooper|cannon|ice|tiger|rocket)lake.*|\w+rapids.*|znver[4-6]`, 512),
	}
	// extensions gives the width that a feature brings with it.
	extensions = []widthPattern{
		matching(`avx512.*|avx10.*`, 512),
		matching(`avx.*|fma4?|xop|f16c|vaes|vpclmulqdq|sha512|sm[34]`, 256),
	}
	// foundations gives the width that is left without a feature.
	foundations = []widthPattern{
		matching(`sse2?`, 0),
		matching(`s?sse3|sse4(\.[12])?|avx`, 128),
		matching(`avx2|fma|f16c|avx512f|evex512`, 256),
	}
)

func widthFor(patterns []widthPattern, name string) (bits int, listed bool) {
	for _, p := range patterns {
		if p.name.MatchString(name) {
			return p.bits, true
		}
	}
	return 0, false
}

func levelOf(c machine.Config) (level, finding.Text) {
	bits, known := widthFor(processors, c.CPU)
	if !known {
		return level{}, finding.Textf("the processor %s is not known", c.CPU)
	}
	if strings.HasPrefix(c.Triple, "x86_64h") || strings.Contains(c.Triple, "scei") || strings.Contains(c.Triple, "-sie") {
		return level{}, "a triple that implies a processor is not modelled"
	}
	for _, feature := range c.Features {
		name, isOff := strings.CutPrefix(strings.TrimPrefix(feature, "+"), "-")
		switch width, listed := widthFor(either(isOff, foundations, extensions), name); {
		case listed && isOff:
			bits = min(bits, width)
		case listed:
			bits = max(bits, width)
		}
	}
	if bits == 0 || c.Has("soft-float") {
		return level{}, "x86-64 without SSE2 is not modelled"
	}
	return level{bits}, ""
}
