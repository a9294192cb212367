package filecheck_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/testenv"
)

// outcome is what the two implementations must agree on.
type outcome struct {
	Status int
	// Lines holds the first failing directive, or the one that is rejected. 0 is --implicit-check-not.
	Lines []int
}

func (o outcome) equal(other outcome) bool {
	return o.Status == other.Status && slices.Equal(o.Lines, other.Lines)
}

// ours runs the package as the command does. The arguments leave out the check file.
func ours(checks, input string, args []string) outcome {
	options, err := filecheck.ParseArgs(append([]string{"checks"}, args...))
	if err != nil {
		return outcome{Status: 2}
	}
	file, err := filecheck.Parse(checks, options)
	if syntax, ok := errors.AsType[*filecheck.SyntaxError](err); ok {
		return outcome{syntax.ExitStatus(), []int{syntax.Line}}
	} else if err != nil {
		return outcome{Status: 2}
	}
	result, err := file.Match(input)
	switch {
	case err != nil:
		return outcome{Status: 2}
	case len(result.Failures) > 0:
		return outcome{1, []int{result.Failures[0].Directive.Line}}
	}
	return outcome{}
}

// oracle is the real FileCheck.
type oracle struct{ tool, dir string }

func newOracle(tb testing.TB) oracle {
	tb.Helper()
	return oracle{testenv.Tool(tb, "FileCheck-22"), tb.TempDir()}
}

func (o oracle) command(tb testing.TB, checks, input string, args []string) *exec.Cmd {
	tb.Helper()
	if err := os.WriteFile(filepath.Join(o.dir, "checks"), []byte(checks), 0o600); err != nil {
		tb.Fatal(err)
	}
	cmd := exec.CommandContext(tb.Context(), o.tool, append([]string{"checks", "--dump-input=never"}, args...)...)
	cmd.Dir, cmd.Stdin = o.dir, strings.NewReader(input)
	return cmd
}

var errorPlace = regexp.MustCompile(`(?m)^(checks|command line):(\d+):\d+: error: `)

func (o oracle) run(tb testing.TB, checks, input string, args []string) outcome {
	tb.Helper()
	cmd := o.command(tb, checks, input, args)
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		tb.Fatal(err)
	}
	result := outcome{Status: cmd.ProcessState.ExitCode()}
	if place := errorPlace.FindSubmatch(output); place != nil && result.Status != 0 {
		line, _ := strconv.Atoi(string(place[2]))
		if string(place[1]) != "checks" {
			line = 0
		}
		result.Lines = []int{line}
	}
	return result
}
