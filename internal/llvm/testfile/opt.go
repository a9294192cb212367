package testfile

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
)

// Opt is what a RUN line has opt do.
type Opt struct {
	// Passes holds those that change the IR, without their parameters.
	Passes []string
	// Triple and Layout override the file's, unless empty.
	Triple, Layout string
	// PassFlags says that a pass is named by a flag, as before release.OnlyPipelines.
	PassFlags bool
	// Steps holds, for each opt in turn, the options that decide its output: its passes, its target and what steers them.
	Steps [][]lit.Option
}

// Allowed is what the settings say keeps a function's meaning.
type Allowed struct {
	Passes []string
}

// onlyConvert are tools that change the form of IR and not its content.
var onlyConvert = []string{"llvm-as", "llvm-dis", "cat"}

// IsOpt tells whether a command is opt.
func (a Allowed) IsOpt(command lit.Command) bool { return command.Tool == "opt" }

// ReadOpt says why, unless a chain's output is its input after passes that are all allowed.
func ReadOpt(chain []lit.Command, allowed Allowed) (Opt, finding.Text) {
	var opt Opt
	for _, command := range chain {
		if slices.Contains(onlyConvert, command.Tool) {
			continue
		}
		if !allowed.IsOpt(command) {
			return opt, finding.Textf("the checked text comes from %s, not from opt alone", command.Tool)
		}
		var step []lit.Option
		for _, option := range command.Options() {
			if reason := opt.read(option, allowed); reason != "" {
				return opt, reason
			}
			if roleOf(option) != reports {
				step = append(step, option)
			}
		}
		opt.Steps = append(opt.Steps, step)
	}
	if len(opt.Passes) == 0 {
		return opt, "the RUN line runs no pass that changes the IR"
	}
	return opt, ""
}

func (o *Opt) read(option lit.Option, allowed Allowed) finding.Text {
	switch role := roleOf(option); {
	case role == namesPipeline:
		for _, pass := range ParsePipeline(option.Value).transforms() {
			if !slices.Contains(allowed.Passes, pass) {
				return finding.Textf("the pass %s is not among the `refinement-passes`", pass)
			}
			o.Passes = append(o.Passes, pass)
		}
	case role == printsNoIR:
		return "opt prints no IR"
	case option.Name == "mtriple":
		o.Triple = option.Value
	case option.Name == "data-layout":
		o.Layout = option.Value
	case slices.Contains(allowed.Passes, option.Name):
		o.Passes, o.PassFlags = append(o.Passes, option.Name), true
	case role == unlisted:
		return finding.Textf("%s is neither among the `refinement-passes` nor an option known to keep a function's meaning", "-"+option.Name)
	}
	return ""
}

// Runs tells whether any of the passes is among those that opt runs.
func (o Opt) Runs(passes ...string) bool {
	return slices.ContainsFunc(o.Passes, func(pass string) bool { return slices.Contains(passes, pass) })
}
