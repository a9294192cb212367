package main

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"reviewbot/internal/llvm/ir"
)

func newIRPrintCommand() *cobra.Command {
	opts := ir.Options{LikeOpt: true}
	cmd := &cobra.Command{
		Use:   "print FILE|-",
		Short: "Parse and verify LLVM IR, and print it as `opt -S` does",
		Long: `Parse and verify LLVM IR, and print it as LLVM 22's "opt -S" does.

Faults go to stderr with their line and column, and the exit status is then 2.
A function that cannot be read is printed as written; invalid IR is not printed.`,
		Example: "  reviewbot ir print llvm/test/Transforms/InstCombine/add.ll\n  reviewbot ir print --mtriple amdgcn-- - < test.ll",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return printIR(cmd, args[0], opts) },
	}
	cmd.Flags().StringVar(&opts.Triple, "mtriple", "", "override the target `triple`")
	cmd.Flags().StringVar(&opts.DataLayout, "data-layout", "", "override the data `layout`")
	cmd.Flags().BoolVar(&opts.TypedPointers, "typed-pointers", false, "keep i8* and the like, as LLVM 14 does")
	return cmd
}

func printIR(cmd *cobra.Command, name string, opts ir.Options) error {
	// Nearly all that is allocated lives to the end, so collecting often gains nothing.
	debug.SetGCPercent(400)
	text, err := readText(cmd, name)
	if err != nil {
		return err
	}
	if name == "-" {
		name = "<stdin>"
	}
	module, err := ir.Parse(text, opts)
	if err != nil {
		reportIRFault(cmd, name, "error", err)
		return exitFailed
	}
	var status error
	for _, f := range module.Functions {
		if f.Err != nil {
			reportIRFault(cmd, name, fmt.Sprintf("error: cannot read function %q", f.Name), f.Err)
			status = exitFailed
		}
	}
	if err := ir.Verify(module); err != nil {
		reportIRFault(cmd, name, "error", err)
		return exitFailed
	}
	if module.SourceFilename == "" {
		module.SourceFilename = name
	}
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "; ModuleID = '%s'\n%s", name, module); err != nil {
		return err
	}
	return status
}

func reportIRFault(cmd *cobra.Command, name, what string, err error) {
	if fault, ok := errors.AsType[*ir.Error](err); ok && fault.Line > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s:%d:%d: %s: %s\n", name, fault.Line, fault.Col, what, fault.Msg)
		return
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s: %v\n", name, what, err)
}
