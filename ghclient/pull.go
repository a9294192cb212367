package ghclient

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/go-github/v62/github"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// PullRequest is a pull request as it was at one commit.
type PullRequest struct {
	Ref           Ref
	HeadSHA       string
	Author        string
	Labels        []string
	Draft, Closed bool
	// Commits counts the commits.
	Commits int
	// Change fetches a file when it is first read, under the context given to Read.
	Change *change.Change
}

// Read fetches a pull request and its list of files.
func (c *Client) Read(ctx context.Context, ref Ref) (*PullRequest, error) {
	pull, err := c.getPull(ctx, ref)
	if err != nil {
		return nil, err
	}
	// The list names no commit: it is the head's only if the head stood still meanwhile.
	for range readAttempts {
		files, err := allPages(func(page github.ListOptions) ([]*github.CommitFile, *github.Response, error) {
			return c.api.PullRequests.ListFiles(ctx, ref.Owner, ref.Repo, ref.Number, &page)
		})
		if err != nil {
			return nil, err
		}
		before := pull
		if pull, err = c.getPull(ctx, ref); err != nil {
			return nil, err
		}
		if pull.GetHead().GetSHA() == before.GetHead().GetSHA() && pull.GetBase().GetRef() == before.GetBase().GetRef() {
			return newPullRequest(c.newSnapshot(ctx, ref, pull), pull, files), nil
		}
	}
	return nil, &apiError{kind: ErrUnavailable, message: fmt.Sprintf("%s keeps changing while it is read; try again when the pushes have ended", ref)}
}

func (c *Client) getPull(ctx context.Context, ref Ref) (*github.PullRequest, error) {
	pull, _, err := c.api.PullRequests.Get(ctx, ref.Owner, ref.Repo, ref.Number)
	switch {
	case errors.Is(err, ErrNotFound):
		remedy := "that the token may read it"
		if c.transport.authenticated == nil {
			remedy = "for a private one " + tokenRemedy
		}
		return nil, &apiError{
			kind:    ErrNotFound,
			message: fmt.Sprintf("pull request %s was not found; check the number and the repository, and %s", ref, remedy),
		}
	case err != nil:
		return nil, plain(err)
	case pull.GetHead().GetSHA() == "":
		return nil, errNotGitHub
	}
	return pull, nil
}

func newPullRequest(s *snapshot, pull *github.PullRequest, files []*github.CommitFile) *PullRequest {
	var entries []change.Entry
	var skipped []report.Skip
	for _, file := range files {
		entry := s.entry(file)
		if change.IsLocalPath(entry.Path) && (entry.OldPath == "" || change.IsLocalPath(entry.OldPath)) {
			entries = append(entries, entry)
		} else {
			skipped = append(skipped, report.Skip{Path: entry.Path, Reason: "its path leads out of the repository"})
		}
	}
	if total := pull.GetChangedFiles(); total > len(files) {
		reason := finding.Textf("GitHub lists only %d of the %d changed files; review a checkout with `--git` for the rest", len(files), total)
		skipped = append(skipped, report.Skip{Reason: reason})
	}
	pr := &PullRequest{
		Ref: s.ref, HeadSHA: s.head, Author: pull.GetUser().GetLogin(),
		Draft: pull.GetDraft(), Closed: pull.GetState() == "closed", Commits: pull.GetCommits(),
		Change: change.New(entries, s.readTarget),
	}
	pr.Change.Name, pr.Change.Title, pr.Change.Body = s.ref.String(), pull.GetTitle(), pull.GetBody()
	pr.Change.Skipped = skipped
	pr.Change.Expect = func(wanted []*change.File) error { return s.checkQuota(files, wanted) }
	for _, label := range pull.Labels {
		pr.Labels = append(pr.Labels, label.GetName())
	}
	return pr
}
