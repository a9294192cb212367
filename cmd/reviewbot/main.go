// Command reviewbot reviews LLVM pull requests for what green CI hides.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"reviewbot/internal/render"
)

// exitStatus ends a command that has already said what it had to say.
type exitStatus int

const (
	exitFound  exitStatus = 1
	exitFailed exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// stopSignals ask a command to wind up.
var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

func main() {
	if err := newRootCommand().Execute(); err != nil {
		os.Exit(int(printError(os.Stderr, err)))
	}
}

// printError prints an error, unless it is only an exit status, and returns the status for it.
func printError(w io.Writer, err error) exitStatus {
	if status, ok := errors.AsType[exitStatus](err); ok {
		return status
	}
	say(w, err.Error())
	return exitFailed
}

// say prints a message on one line. It may quote a pull request, so nothing in it reaches the terminal raw.
func say(w io.Writer, message string) { fmt.Fprintln(w, "reviewbot:", render.Plain(message)) }
