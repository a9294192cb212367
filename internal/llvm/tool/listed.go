package tool

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
)

// These lists say what is safe to run. Whether a run keeps a function's meaning is another question.

// punctuated lists the options whose values are more than a word. No value can hold a slash.
var punctuated = map[string]*regexp.Regexp{
	"mtriple":               dotted,
	"mcpu":                  dotted,
	"mattr":                 regexp.MustCompile(`^[-+\w.,]*$`),
	"data-layout":           regexp.MustCompile(`^[-\w:]*$`),
	"aa-pipeline":           word,
	"debug-only":            word,
	"pass-remarks":          pattern,
	"pass-remarks-missed":   pattern,
	"pass-remarks-analysis": pattern,
}

var (
	word    = regexp.MustCompile(`^(-?\d+\.\d+|[-\w,]*)$`)
	dotted  = regexp.MustCompile(`^(\w[-\w.+]*)?$`)
	pattern = regexp.MustCompile(`^[-\w.*+|^$()]*$`)
)

// plainOptions take a number, a word or nothing, as do those that [testfile.Steers] knows.
var plainOptions = anyOf(
	// The drivers.
	`O[0-3sz]?|x|filetype|disable-output|data-sections|function-sections|non-global-value-max-name-size`,
	`debug|debug-pass(-manager)?|stats|(enable-|check-)?debugify(-each|-quiet|-and-strip-all-safe)?|verify(-.*)?`,
	// Passes whose output is not judged.
	`(attributor|inline|funcspec|switch|loop|matrix)-.*|force-specialization|vector-library|print-all-alias-modref-info`,
	// Code generation.
	`run-pass|(start|stop)-(before|after)|simplify-mir|(global|fast)-isel(-abort)?|regbankselect-\w+|new-reg-bank-select`,
	`target-abi|float-abi|relocation-model|code-model|frame-pointer|exception-model|emulated-tls|tailcallopt|stackrealign`,
	`asm-verbose|show-mc-encoding|no-integrated-as|fp-contract|denormal-fp-math(-f32)?|(optimize-|\w+-)?regalloc|pre-RA-sched|post-RA-scheduler`,
	`(no-)?(aarch64|amdgpu|amdhsa|arm|hexagon|loongarch|mips|nvptx|ppc|riscv|spirv|systemz|wasm|x86|combiner|misched|fixup)-.*`,
	// Switches.
	`(enable|disable)-.*`,
)

// reachesOut matches what loads code, names a file or starts a viewer, whatever the lists say.
var reachesOut = regexp.MustCompile(`(?i)^load|plugin|file($|name|-)|path$|(^|-)(dir(ectory)?|dot|view|dump|export|import|replay|summary|model)$|` +
	`(^|-)(dot|view|dump|jscop)-|gcov|interactive|channel|(.-|^)output-|remarks-output|-log$`)

// looksRisky are listed options whose names only resemble those.
var looksRisky = []string{"code-model", "relocation-model", "exception-model", "load-store-vectorizer"}

func isRisky(name string) bool {
	return reachesOut.MatchString(name) && !slices.Contains(looksRisky, name)
}

func isListed(option lit.Option, passes []string) bool {
	if value := punctuated[option.Name]; value != nil {
		return value.MatchString(option.Value)
	}
	// Until LLVM 15, and for some passes still, a flag names a pass.
	return word.MatchString(option.Name) && word.MatchString(option.Value) && !isRisky(option.Name) &&
		(testfile.Steers(option) || plainOptions.MatchString(option.Name) || isListedPass(option.Name, passes))
}

// otherPasses are run to match CHECK lines, although their output cannot be judged a function at a time.
var otherPasses = anyOf(
	`module|cgscc|function|loop|loop-mssa|machine-function|repeat|devirt|default|(thin)?lto(-pre-link)?`,
	`require|invalidate|verify|lint|print|aa-eval|no-op-\w+|(check-)?debugify|transform-warning|strip(-[-\w]+)?`,
	`(always-|module-|partial-)?inliner?|inliner-wrapper|global(opt|dce|split|-merge)|ipsccp|attributor(-light)?(-cgscc)?`,
	`(rpo-)?function-attrs|inferattrs|argpromotion|deadargelim|mergefunc|constmerge|called-value-propagation|hotcoldsplit|iroutliner`,
	`coro-\w+|openmp-opt(-\w+)?|objc-arc(-\w+)?|lower-[-\w]+|expand-[-\w]+|atomic-expand|codegenprepare|typepromotion|safe-stack`,
	`interleaved-access|infer-address-spaces|inject-tli-mappings|loop-predication|guard-widening|hardware-loops|structurizecfg`,
	`rewrite-statepoints-for-gc|place-safepoints|partially-inline-libcalls|libcalls-shrinkwrap|pre-isel-intrinsic-lowering`,
	`(aarch64|amdgpu|nvptx|riscv|x86)-[-\w]+`,
)

func isListedPass(name string, passes []string) bool {
	return !isRisky(name) && (otherPasses.MatchString(name) || slices.Contains(passes, name))
}

var pipelineText = regexp.MustCompile(`^[-\w,;=<>() ]*$`)

func whyPipelineRefused(pipeline string, passes []string) finding.Text {
	if !pipelineText.MatchString(pipeline) {
		return finding.Textf("the pipeline %s may name a file", pipeline)
	}
	for _, pass := range testfile.ParsePipeline(pipeline).Passes {
		if !isListedPass(pass.Name, passes) || strings.Contains(pass.Parameters, "file") {
			return finding.Textf("the pass %s is not among those that are run", pass)
		}
	}
	return ""
}

func anyOf(alternatives ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(alternatives, "|") + `)$`)
}

// inlineAssembly errs toward matching: a comment may stand between the keyword and its text.
var inlineAssembly = regexp.MustCompile(`(^|[^-a-zA-Z_.])asm($|[^-\w.])|INLINEASM`)

// WhyNotFor is empty if the command may read an input. The assembler inside llc obeys .include and .incbin.
func (c Command) WhyNotFor(input string) finding.Text {
	if c.Program == LLC && inlineAssembly.MatchString(input) {
		return "it may hold inline assembly, through which `llc` can read files"
	}
	return ""
}
