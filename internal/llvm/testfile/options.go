package testfile

import (
	"regexp"
	"strings"

	"reviewbot/internal/llvm/lit"
)

// role is what an option of opt does to the IR that it prints.
type role int

const (
	// unlisted may be a pass in the legacy spelling, or may let a pass assume what the IR does not say.
	unlisted role = iota
	namesPipeline
	// steers changes the output, and never what it must mean.
	steers
	// reports only changes what is checked or printed beside the IR, or where to.
	reports
	printsNoIR
)

// optOptions lists opt's options by name. The first row that matches wins.
var optOptions = []struct {
	role  role
	names *regexp.Regexp
}{
	{namesPipeline, anyOf(`passes|p`)},
	{printsNoIR, anyOf(`disable-output|analyze`)},
	// These only resemble the next row.
	{steers, anyOf(`assume-preserve-all`)},
	// These grant assumptions, though their names fit a row below.
	{unlisted, anyOf(`.*(assume|unsafe|thread-model|vector-bits|vscale|fp-math|contract|remove-loops).*`)},
	{reports, anyOf(`S|o|f|stats|debug|debug-only|debug-pass(-manager)?|pass-remarks.*|verify(-.*)?|(enable-|check-)?debugify(-.*)?`,
		`debug-counter|vplan-print-.*|ipt-expensive-asserts`)},
	{steers, anyOf(
		// The driver.
		`mtriple|data-layout|march|mcpu|mattr|aa-pipeline|opaque-pointers|enable-new-pm|bugpoint-enable-legacy-pm`,
		`.*-verify(-.*)?|.*-debug-hash|use-constant-(int|fp)-for-.*-splat|.*-debuginfo(-iterators)?`,
		`codegen-opt-level|disable-(simplify-libcalls|builtin|fp-call-folding)|strip-debug|amdgpu-aa(-wrapper)?`,
		// Analyses in the legacy spelling.
		`basic-?aa|tbaa|scoped-noalias(-aa)?|scev-aa|disable-basic-?aa|loops|domtree|postdomtree|memoryssa|scalar-evolution`,
		// Limits and costs.
		`.*(threshold|limit|budget|cost|depth).*|(.*-)?(max|min)-.*|cache-line-size`,
		// The switches of single passes.
		`(instcombine|simplifycfg|slp|gvn|dse|licm|indvars|unroll|unswitch|irce|lsr|sroa|adce|scalarize|scalar-evolution|scev)-.*`,
		`(jump-threading|dfa|vectorizer?|epilogue-vectorization|consthoist|reassociate|hoist|sink|speculate)-.*`,
		`(simple-loop-unswitch|loop-(flatten|interchange|fusion|distribute|deletion|idiom))-.*|replexitval|expensive-combines`,
		`force-(vector|target|tail-folding|ordered|widen)-.*|prefer-(predicate|inloop).*|scalable-vectorization|sve-tail-folding`,
		`switch-(to-lookup|range-to-icmp)|forward-switch-cond|keep-loops|allow-unroll-and-jam|freeze-loop-unswitch-cond`,
		`enable-(dse-.*|gvn-.*|(.*-)?pre|.*-vectorization|.*-mem-accesses|mem-access-versioning|if-conversion|cond-stores-vec)`,
		`enable-(nontrivial-unswitch|loop-distribute|loop-simplifycfg-term-folding|knowledge-retention|store-refinement|phi-of-ops)`,
		`(loop-(rotate|unroll|vectorize)|vector-combine|constraint-elimination|memcpyopt|tre|sbvec)-.*`,
		`disable-(lftr|loop-idiom-.*|vector-combine|binop-extract-shuffle|gep-const-evaluation|separate-const-offset-from-gep)`,
		`attributor-(manifest-internal|annotate-decl-cs|enable-call-site-specific-deduction|(function-)?seed-allow-list)`,
		// The loop vectoriser, with the names of LLVM 23.
		`(lv|laa|vplan)-.*|(epilogue-)?tail-folding-policy|tail-predication|hints-allow-reordering|interleave-loops|force-partial-aliasing-vectorization`,
		`enable-(.*-vectorization-.*|vplan-native-path|wide-lane-mask|ind-var-reg-heur|loadstore-runtime-interleave)`,
		`force-streaming(-compatible)?|riscv-v-register-bit-width-lmul|sve-tail-folding-.*`,
		// The code generator's passes on IR.
		`(cgpp?|disable-cgp|stress-cgp|addr-sink|amdgpu-(late-)?codegenprepare|expand|memcmp|structurizecfg|select-opti)-.*`,
		`disable-(complex-addr-modes|preheader-prot|type-promotion)|arm-disable-cgp|force-split-store|lower-interleaved-accesses`,
	)},
}

func anyOf(alternatives ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(alternatives, "|") + `)$`)
}

// Steers tells whether an option of opt is known to change only which of the valid outputs it prints.
func Steers(option lit.Option) bool { return roleOf(option) == steers }

func roleOf(option lit.Option) role {
	for _, row := range optOptions {
		if !row.names.MatchString(option.Name) {
			continue
		}
		if row.role == steers && strings.Contains(option.Value, acrossFunctions) {
			return unlisted
		}
		return row.role
	}
	return unlisted
}
