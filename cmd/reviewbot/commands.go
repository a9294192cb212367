package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"reviewbot/internal/config"
)

func newRootCommand() *cobra.Command {
	root := newGroup("reviewbot", "Review LLVM pull requests for what green CI hides",
		newReviewCommand(), newCheckCommand(), newRulesCommand(), newServeCommand(), newSetupCommand(),
		newFileCheckCommand(), newVersionCommand(),
		newGroup("ir", "Print, transform and compare LLVM IR", newIRPrintCommand(), newIRTransformCommand(), newIRRefineCommand()),
	)
	root.Version, root.SilenceUsage, root.SilenceErrors = version(), true, true
	root.SetFlagErrorFunc(explainFlagError)
	return root
}

// newGroup returns a command that only holds others. Unlike cobra's own, it fails on an unknown one.
func newGroup(name, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.ArbitraryArgs,
		// The flags are those of the command that was meant.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			var names []string
			for _, command := range cmd.Commands() {
				names = append(names, command.Name())
			}
			return config.Unknown("command", args[0], names)
		},
	}
	group.AddCommand(commands...)
	return group
}

func explainFlagError(cmd *cobra.Command, err error) error {
	name, unknown := strings.CutPrefix(err.Error(), "unknown flag: ")
	if !unknown {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return config.Unknown("flag", name, names)
}
