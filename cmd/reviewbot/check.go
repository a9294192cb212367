package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"reviewbot/internal/report"
	"reviewbot/internal/source"
)

func newCheckCommand() *cobra.Command {
	var options reviewOptions
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Review whole files or trees, taking every line as new",
		Example: `  reviewbot check llvm/test/Transforms/InstCombine/my-fold.ll
  reviewbot check llvm/test/Transforms/InstCombine/my-fold.ll --llvm-bin build/bin
  reviewbot check llvm/lib/Target/SPIRV --rule insert-at-phi`,
		RunE: func(_ *cobra.Command, paths []string) error { return runCheck(&options, paths) },
	}
	options.bind(cmd)
	return cmd
}

func runCheck(options *reviewOptions, paths []string) error {
	if len(paths) == 0 {
		return errors.New("name the files or directories to check, as in `reviewbot check llvm/test/t.ll`")
	}
	if err := options.validate(); err != nil {
		return err
	}
	c, checkout, err := source.Paths(paths)
	if err != nil {
		return err
	}
	r, _, err := options.review(options.cmd.Context(), c)
	if r == nil {
		return err
	}
	reports := []*report.Report{r}
	if err := writeReports(options.cmd.OutOrStdout(), options.format, reports); err != nil {
		return err
	}
	if options.fix && err == nil {
		err = applyFixes(options.cmd.ErrOrStderr(), checkout, c, r)
	}
	return cmp.Or(err, options.status(reports))
}
