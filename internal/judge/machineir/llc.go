package machineir

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
)

// printsMachineIR tells whether a command is an llc that stops before it has made assembly.
func printsMachineIR(c lit.Command) bool {
	return c.Tool == "llc" && c.Has("run-pass", "passes", "stop-after", "stop-before")
}

var (
	// genericPass matches the passes that turn generic Machine IR into generic Machine IR.
	genericPass = regexp.MustCompile(`^(legalizer|[\w-]+-(pre|post)-?legalizer-?(combiner|lowering)|amdgpu-regbank-combiner)$`)
	// harmlessOption matches those that grant no assumption, and leave the printed function whole.
	harmlessOption = regexp.MustCompile(`^(o|x|O\d?|mtriple|march|mcpu|mattr|target-abi|code-model|relocation-model|` +
		`global-isel(-abort)?|verify-machineinstrs|simplify-mir|debugify(-check)?-and-strip-all-safe|pass-remarks.*|` +
		`.*-(only-enable|disable)-rule|allow-ginsert-as-artifact|enable-cse-in-.*|disable-gisel-legality-check|` +
		`amdhsa-code-object-version|amdgpu-ir-lower-kernel-arguments|aarch64-neon-syntax|aarch64-min-jump-table-entries|aarch64-enable-atomic-cfg-tidy|disable-cgp-delete-phis)$`)
)

// whyNotJudged is empty if llc alone makes the checked text, and leaves generic Machine IR that must refine its input.
func whyNotJudged(chain []lit.Command, fromIR bool) finding.Text {
	if len(chain) != 1 {
		return "the checked text does not come from llc alone"
	}
	for _, option := range chain[0].Options() {
		switch name := option.Name; {
		case !fromIR && (name == "run-pass" || name == "passes"):
			passes := strings.Split(option.Value, ",")
			if i := slices.IndexFunc(passes, func(pass string) bool { return !genericPass.MatchString(pass) }); i >= 0 {
				return finding.Textf("the pass %s is neither a combiner nor the legalizer of GlobalISel", passes[i])
			}
		case fromIR && name == "stop-after" && (isTranslator(option.Value) || genericPass.MatchString(option.Value)):
		case fromIR && name == "stop-before" && genericPass.MatchString(option.Value):
		case strings.HasPrefix(name, "stop-") || name == "run-pass" || name == "passes":
			return finding.Textf("with %s, llc does not just print generic Machine IR", "-"+name+"="+option.Value)
		case !harmlessOption.MatchString(name):
			return finding.Textf("%s is not known to keep a function's meaning", "-"+name)
		}
	}
	return ""
}

func isTranslator(pass string) bool { return pass == "irtranslator" || pass == "ir-translator" }
