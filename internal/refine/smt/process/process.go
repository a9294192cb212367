// Package process speaks SMT-LIB to a solver's processes.
package process

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"reviewbot/internal/finding"
)

// errHung ends the use of a solver at once, as each further query might take as long.
const errHung = finding.Problem("it gave no answer in time")

const (
	// endMark is echoed after each request, so that a reply is known to be whole.
	endMark = "end of reply"
	// maxReply is far more than the values of any query take.
	maxReply = 4 << 20
	// keepMemory halves the time of a small query: glibc would give Z3's tables back to the system after each.
	keepMemory = "GLIBC_TUNABLES=glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=268435456"
)

// process is one running solver. It is not safe for concurrent use.
type process struct {
	cmd    *exec.Cmd
	input  io.WriteCloser
	output io.ReadCloser
}

// arguments make a solver read commands from its standard input. SMT-LIB does not say how.
func arguments(program string) []string {
	switch name := filepath.Base(program); {
	case strings.Contains(name, "z3"):
		return []string{"-in"}
	case strings.Contains(name, "cvc5"):
		return []string{"--lang=smt2", "--fp-exp"} // without the second it has no half
	}
	return nil
}

func start(program string) (p *process, err error) {
	// The process outlives the query that starts it, and stop ends it.
	p = &process{cmd: exec.CommandContext(context.Background(), program, arguments(program)...)}
	p.cmd.Env = append(os.Environ(), keepMemory)
	if p.input, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if p.output, err = p.cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, problemf("it cannot be started: %s", err)
	}
	return p, nil
}

// stop ends the process, and returns how it ended.
func (p *process) stop() string {
	_ = p.cmd.Process.Kill() // It may have ended by itself.
	_ = p.cmd.Wait()         // The state says more.
	return p.cmd.ProcessState.String()
}

// request sends commands, and returns all that they print. After an error the process is stopped.
func (p *process) request(ctx context.Context, commands string, patience time.Duration) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errHung)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = p.output.Close() })() // That only ends the reading.
	// A solver may print before it has read everything. If it stops reading, its reply shows that.
	go func() { _, _ = fmt.Fprintf(p.input, "%s\n(echo %q)\n", commands, endMark) }()

	var reply strings.Builder
	limited := &io.LimitedReader{R: p.output, N: maxReply}
	lines := bufio.NewScanner(limited)
	lines.Buffer(nil, maxReply)
	for lines.Scan() {
		if strings.Trim(lines.Text(), `"`) == endMark {
			return strings.TrimSpace(reply.String()), nil
		}
		reply.WriteString(lines.Text() + "\n")
	}
	switch state := p.stop(); {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case limited.N == 0 || reply.Len() > 0:
		return "", unexpected(reply.String())
	default:
		return "", problemf("it ended without an answer (%s)", state)
	}
}

func unexpected(reply string) error {
	line, _, _ := strings.Cut(reply, "\n")
	return problemf("it printed %s in place of an answer", line[:min(len(line), 100)])
}

func problemf(format string, args ...any) error {
	return finding.Problem(finding.Textf(format, args...))
}
