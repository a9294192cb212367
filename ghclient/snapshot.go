package ghclient

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/google/go-github/v62/github"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
)

var (
	errSymlink   error = finding.Problem("it is a symbolic link")
	errSubmodule error = finding.Problem("it is a submodule")
	errNotServed       = errors.New("GitHub lists it, but does not serve its content")
)

// snapshot reads the files of one pull request at its three commits. All are
// read from the base repository, which outlives a fork.
type snapshot struct {
	repository
	head                 string
	mergeBase, targetTip func() (string, error)
}

func (c *Client) newSnapshot(ctx context.Context, ref Ref, pull *github.PullRequest) *snapshot {
	base, head := pull.GetBase(), pull.GetHead().GetSHA()
	return &snapshot{
		repository: repository{ctx, c, ref},
		head:       head,
		mergeBase: sync.OnceValues(func() (string, error) {
			comparison, _, err := c.api.Repositories.CompareCommits(ctx, ref.Owner, ref.Repo, base.GetSHA(), head, nil)
			return checkedSHA(comparison.GetMergeBaseCommit().GetSHA(), err)
		}),
		targetTip: sync.OnceValues(func() (string, error) {
			sha, _, err := c.api.Repositories.GetCommitSHA1(ctx, ref.Owner, ref.Repo, base.GetRef(), "")
			if errors.Is(err, ErrNotFound) || errors.Is(err, ErrRejected) {
				return base.GetSHA(), nil // The branch is gone, and this is the last that is known of it.
			}
			return checkedSHA(strings.TrimSpace(sha), err)
		}),
	}
}

var shaPattern = regexp.MustCompile(`^[0-9a-f]+$`)

// checkedSHA refuses what is no SHA. GitHub would take an empty one for the default branch.
func checkedSHA(sha string, err error) (string, error) {
	if err == nil && !shaPattern.MatchString(sha) {
		return "", errNotGitHub
	}
	return sha, plain(err)
}

func (s *snapshot) entry(file *github.CommitFile) change.Entry {
	entry := change.Entry{Path: file.GetFilename(), Patch: file.GetPatch(), Status: change.Modified}
	oldPath := entry.Path
	switch file.GetStatus() {
	case "added":
		entry.Status = change.Added
	case "removed":
		entry.Status = change.Removed
	case "renamed", "copied":
		entry.OldPath, oldPath = file.GetPreviousFilename(), file.GetPreviousFilename()
	}
	entry.ReadHead = func() ([]byte, error) { return s.listed(s.readHead(file)) }
	entry.ReadBase = func() ([]byte, error) { return s.listed(s.readAt(s.mergeBase, oldPath)) }
	return entry
}

var submodulePatch = regexp.MustCompile(`^@@.*\n(-Subproject commit \w+\n)?\+Subproject commit \w+$`)

func (s *snapshot) readHead(file *github.CommitFile) ([]byte, error) {
	if submodulePatch.MatchString(file.GetPatch()) {
		return nil, errSubmodule
	}
	data, err := s.headBlob(file)
	if errors.Is(err, errNoBlob) {
		return s.file(s.head, file.GetFilename())
	}
	if err != nil || !couldBeLink(data) {
		return data, err
	}
	// The list gives no modes, but a link read by its path is not its blob.
	followed, err := s.file(s.head, file.GetFilename())
	if errors.Is(err, errNotAFile) || errors.Is(err, change.ErrAbsent) || err == nil && !bytes.Equal(followed, data) {
		return nil, errSymlink
	}
	return data, err
}

func couldBeLink(blob []byte) bool {
	const maxPathLength = 4096
	return len(blob) > 0 && len(blob) <= maxPathLength && !bytes.ContainsAny(blob, "\n\x00")
}

func (s *snapshot) headBlob(file *github.CommitFile) ([]byte, error) {
	if data, ok := wholeInPatch(file); ok {
		return data, nil
	}
	return s.blob(file.GetSHA())
}

// wholeInPatch saves the call for a new file whose patch holds it byte for byte.
func wholeInPatch(file *github.CommitFile) ([]byte, bool) {
	if file.GetStatus() != "added" {
		return nil, false
	}
	hunks, err := change.ParseHunks(file.GetPatch())
	if err != nil || len(hunks) != 1 {
		return nil, false
	}
	_, added := change.Sides(hunks[0])
	data := []byte(strings.Join(added.Lines, ""))
	return data, blobSHA(data) == file.GetSHA()
}

func (s *snapshot) readTarget(path string) ([]byte, error) {
	if !change.IsLocalPath(path) {
		return nil, change.ErrAbsent
	}
	data, err := s.readAt(s.targetTip, path)
	if errors.Is(err, ErrUnavailable) {
		// Without its settings or a header, the review would differ and not say so.
		return nil, change.Interrupt(err)
	}
	return data, s.interrupting(err)
}

func (s *snapshot) readAt(commit func() (string, error), path string) ([]byte, error) {
	sha, err := commit()
	if err != nil {
		return nil, err
	}
	return s.file(sha, path)
}

// listed finishes the read of a file that the pull request is known to have.
func (s *snapshot) listed(data []byte, err error) ([]byte, error) {
	if errors.Is(err, change.ErrAbsent) {
		return nil, errNotServed
	}
	return data, s.interrupting(err)
}

// interrupting marks the errors that every further read would meet too. A
// server error can be one file's, and costs only that file.
func (s *snapshot) interrupting(err error) error {
	_, limited := errors.AsType[*RateLimitError](err)
	const noReply = 0
	if limited || hasStatus(err, noReply) || errors.Is(err, ErrDenied) || err != nil && s.ctx.Err() != nil {
		return change.Interrupt(err)
	}
	return err
}
