// Command reviewbot reviews LLVM pull requests for what green CI hides.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"reviewbot/internal/render"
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
	if err != nil {
		os.Exit(int(explain(os.Stderr, err)))
	}
}

// explain prints an error, unless it is only an exit status, and returns the status for it.
func explain(w io.Writer, err error) exitStatus {
	if status, ok := errors.AsType[exitStatus](err); ok {
		return status
	}
	say(w, err.Error())
	return exitFailed
}

// say prints a message on one line. It may quote a pull request, so nothing in it reaches the terminal raw.
func say(w io.Writer, message string) { fmt.Fprintln(w, "reviewbot:", render.Plain(message)) }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "reviewbot",
		Short:         "Review LLVM pull requests for what green CI hides",
		Version:       version(),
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
