package tool

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Limits bound one run. Those that grow with the input are for each MiB of it.
type Limits struct {
	// Time is processor time, so that a busy machine does not look like a hang.
	Time, TimePerMiB time.Duration
	// Idle is how long the program may sleep at a stretch.
	Idle time.Duration
	// Memory is the resident size in bytes.
	Memory int
	// Output counts the bytes of each stream.
	Output, OutputPerMiB int
}

// DefaultLimits leave room for a debug build.
var DefaultLimits = Limits{
	Time: 3 * time.Second, TimePerMiB: 30 * time.Second, Idle: 3 * time.Second,
	Memory: 2 << 30, Output: 8 << 20, OutputPerMiB: 32 << 20,
}

// Ending is how a run ended.
type Ending uint8

// The endings.
const (
	Succeeded Ending = iota
	// Refused is an ordinary error, as for invalid IR or an unknown option.
	Refused
	Crashed
	Hung
	OutOfMemory
	Flooded
)

func (e Ending) String() string {
	return [...]string{"succeeds", "fails", "crashes", "does not finish", "runs out of memory", "prints without end"}[e]
}

// Error lets an ending be the cause for which a run is stopped.
func (e Ending) Error() string { return e.String() }

// Result is what a run gave.
type Result struct {
	Ending         Ending
	Stdout, Stderr string
}

// grace is the time that a stopped program has to say where it was.
const grace = time.Second

// Run starts the command on an input. It fails only if the context ends or the program cannot be started.
func (c Command) Run(ctx context.Context, input string) (Result, error) {
	dir, err := os.MkdirTemp("", "reviewbot-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(dir)

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	limits := c.build.Limits.forInput(len(input))
	stdout := &boundedText{room: limits.Output, stop: stop}
	stderr := &boundedText{room: limits.Output, stop: stop}

	cmd := exec.CommandContext(running, c.build.paths[c.Program], c.Args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, environment(dir), grace
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), stdout, stderr
	if c.MergeStderr {
		cmd.Stderr = stdout
	}
	ownGroup(cmd)
	if err := cmd.Start(); err != nil {
		return Result{}, errors.Join(context.Cause(ctx), err)
	}
	go watch(running, cmd.Process.Pid, limits, stop)
	_ = cmd.Wait() // The state below says all that the error does.
	killGroup(cmd)

	if err := context.Cause(ctx); err != nil {
		return Result{}, err
	}
	result := Result{Stdout: stdout.text.String(), Stderr: stderr.text.String()}
	switch {
	case errors.As(context.Cause(running), &result.Ending), cmd.ProcessState.Success():
	case cmd.ProcessState.ExitCode() == 1 && !strings.Contains(result.Stderr, "LLVM ERROR"):
		result.Ending = Refused
	default:
		result.Ending = Crashed
	}
	return result, nil
}

func (l Limits) forInput(size int) Limits {
	const maxOutput = 256 << 20
	mib := float64(size) / (1 << 20)
	l.Time += time.Duration(mib * float64(l.TimePerMiB))
	l.Output = min(l.Output+int(mib*float64(l.OutputPerMiB)), maxOutput)
	return l
}

// environment holds what a program needs to start, and no token.
func environment(dir string) []string {
	// To name the frames of a crash, LLVM would start another program, which takes seconds.
	env := []string{"HOME=" + dir, "TMPDIR=" + dir, "LLVM_DISABLE_SYMBOLIZATION=1"}
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// boundedText stops the run when it is full.
type boundedText struct {
	text strings.Builder
	room int
	stop context.CancelCauseFunc
}

func (b *boundedText) Write(p []byte) (int, error) {
	if b.room -= len(p); b.room < 0 {
		b.stop(Flooded)
		return 0, Flooded
	}
	return b.text.Write(p)
}
