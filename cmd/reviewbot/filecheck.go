package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
)

func newFileCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "filecheck CHECKFILE",
		Short: "Match standard input against a file's CHECK lines, as FileCheck does",
		Long: `Match standard input against a file's CHECK lines, as LLVM's FileCheck does.
The exit status is 0 for a match, 1 for a mismatch, and 2 if nothing could be checked.

FileCheck's options apply, with one dash or two:
  --check-prefix P, --check-prefixes P,Q, --comment-prefixes P,Q
  --input-file FILE, --implicit-check-not PATTERN, -DNAME=TEXT, -D#NAME=EXPRESSION
  --match-full-lines, --strict-whitespace, --ignore-case, --enable-var-scope
  --allow-empty, --allow-unused-prefixes, --allow-deprecated-dag-overlap
-v, -vv, --color and --dump-input* are accepted and change nothing.`,
		Example: "  opt -S -passes=instcombine test.ll | reviewbot filecheck test.ll --check-prefixes=CHECK,FAST",
		// RUN lines spell long options with one dash, which cobra cannot read.
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if slices.ContainsFunc(args, func(arg string) bool { return arg == "-h" || arg == "-help" || arg == "--help" }) {
				return cmd.Help()
			}
			options, err := filecheck.ParseArgs(args)
			if err != nil {
				return err
			}
			return runFileCheck(cmd, options)
		},
	}
}

func runFileCheck(cmd *cobra.Command, options filecheck.Options) error {
	text, err := readText(cmd, options.CheckFile)
	if err != nil {
		return err
	}
	file, err := filecheck.Parse(text, options)
	if syntax, ok := errors.AsType[*filecheck.SyntaxError](err); ok {
		cmd.PrintErrf("%s:%d: error: %s\n", options.CheckFile, syntax.Line, finding.Printable(syntax.Err.Error()))
		return exitStatus(syntax.ExitStatus())
	} else if err != nil {
		return err
	}
	input, err := readBytes(cmd, cmp.Or(options.InputFile, "-"))
	if err != nil {
		return err
	}
	result, err := file.Match(string(input))
	if err != nil {
		return err
	}
	for _, failure := range result.Failures {
		d := failure.Directive
		place := fmt.Sprintf("%s:%d", options.CheckFile, d.Line)
		if d.Line == 0 {
			place = "command line"
		}
		cmd.PrintErrf("%s: error: %s: %s\n  pattern: %q\n", place, d.Name(), failure.Reason, d.Text)
		cmd.PrintErrf("%s:%d: note: looking at %q\n", cmp.Or(options.InputFile, "<stdin>"), failure.InputLine, failure.InputText)
	}
	if len(result.Failures) > 0 {
		return exitFound
	}
	return nil
}
