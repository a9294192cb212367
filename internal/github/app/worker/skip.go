package worker

import (
	"context"
	"regexp"
	"strings"

	"github.com/google/go-github/v62/github"

	"reviewbot/internal/finding"
)

// skipReason is why a pull request is not reviewed unasked.
type skipReason struct {
	// what completes "Not reviewed: ".
	what string
	why  finding.Text
}

// A branch this long, with this many authors or landed commits, holds other people's history.
const (
	longBranch  = 10
	manyAuthors = 5
	manyLanded  = 5
)

var (
	// reverts matches what git and GitHub put before a reverted change's title, after a backport's prefix and any [tags].
	reverts    = regexp.MustCompile(`(?i)^\s*(?:release/\S+:\s*)?(?:\[[^\]]*\]\s*:?\s*)*((?:revert\b[\s:"'“]*)+)`)
	landedMark = regexp.MustCompile(`^[^\n]*\(#\d+\)\r?(?:\n|$)`)
)

// reasonToSkip returns nil if there is none. A person's request overrides them all.
func (a *attempt) reasonToSkip(ctx context.Context) (*skipReason, error) {
	switch {
	case a.job.IsRequest():
		return nil, nil
	case a.pull.GetDraft():
		return &skipReason{"a draft", "This pull request is a draft. It is reviewed once it is marked ready."}, nil
	case isRevert(a.pull.GetTitle()):
		return &skipReason{"a revert", "This pull request is a revert: what it adds is not new code."}, nil
	case a.pull.GetCommits() < longBranch:
		return nil, nil
	}
	commits, err := a.repository.FirstCommits(ctx, a.job.Number)
	if err != nil || !holdsForeignHistory(commits) {
		return nil, err
	}
	return &skipReason{"looks like a bad rebase", finding.Textf(
		"The %d commits of this pull request include other people's work, as after a bad rebase or merge. Rebase it on %s.",
		a.pull.GetCommits(), a.pull.GetBase().GetRef())}, nil
}

// isRevert is false for the revert of a revert, which lands the change again.
func isRevert(title string) bool {
	match := reverts.FindStringSubmatch(title)
	return match != nil && strings.Count(strings.ToLower(match[1]), "revert")%2 == 1
}

func holdsForeignHistory(commits []*github.RepositoryCommit) bool {
	authors, landed := map[string]bool{}, 0
	for _, commit := range commits {
		authors[strings.ToLower(commit.GetCommit().GetAuthor().GetEmail())] = true
		if landedMark.MatchString(commit.GetCommit().GetMessage()) {
			landed++
		}
	}
	return len(authors) >= manyAuthors || landed >= manyLanded
}
