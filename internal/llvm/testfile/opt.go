package testfile

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/release"
)

// Opt is what a RUN line has opt do.
type Opt struct {
	// Passes holds those that change the IR, without their parameters.
	Passes []string
	// ModulePass is the first of them that reasons across functions, if any does.
	ModulePass string
	// Triple and Layout override the file's, unless empty.
	Triple, Layout string
	// OldFlags says that flags name the passes in a way that ended with release.OnlyPipelines.
	OldFlags bool
}

// Allowed is what the settings say keeps a function's meaning.
type Allowed struct {
	// ModulePasses keep it only together with that of its callers and callees.
	Passes, ModulePasses []string
	// Options adds to those that are listed here. Each is a pattern for [path.Match], with or without its dashes.
	Options []string
	// Drivers are the programs, beside opt, that take opt's options.
	Drivers []string
}

// IsOpt tells whether a command is opt or one of the Drivers.
func (a Allowed) IsOpt(command lit.Command) bool {
	return command.Tool == "opt" || slices.Contains(a.Drivers, command.Tool)
}

func (a Allowed) lists(option lit.Option) bool {
	return slices.ContainsFunc(a.Options, func(pattern string) bool {
		matches, _ := path.Match(strings.TrimLeft(pattern, "-"), option.Name) // The settings reject a bad pattern.
		return matches
	})
}

// onlyConvert are tools that change the form of IR and not its content.
var onlyConvert = []string{"llvm-as", "llvm-dis", "cat"}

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
		for _, option := range command.Options() {
			if reason := opt.read(option, allowed); reason != "" {
				return opt, reason
			}
		}
	}
	if len(opt.Passes) == 0 {
		return opt, "the RUN line runs no pass that changes the IR"
	}
	opt.OldFlags = opt.OldFlags && !slices.ContainsFunc(opt.Passes, release.KeepsItsFlag)
	return opt, ""
}

func (o *Opt) read(option lit.Option, allowed Allowed) finding.Text {
	switch role := roleOf(option); {
	case role == namesPipeline:
		for _, pass := range ParsePipeline(option.Value).transforms() {
			if !o.add(pass, allowed) {
				return finding.Textf("the pass %s is not among the `refinement-passes`", pass)
			}
		}
	case role == printsNoIR:
		return "opt prints no IR"
	case option.Name == "mtriple":
		o.Triple = option.Value
	case option.Name == "data-layout":
		o.Layout = option.Value
	case optimisationLevel.MatchString(option.Name) && o.add("default", allowed):
	case o.add(option.Name, allowed):
		o.OldFlags = true
	case role == unlisted && !allowed.lists(option):
		return finding.Textf("%s is neither among the `refinement-passes` nor an option known to keep a function's meaning", "-"+option.Name)
	}
	return ""
}

// optimisationLevel matches the flags that stand for default<O2> and its kin.
var optimisationLevel = regexp.MustCompile(`^O[0-3sz]$`)

// add takes a pass if it is allowed.
func (o *Opt) add(pass string, allowed Allowed) bool {
	if !slices.Contains(allowed.Passes, pass) {
		if !slices.Contains(allowed.ModulePasses, pass) {
			return false
		}
		o.ModulePass = cmp.Or(o.ModulePass, pass)
	}
	o.Passes = append(o.Passes, pass)
	return true
}

// Runs tells whether any of the passes is among those that opt runs.
func (o Opt) Runs(passes ...string) bool {
	return slices.ContainsFunc(o.Passes, func(pass string) bool { return slices.Contains(passes, pass) })
}

// RunsOnly tells whether opt runs none but these passes.
func (o Opt) RunsOnly(passes ...string) bool {
	return !slices.ContainsFunc(o.Passes, func(pass string) bool { return !slices.Contains(passes, pass) })
}
