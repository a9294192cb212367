package confirm

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
)

// optRun is what a RUN line has opt do.
type optRun struct {
	// passes holds those that change the IR, without their parameters.
	passes []string
	// triple and layout override the file's, unless empty.
	triple, layout string
	// legacySyntax says that a pass is named by a flag, as opt allowed until LLVM 15.
	legacySyntax bool
}

// onlyConvert are tools that change the form of IR and not its content.
var onlyConvert = []string{"llvm-as", "llvm-dis", "cat"}

// readOptRun says why, unless the checked text is the input after passes that are all allowed.
func readOptRun(chain []lit.Command, allowed []string) (optRun, finding.Text) {
	var run optRun
	for _, command := range chain {
		if slices.Contains(onlyConvert, command.Tool) {
			continue
		}
		if command.Tool != "opt" {
			return run, finding.Textf("the checked text comes from %s, not from opt alone", command.Tool)
		}
		for _, option := range command.Options() {
			if reason := run.read(option, allowed); reason != "" {
				return run, reason
			}
		}
	}
	if len(run.passes) == 0 {
		return run, "the RUN line runs no pass that changes the IR"
	}
	return run, ""
}

func (r *optRun) read(option lit.Option, allowed []string) finding.Text {
	switch option.Name {
	case "passes", "p":
		for _, pass := range passesIn(option.Value) {
			if !slices.Contains(allowed, pass) {
				return finding.Textf("the pass %s is not among the `refinement-passes`", pass)
			}
			r.passes = append(r.passes, pass)
		}
	case "mtriple":
		r.triple = option.Value
	case "data-layout":
		r.layout = option.Value
	case "disable-output", "analyze":
		return "opt prints no IR"
	default:
		if slices.Contains(allowed, option.Name) {
			r.passes, r.legacySyntax = append(r.passes, option.Name), true
		} else if !isHarmless(option) {
			return finding.Textf("%s is neither among the `refinement-passes` nor an option known to keep a function's meaning", "-"+option.Name)
		}
	}
	return ""
}

var (
	// pipelineElement matches a name, any parameters, and the parenthesis that makes it a wrapper.
	pipelineElement = regexp.MustCompile(`([^\s,()<]+)(<[^,()]*)?(\(?)`)
	wrappers        = []string{"module", "cgscc", "function", "loop", "loop-mssa", "repeat"}
	leavesIRAlone   = regexp.MustCompile(`^(require|invalidate|verify|lint|print|no-op-\w+|(check-)?debugify|transform-warning)$`)
)

// acrossFunctions is the analysis that lets a function's passes reason about other functions.
const acrossFunctions = "globals-aa"

// passesIn lists what a -passes pipeline runs, past its wrappers and what only looks at the IR.
func passesIn(pipeline string) []string {
	var passes []string
	for _, element := range pipelineElement.FindAllStringSubmatch(pipeline, -1) {
		name, parameters, wraps := element[1], element[2], element[3] != ""
		switch {
		case name == "require" && strings.Contains(parameters, acrossFunctions):
			passes = append(passes, name+parameters)
		case wraps && slices.Contains(wrappers, name), leavesIRAlone.MatchString(name):
		default:
			passes = append(passes, name)
		}
	}
	return passes
}

// Options are allowed by name, as an unknown one may be a pass in the legacy
// spelling, or may let a pass assume what the IR does not say.
var (
	harmlessOptions = anyOf(
		// The driver.
		`S|o|f|march|mcpu|mattr|aa-pipeline|opaque-pointers|enable-new-pm|bugpoint-enable-legacy-pm|stats|debug|debug-only`,
		`debug-pass(-manager)?|pass-remarks.*|(enable-|check-)?debugify(-.*)?|verify(-.*)?|.*-verify(-.*)?|.*-debug-hash`,
		`use-constant-(int|fp)-for-.*-splat|.*-debuginfo(-iterators)?`,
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
	)
	grantsAssumptions = regexp.MustCompile(`assume|unsafe|thread-model|vector-bits|vscale|fp-math|contract`)
)

func anyOf(alternatives ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(alternatives, "|") + `)$`)
}

func isHarmless(option lit.Option) bool {
	return harmlessOptions.MatchString(option.Name) && !grantsAssumptions.MatchString(option.Name) &&
		!strings.Contains(option.Value, acrossFunctions)
}
