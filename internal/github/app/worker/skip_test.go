package worker

import (
	"fmt"
	"testing"

	"github.com/google/go-github/v62/github"
)

func TestIsRevert(t *testing.T) {
	for title, want := range map[string]bool{
		`Revert "[IR] Add operands"`:                  true,
		`[AMDGPU][NFC] Revert #1234`:                  true,
		`release/22.x: Revert "[IR] Add operands"`:    true,
		`Revert "Reapply "[IR] Add operands""`:        true,
		`Revert "Revert "[IR] Add operands""`:         false,
		`Revert "Revert "Revert "[IR] Add operands""`: true,
		`Reapply "[IR] Add operands"`:                 false,
		`[ARM] RevertLoopEnd must keep the flags`:     false,
		`[SCEV] Do not revert to the slow path`:       false,
	} {
		if got := isRevert(title); got != want {
			t.Errorf("isRevert(%s) = %v", title, got)
		}
	}
}

func TestHoldsForeignHistory(t *testing.T) {
	for _, c := range []struct {
		name, message string
		authors       int
		want          bool
	}{
		{"one author's long branch", "Address review comments", 1, false},
		{"a team's branch", "Address review comments", 3, false},
		{"pull requests cited in the body", "Fix the build\n\nAfter the fold (#123)", 1, false},
		{"commits that landed elsewhere", "[IR] Add operands (#123)\n\nDetails.", 2, true},
		{"many authors", "[IR] Add operands", 20, true},
	} {
		var commits []*github.RepositoryCommit
		for i := range 40 {
			author := &github.CommitAuthor{Email: new(fmt.Sprint(i%c.authors, "@example.org"))}
			commits = append(commits, &github.RepositoryCommit{Commit: &github.Commit{Message: &c.message, Author: author}})
		}
		if got := holdsForeignHistory(commits); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
