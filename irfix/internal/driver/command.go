// Package driver does for a reference what opt and llc do for a pass: it reads
// the command line and the module, and prints the result.
package driver

import (
	"slices"

	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
)

// Opt tells whether a command is opt running a pass, under either pass manager.
// The error is set unless it runs that pass alone, up to maxRuns times, and prints the IR.
func Opt(c lit.Command, pass string, maxRuns int) (bool, error) {
	pipeline, _ := testfile.PipelineOf(c)
	runs := len(slices.DeleteFunc(slices.Clone(pipeline.Passes), func(p testfile.Pass) bool { return p.String() != pass }))
	if c.Tool != "opt" || !c.Has(pass) && runs == 0 {
		return false, nil
	}
	if runs > maxRuns || runs < len(pipeline.Passes) {
		return true, reference.Unsupportedf("the reference models %s alone, not %s", pass, pipeline.Text)
	}
	return true, OptOptions(c, pass)
}

// OptOptions fails unless opt prints the IR, and has no unmodelled option but its legacy flag for a pass.
func OptOptions(c lit.Command, pass string) error {
	if !c.Has("S") {
		return reference.Unsupported("the command does not print IR")
	}
	return onlyOptions(c, pass, "S", "passes", "p", "mtriple", "mcpu", "o", "verify-each")
}

// LlcOptions fails unless llc runs at -O0, and has no unmodelled option but those named.
func LlcOptions(c lit.Command, names ...string) error {
	if level, _ := c.Option("O"); !c.Has("O0") && level != "0" {
		return reference.Unsupported("the reference models `llc` only at `-O0`")
	}
	return onlyOptions(c, append(names, "O", "O0", "mtriple", "o", "verify-machineinstrs")...)
}

func onlyOptions(c lit.Command, names ...string) error {
	for _, option := range c.Options() {
		if !slices.Contains(names, option.Name) {
			return reference.Unsupportedf("the option %s is not modelled", "-"+option.Name)
		}
	}
	return nil
}
