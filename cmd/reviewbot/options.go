package main

import (
	"context"
	"errors"
	"fmt"
	"os/signal"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/internal/review"
	"reviewbot/rules"
)

// reviewOptions are the flags that review and check share.
type reviewOptions struct {
	format      string
	failOn      finding.Severity
	configFile  string
	llvmVersion int
	rules       []string
	fix         bool
	programs    toolOptions

	cmd        *cobra.Command
	configText string
}

func (o *reviewOptions) bind(cmd *cobra.Command) {
	o.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", "text", "output `FORMAT`: "+strings.Join(formats, ", "))
	flags.TextVar(&o.failOn, "fail-on", finding.Never, "exit with 1 on a finding of this `SEVERITY` or above: error, warning, nit, never")
	flags.StringVar(&o.configFile, "config", "", "settings `FILE`, laid over the defaults and the repository's")
	flags.IntVar(&o.llvmVersion, "llvm-version", 0, "LLVM release `N` to judge APIs by, whatever the headers say")
	flags.StringSliceVar(&o.rules, "rule", nil, "run only the rule `ID` (repeatable)")
	flags.BoolVar(&o.fix, "fix", false, "apply the suggestions to the files of this checkout")
	o.programs.bind(cmd)

	complete(cmd, "format", formats)
	complete(cmd, "fail-on", []string{"error", "warning", "nit", "never"})
	complete(cmd, "rule", ruleIDs())
}

func complete(cmd *cobra.Command, flag string, values []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

// validate finds mistakes in the flags before any request is spent.
func (o *reviewOptions) validate() (err error) {
	if !slices.Contains(formats, o.format) {
		return fmt.Errorf("unknown --format %q; use one of %s", o.format, strings.Join(formats, ", "))
	}
	if o.cmd.Flags().Changed("llvm-version") && o.llvmVersion < config.OldestLLVM {
		return fmt.Errorf("--llvm-version must be a release from %d on", config.OldestLLVM)
	}
	if o.configFile != "" {
		if o.configText, err = readText(o.cmd, o.configFile); err != nil {
			return fmt.Errorf("--config: %w", err)
		}
	}
	if err := o.override(rules.DefaultConfig()); err != nil {
		return err
	}
	return o.programs.open(o.cmd, o.rules)
}

func (o *reviewOptions) override(settings *config.Config) error {
	if err := settings.Load(o.configFile, o.configText); err != nil {
		return err
	}
	if o.llvmVersion != 0 {
		settings.LLVMVersion, settings.VersionPinned = o.llvmVersion, true
	}
	return settings.Only(o.rules)
}

// errInterrupted comes with a report of what was done before a Ctrl-C. That is printed, and nothing else is done with it.
var errInterrupted = errors.New("interrupted: the review is incomplete")

// review returns a change's report, and the settings that it was made with.
func (o *reviewOptions) review(ctx context.Context, c *change.Change) (*report.Report, *config.Config, error) {
	settings, err := review.Settings(c)
	if err != nil {
		return nil, nil, err
	}
	if err := o.override(settings); err != nil {
		return nil, nil, err
	}
	progress := startProgress(o.cmd.ErrOrStderr())
	defer progress.stop()
	ctx, stop := signal.NotifyContext(ctx, stopSignals...)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	r, err := o.programs.tools.Run(ctx, c, settings, progress.update)
	if err == nil && ctx.Err() != nil {
		err = errInterrupted
	}
	return r, settings, err
}

// status fails an incomplete review, and otherwise returns the exit status that --fail-on asks for.
func (o *reviewOptions) status(reports []*report.Report) error {
	for _, r := range reports {
		if faults := r.Faults(); len(faults) > 0 {
			return fmt.Errorf("the review is incomplete: %s: %s", faults[0].Path, faults[0].Reason)
		}
	}
	if slices.ContainsFunc(reports, func(r *report.Report) bool { return r.Worst() >= o.failOn }) {
		return exitFound
	}
	return nil
}
