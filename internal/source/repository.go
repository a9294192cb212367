package source

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"

	"reviewbot/internal/change"
)

// repository runs git in one checkout.
type repository struct {
	Checkout
	ctx context.Context

	// One git cat-file serves all reads: a process a file would cost more than the review.
	mu       sync.Mutex
	requests io.Writer
	replies  *bufio.Reader
}

func openRepository(ctx context.Context, dir string) (*repository, error) {
	r := &repository{Checkout: Checkout{Dir: dir}, ctx: ctx}
	if _, err := r.run("rev-parse", "--git-dir"); err != nil {
		return nil, fmt.Errorf("%w; run this in a checkout, or name a pull request", err)
	}
	if top, err := r.run("rev-parse", "--show-toplevel"); err == nil {
		r.Dir = top
	}
	batch := r.command("cat-file", "--batch")
	requests, err := batch.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := batch.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := batch.Start(); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = batch.Wait() })
	r.requests, r.replies = requests, bufio.NewReader(replies)
	return r, nil
}

func (r *repository) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(r.ctx, "git", args...)
	cmd.Dir = r.Dir
	return cmd
}

// run returns git's output without the last newline.
func (r *repository) run(args ...string) (string, error) {
	output, err := r.command(args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		reason, _, _ := strings.Cut(strings.TrimPrefix(string(exit.Stderr), "fatal: "), "\n")
		return "", fmt.Errorf("git %s: %s", args[0], reason)
	}
	return strings.TrimSuffix(string(output), "\n"), err
}

func (r *repository) commit(revision string) (string, error) {
	sha, err := r.run("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%q is not a commit in this checkout; check the name, or run `git fetch`", revision)
	}
	return sha, nil
}

// blob reads a file at a commit.
func (r *repository) blob(commit, path string) ([]byte, error) {
	if strings.ContainsAny(path, "\r\n") || !change.IsLocalPath(path) {
		return nil, change.ErrUnknown
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	_, writeErr := fmt.Fprintf(r.requests, "%s:%s\n", commit, path)
	header, err := r.replies.ReadString('\n')
	if err := errors.Join(writeErr, err); err != nil {
		return nil, change.Interrupt(fmt.Errorf("git cat-file stopped while reading %s; check the repository with `git fsck`", path))
	}
	var sha, kind string
	var size int
	if _, err := fmt.Sscanf(header, "%s %s %d", &sha, &kind, &size); err != nil || strings.HasSuffix(header, " missing\n") {
		return nil, change.ErrAbsent
	}
	if kind != "blob" || size > change.MaxFileSize {
		_, _ = r.replies.Discard(size + 1) // The next read reports a broken pipe.
		if kind != "blob" {
			return nil, errNotRegular
		}
		return nil, change.ErrTooLarge
	}
	content := make([]byte, size+1)
	_, err = io.ReadFull(r.replies, content)
	return content[:size], err
}
