package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/irfix"
)

func newIRTransformCommand() *cobra.Command {
	var options irfix.Options
	var part string
	cmd := &cobra.Command{
		Use:   "transform NAME FILE|-",
		Short: "Print what a reference transform makes of a module",
		Long: "Print what a reference transform makes of a module. Functions that it does not\n" +
			"model, and invariants that it breaks, are named on stderr.\n" + describeReferences(),
		Example: "  reviewbot ir transform amdgpu-lower-ctor-dtor test.ll\n" +
			"  reviewbot ir transform irtranslator test.ll --profile llvm22 | FileCheck test.ll",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeReference,
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := readPart(cmd, args[1], part)
			if err != nil {
				return err
			}
			result, err := irfix.Transform(args[0], text, options)
			if err != nil {
				return err
			}
			for _, warning := range result.Warnings {
				cmd.PrintErrln(finding.Printable("warning: " + warning))
			}
			_, err = io.WriteString(cmd.OutOrStdout(), result.Text)
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Profile, "profile", "", "the behaviour to reproduce (default: the newest)")
	flags.StringVar(&options.Triple, "mtriple", "", "the target (default: the file's, or the reference's usual one)")
	flags.StringVar(&options.CPU, "mcpu", "", "the processor, as opt's -mcpu")
	flags.StringVar(&part, "part", "", "transform only this part of a split-file test")
	return cmd
}

// readPart reads a file, or the named part that split-file would cut from it.
func readPart(cmd *cobra.Command, file, name string) (string, error) {
	text, err := readText(cmd, file)
	if err != nil || name == "" {
		return text, err
	}
	for _, part := range lit.Parse(text).Parts {
		if part.Name == name {
			return part.Text, nil
		}
	}
	return "", fmt.Errorf("%s has no split-file part named %q", file, name)
}

func describeReferences() string {
	var text strings.Builder
	for _, r := range irfix.References() {
		fmt.Fprintf(&text, "\n  %s (or %s)\n      %s\n      profiles: %s",
			r.Name, strings.Join(r.Aliases, ", "), r.Summary, strings.Join(r.Profiles, ", "))
	}
	return text.String()
}

func completeReference(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var names []cobra.Completion
	for _, r := range irfix.References() {
		names = append(names, cobra.CompletionWithDesc(r.Name, r.Summary))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
