// Command reviewbot reviews LLVM pull requests for what green CI hides.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// exitStatus ends a command that has already said what it had to say.
type exitStatus int

const (
	exitFound  exitStatus = 1
	exitFailed exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

var commands, irCommands []func() *cobra.Command

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := newRootCommand().ExecuteContext(ctx)
	stop()
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "reviewbot:", err)
		os.Exit(int(exitFailed))
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "reviewbot",
		Short:         "Review LLVM pull requests for what green CI hides",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	ir := &cobra.Command{Use: "ir", Short: "Print, transform and compare LLVM IR"}
	for _, command := range irCommands {
		ir.AddCommand(command())
	}
	root.AddCommand(ir)
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}
