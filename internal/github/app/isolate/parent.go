package isolate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/procfs"

	"reviewbot/ghclient"
	"reviewbot/internal/github/pace"
)

// ErrSuperseded means that the pull request changed during its review.
var ErrSuperseded = errors.New("the pull request changed during the review")

// Crash is a review that died, or was stopped at a limit.
type Crash struct {
	// Reason is fit for a check run, and Output only for the log.
	Reason, Output string
}

func (c *Crash) Error() string { return c.Reason }

// Runner starts reviews.
type Runner struct {
	// Command starts a process that calls Serve. The pull request's name is added, for ps to show.
	Command []string
	// Grace is how long after the request's Timeout the process is killed. It is for posting.
	Grace time.Duration
}

// Run reviews a pull request and posts the comments. If only the posting
// fails, it returns the result as well as the error.
func (r Runner) Run(ctx context.Context, request Request, permit func(ctx context.Context, write bool) (Permit, error)) (Result, error) {
	ctx, cancelTimeout := context.WithTimeoutCause(ctx, request.Timeout+r.Grace, &Crash{Reason: string(request.tooSlow())})
	defer cancelTimeout()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	var output firstBytes
	child := exec.CommandContext(ctx, r.Command[0], append(slices.Clone(r.Command[1:]), request.Ref.String())...)
	child.Env, child.Stderr = slices.DeleteFunc(os.Environ(), isSecret), &output
	toChild, inErr := child.StdinPipe()
	fromChild, outErr := child.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return Result{}, err
	}
	if err := startInBackground(child); err != nil {
		return Result{}, err
	}
	go watchMemory(ctx, stop, child.Process.Pid, request.MemoryLimit)

	last := converse(toChild, fromChild, request, func(write bool) (Permit, bool) {
		granted, err := permit(ctx, write)
		if err != nil {
			stop(err)
		}
		return granted, err == nil
	})
	toChild.Close()
	exit := child.Wait()
	switch {
	case last.Done:
		return last.Result, last.Failure.err()
	case ctx.Err() != nil:
		return Result{}, context.Cause(ctx)
	}
	return Result{}, &Crash{Reason: fmt.Sprintf("the review crashed (%v)", exit), Output: output.kept.String()}
}

func isSecret(variable string) bool {
	return slices.ContainsFunc([]string{"REVIEWBOT_", "PG", "GITHUB_TOKEN=", "GH_TOKEN="}, func(prefix string) bool {
		return strings.HasPrefix(variable, prefix)
	})
}

// converse returns the child's last message, which is not Done if it ended early.
func converse(toChild io.Writer, fromChild io.Reader, request Request, permit func(write bool) (Permit, bool)) message {
	encoder, decoder := json.NewEncoder(toChild), json.NewDecoder(fromChild)
	for next, ok := any(request), true; ok; {
		var m message
		if encoder.Encode(next) != nil || decoder.Decode(&m) != nil {
			break
		}
		if m.Done {
			return m
		}
		next, ok = permit(m.Write)
	}
	return message{}
}

func (f *failure) err() error {
	switch {
	case f == nil:
		return nil
	case f.HeadMoved:
		return ErrSuperseded
	case !f.Resume.IsZero():
		return &ghclient.RateLimitError{Resume: f.Resume, Secondary: f.Secondary}
	case f.TimedOut:
		return &Crash{Reason: f.Message}
	case f.Refused:
		return refusal(f.Message)
	}
	return errors.New(f.Message)
}

type refusal string

func (r refusal) Error() string { return string(r) }
func (refusal) Unwrap() error   { return ghclient.ErrRejected }

// watchMemory looks from outside, so that it counts what C code allocates. It needs Linux's /proc.
func watchMemory(ctx context.Context, stop context.CancelCauseFunc, pid int, limit int64) {
	process, err := procfs.NewProc(pid)
	for err == nil && pace.Sleep(ctx, 100*time.Millisecond) == nil {
		var stat procfs.ProcStat
		if stat, err = process.Stat(); err == nil && int64(stat.ResidentMemory()) > limit {
			stop(&Crash{Reason: fmt.Sprintf("the review needed more than %d MiB of memory", limit>>20)})
		}
	}
}

// firstBytes keeps the start of a crash's output, where its cause is.
type firstBytes struct{ kept bytes.Buffer }

func (f *firstBytes) Write(p []byte) (int, error) {
	f.kept.Write(p[:min(len(p), 8<<10-f.kept.Len())])
	return len(p), nil
}
