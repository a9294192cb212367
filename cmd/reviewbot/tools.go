package main

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"reviewbot/internal/judge/mutants"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/report"
	"reviewbot/internal/review"
)

// toolOptions are the flags that name programs for a review to start.
type toolOptions struct {
	llvmBin, baseLLVMBin string
	tools                review.Tools
}

func (o *toolOptions) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&o.llvmBin, "llvm-bin", "", "run the tests, and mutants of them, with the opt and llc in `DIR`: a build of the change")
	flags.StringVar(&o.baseLLVMBin, "base-llvm-bin", "", "a build without the change, in `DIR`; what it gets wrong too is not blamed")
	flags.IntVar(&o.tools.Mutants, "mutants", mutants.DefaultBudget, "try at most `N` mutants in all")
	flags.Uint64Var(&o.tools.Seed, "seed", 0, "try other mutants for each `N`")
	bindSolver(cmd, &o.tools.Solver)
	cobra.CheckErr(errors.Join(cmd.MarkFlagDirname("llvm-bin"), cmd.MarkFlagDirname("base-llvm-bin")))
}

func bindSolver(cmd *cobra.Command, program *string) {
	cmd.Flags().StringVar(program, "solver", "", "prove what is otherwise sampled, with the SMT solver `PROGRAM`, such as z3")
}

// open checks the flags, and asks the builds what they are. only holds the rules that --rule names.
func (o *toolOptions) open(cmd *cobra.Command, only []string) (err error) {
	if !cmd.Flags().Changed("llvm-bin") {
		return needsNoBuild(cmd, only)
	}
	if o.tools.Mutants < 0 {
		return errors.New("--mutants cannot be negative")
	}
	// Mutants are short-lived, and collecting them less often saves a fifth of the time.
	debug.SetGCPercent(300)
	if o.tools.Build, err = openBuild(cmd, "llvm-bin", o.llvmBin); err != nil || !cmd.Flags().Changed("base-llvm-bin") {
		return err
	}
	o.tools.Base, err = openBuild(cmd, "base-llvm-bin", o.baseLLVMBin)
	return err
}

func needsNoBuild(cmd *cobra.Command, only []string) error {
	const advice = "needs a build of the change; give --llvm-bin with it"
	for _, flag := range []string{"base-llvm-bin", "mutants", "seed"} {
		if cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s %s", flag, advice)
		}
	}
	if i := slices.IndexFunc(only, report.NeedsBuild); i >= 0 {
		return fmt.Errorf("--rule %s %s", only[i], advice)
	}
	return nil
}

func openBuild(cmd *cobra.Command, flag, dir string) (*tool.Build, error) {
	if dir == "" {
		return nil, fmt.Errorf("--%s is empty; name a build's bin directory, such as build/bin", flag)
	}
	build, err := tool.Open(cmd.Context(), dir)
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", flag, err)
	}
	return build, nil
}
