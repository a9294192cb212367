package litrules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/llvm/lit"
)

var clangTool = regexp.MustCompile(`^%?clang(xx|\+\+|_cc1|_cc1as|_analyze_cc1)?$`)

func isClang(c lit.Command) bool { return clangTool.MatchString(c.Tool) }

// isFrontEnd tells clang's and flang's compilers proper from their drivers.
func isFrontEnd(c lit.Command) bool {
	return strings.HasSuffix(c.Tool, "_cc1") || c.Tool == "%flang_fc1" || isClang(c) && len(c.Args) > 0 && c.Args[0] == "-cc1"
}

func isAssembler(c lit.Command) bool {
	return c.Tool == "%clang_cc1as" || isClang(c) && len(c.Args) > 0 && c.Args[0] == "-cc1as"
}

// product is what a compiler's command makes of its input.
type product int

const (
	// nothing also stands for what is not known, or goes to standard output by default.
	nothing product = iota
	irFile
	machineCode
	// discardedCode is generated and not written.
	discardedCode
)

var frontEndActions = map[string]product{
	"emit-llvm": irFile, "emit-llvm-bc": irFile, "S": machineCode, "emit-obj": machineCode, "emit-codegen-only": discardedCode,
}

// otherAction matches the options that make a front end or a driver stop early, or do something else.
var otherAction = regexp.MustCompile(`^(###|E|M|MM|fsyntax-only|emit-.*|ast-.*|analyze|precompile|verify-pch|rewrite-.*|dump-.*|` +
	`fdriver-only|ccc-print-.*|print-.*|help.*|version|module-file-info|extract-api|Eonly|fdebug-dump-.*|driver-mode|mcpu-help)$`)

// productOf follows the last action of a front end, and the earliest of a driver.
func productOf(c lit.Command) product {
	made := nothing
	switch {
	case isAssembler(c) && !c.Has("help", "version"):
		made = machineCode
	case isFrontEnd(c):
		for _, option := range c.Options() {
			if action, known := frontEndActions[option.Name]; known {
				made = action
			} else if otherAction.MatchString(option.Name) {
				made = nothing
			}
		}
		// Older front ends took both.
		if made == machineCode && c.Has("emit-llvm") {
			made = irFile
		}
	case isClang(c) && c.Has("c", "S"):
		made = machineCode
		if c.Has("emit-llvm", "flto") {
			made = irFile
		}
		if slices.ContainsFunc(c.Options(), func(o lit.Option) bool { return o.Name != "emit-llvm" && otherAction.MatchString(o.Name) }) {
			made = nothing
		}
	}
	return made
}

// compilerTriple returns the target that a compiler's command names, or nothing.
func compilerTriple(c lit.Command) string {
	triple, _ := c.Option("triple")
	target, _ := c.Option("target")
	return cmp.Or(triple, target)
}

// pathOrTriple matches the substitutions that hold no option.
var pathOrTriple = regexp.MustCompile(`^%([sStTp]\b|\w*triple$)`)

// mayHideOptions tells whether a command has a response file, or a substitution that may expand to options.
func mayHideOptions(c lit.Command) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool {
		return strings.HasPrefix(arg, "@") || strings.HasPrefix(arg, "%") && !pathOrTriple.MatchString(arg)
	})
}
