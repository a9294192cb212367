package change

import (
	"fmt"
	"strings"

	"reviewbot/internal/finding"
)

// Commit is the message of one commit.
type Commit struct {
	Title string `json:"title"`
	Body  string `json:"body"`
}

// Describe gives a branch or a series, which has no description of its own, that of its commits, oldest first.
func (c *Change) Describe(commits []Commit) {
	switch len(commits) {
	case 0:
	case 1:
		c.Title, c.Body = commits[0].Title, commits[0].Body
	default:
		var messages []string
		for _, commit := range commits {
			messages = append(messages, strings.TrimSpace(commit.Title+"\n\n"+commit.Body))
		}
		c.Title = fmt.Sprintf("%s (and %s)", commits[len(commits)-1].Title, finding.Count(len(commits)-1, "earlier commit"))
		c.Body, c.Commits = strings.Join(messages, "\n\n"), commits
	}
}

// Descriptions returns what the change says of itself. What one commit says, such as NFC, does not hold for another.
func (c *Change) Descriptions() []Commit {
	if len(c.Commits) > 0 {
		return c.Commits
	}
	return []Commit{{c.Title, c.Body}}
}
