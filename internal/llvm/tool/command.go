package tool

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/release"
	"reviewbot/internal/llvm/testfile"
)

// Command is a program of a build, with options that are safe to give it. It reads standard input and prints text.
type Command struct {
	Program string
	Args    []string
	// MergeStderr is the shell's 2>&1.
	MergeStderr bool

	build *Build
}

// Command takes a command of a RUN line, or says why it is not run. passes adds to the passes that are listed here.
func (b *Build) Command(from lit.Command, passes []string) (Command, finding.Text) {
	c := Command{build: b, Program: from.Tool, MergeStderr: from.Stderr == lit.ToStdout}
	switch {
	case from.Tool != Opt && from.Tool != LLC:
		return c, finding.Textf("it runs %s, and only `opt` and `llc` are started", from.Tool)
	case !b.Has(from.Tool):
		return c, finding.Textf("the build has no %s", from.Tool)
	}
	for _, argument := range from.Positional() {
		if argument != from.Input() && argument != "-" {
			return c, finding.Textf("the argument %s is not passed on", argument)
		}
	}
	for _, option := range from.Options() {
		if option.Name == "o" || option.Name == "S" || option.Name == "f" {
			continue
		}
		if reason := b.whyRefused(option, passes); reason != "" {
			return c, reason
		}
		c.Args = append(c.Args, strings.TrimSuffix("-"+option.Name+"="+option.Value, "="))
	}
	switch {
	case from.Tool == Opt:
		c.Args = append(c.Args, "-S")
	case !from.Has("x") && (from.Has("run-pass") || strings.HasSuffix(from.Input(), ".mir")):
		c = c.readingMIR()
	}
	return c, ""
}

// readingMIR tells llc what it would learn from a file's name.
func (c Command) readingMIR() Command {
	if !slices.Contains(c.Args, "-x=mir") {
		c.Args = append(slices.Clip(c.Args), "-x=mir")
	}
	return c
}

var stopsEarly = regexp.MustCompile(`^-(run-pass|stop-before|stop-after)=`)

func (c Command) printsMIR() bool { return slices.ContainsFunc(c.Args, stopsEarly.MatchString) }

// Verifier returns the command that only reads IR, and fails if it is invalid.
func (b *Build) Verifier() Command {
	return Command{build: b, Program: Opt, Args: []string{"-disable-output"}}
}

func (b *Build) whyRefused(option lit.Option, passes []string) finding.Text {
	if option.Name == "passes" || option.Name == "p" {
		return whyPipelineRefused(option.Value, passes)
	}
	if !isListed(option, passes) {
		return finding.Textf("the option %s is not among those that are passed on", strings.TrimSuffix("-"+option.Name+"="+option.Value, "="))
	}
	if backend, lacks := b.Lacks(option.Value); lacks && (option.Name == "mtriple" || option.Name == "march") {
		return LacksTarget(backend)
	}
	return ""
}

// LacksTarget says that a build was made without a backend.
func LacksTarget(backend string) finding.Text {
	return finding.Textf("the build lacks the %s target: add it to `LLVM_TARGETS_TO_BUILD`", backend)
}

// ForAnyInput leaves out what only holds of a test's own input, or only prints:
// instcombine's demand that one iteration be enough, remarks, statistics and debug output.
func (c Command) ForAnyInput() Command {
	args := slices.DeleteFunc(slices.Clone(c.Args), onlyPrints.MatchString)
	for i, arg := range args {
		if name, pipeline, _ := strings.Cut(arg, "="); name == "-passes" || name == "-p" {
			args[i] = "-passes=" + c.withoutFixpoint(testfile.ParsePipeline(pipeline))
		}
	}
	c.Args, c.MergeStderr = args, false
	return c
}

var onlyPrints = regexp.MustCompile(`^-(debug|debug-only|debug-pass(-manager)?|stats|pass-remarks(-\w+)?)(=|$)`)

func (c Command) withoutFixpoint(pipeline testfile.Pipeline) string {
	var text strings.Builder
	rest := pipeline.Text
	for _, pass := range pipeline.Passes {
		var before string
		before, rest, _ = strings.Cut(rest, pass.String())
		if pass.Name == "instcombine" {
			parameters := strings.FieldsFunc(pass.Parameters, func(r rune) bool { return strings.ContainsRune("<;>", r) })
			parameters = slices.DeleteFunc(parameters, func(p string) bool { return strings.HasSuffix(p, "verify-fixpoint") })
			if release.VerifiedFixpoint.In(c.build.Release) {
				parameters = append(parameters, "no-verify-fixpoint")
			}
			pass.Parameters = strings.TrimSuffix("<"+strings.Join(parameters, ";")+">", "<>")
		}
		text.WriteString(before + pass.String())
	}
	return text.String() + rest
}

// String spells the command for a shell.
func (c Command) String() string {
	words := []string{c.Program}
	for _, arg := range c.Args {
		name, value, hasValue := strings.Cut(arg, "=")
		if hasValue {
			// Quote fails only on a NUL, which no listed value holds.
			value, _ = syntax.Quote(value, syntax.LangBash)
			name += "=" + value
		}
		words = append(words, name)
	}
	return strings.Join(words, " ")
}
