package assembly

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/lift/aarch64"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/lift/riscv"
	"reviewbot/internal/lift/x86"
	"reviewbot/internal/llvm/lit"
)

// backends holds the targets whose assembly can be lifted, by LLVM's names for them.
var backends = map[string]machine.Backend{
	"AArch64": aarch64.Targets,
	"RISCV":   riscv.Targets,
	"X86":     x86.Targets,
}

// Targets is the [machine.Backend] of every triple.
func Targets(config machine.Config) ([]*machine.Target, finding.Text) {
	backend := backends[lit.Backend(config.Triple)]
	if backend == nil {
		return nil, finding.Textf("the assembly and the calling convention of %s are not modelled", config.Triple)
	}
	return backend(config)
}

func printsAssembly(c lit.Command) bool {
	return c.Tool == "llc" && !c.Has("run-pass", "passes", "stop-after", "stop-before")
}

var (
	// harmlessOption matches those that only choose the target, or steer how it is reached.
	harmlessOption = regexp.MustCompile(`^(?:` + strings.Join([]string{
		`o|O\d?|code-model|relocation-model|large-data-threshold|frame-pointer|stackrealign|trap-unreachable|exception-model`,
		`(global|fast)-isel(-abort)?|(.*-)?verify(-.*)?|enable-legalize-types-checking|debugify-and-strip-all-safe|debug-entry-values`,
		`asm-verbose|show-mc-encoding|no-integrated-as|stats|debug-only|pass-remarks.*|use-constant-(int|fp)-for-.*-splat`,
		`.*(threshold|limit|cost|depth).*|(.*-)?(max|min)-.*|.*-?[sS]ched(uler)?(-.*)?|.*regalloc.*|early-live-intervals|align-.*`,
		`disable-.*|enable-(shrink-wrap|subreg-liveness|tail-merge|cse-in-.*|branch-hint)|(combiner|tail-dup|cgp|consthoist|memcmp)-.*`,
		`stack-symbol-ordering|jump-is-expensive|mul-constant-optimization|lower-interleaved-accesses|force-(streaming.*|split-store)`,
		`(no-)?(aarch64|riscv|x86)-.*`,
	}, "|") + `)$`)
	// changesMeaning matches those among them that grant an assumption, or change the convention or the syntax.
	changesMeaning = regexp.MustCompile(`assume|unsafe|fp-math|contract|asm-syntax|arch-reg-names|no-aliases|hardening|abi`)
)

// substitution matches the sed script with which one test serves several widths: s/iXLen/i32/g.
var substitution = regexp.MustCompile(`^s/(\w+)/(\w+)/g$`)

// readChain returns the llc of a RUN line, and what is done to its input first.
func readChain(chain []lit.Command) (llc lit.Command, edit refinement.Edit, why finding.Text) {
	for _, c := range chain {
		switch {
		case printsAssembly(c) && llc.Tool == "":
			llc = c
		case c.Tool == "sed" && llc.Tool == "" && edit.Old == "" && len(c.Args) > 0 && len(c.Options()) == 0 && substitution.MatchString(c.Args[0]):
			words := substitution.FindStringSubmatch(c.Args[0])
			edit = refinement.Edit{Old: words[1], New: words[2]}
		case c.Tool != "llvm-as" && c.Tool != "cat":
			return llc, edit, finding.Textf("the checked text comes from %s, not from llc alone", c.Tool)
		}
	}
	return llc, edit, ""
}

// readOptions says why, unless llc makes assembly that must do what its input does.
func readOptions(llc lit.Command, fileTriple string) (machine.Config, finding.Text) {
	config := ConfigOf(llc, fileTriple)
	for _, option := range llc.Options() {
		switch name := option.Name; {
		case slices.Contains([]string{"mtriple", "march", "mcpu", "mattr", "target-abi"}, name):
		case name == "filetype" && option.Value == "asm", name == "fp-contract" && option.Value != "fast":
		case !harmlessOption.MatchString(name) || changesMeaning.MatchString(name):
			return config, finding.Textf("%s is not known to keep a function's meaning and its calling convention", "-"+name)
		}
	}
	if config.Triple == "" {
		return config, "the test names no target"
	}
	return config, ""
}

// ConfigOf returns the machine that a command compiles a file for. Its triple is empty if neither names one.
func ConfigOf(llc lit.Command, fileTriple string) machine.Config {
	var config machine.Config
	architecture := ""
	for _, option := range llc.Options() {
		switch option.Name {
		case "mtriple":
			config.Triple = option.Value
		case "march":
			architecture = strings.ReplaceAll(option.Value, "-", "_") // as in x86-64
		case "mcpu":
			config.CPU = option.Value
		case "mattr":
			config.Features = append(config.Features, strings.Split(option.Value, ",")...)
		case "target-abi":
			config.ABI = option.Value
		}
	}
	own, system, _ := strings.Cut(cmp.Or(config.Triple, fileTriple), "-")
	config.Triple = strings.TrimSuffix(cmp.Or(architecture, own)+"-"+system, "-")
	return config
}
