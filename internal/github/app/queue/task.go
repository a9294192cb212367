package queue

import (
	"fmt"
	"strings"
)

// Task is what one delivery asks for. It is stored as a job's arguments, which
// every later release must read: fields may be added, never renamed or reused.
type Task struct {
	// Delivery is GitHub's GUID, which a redelivery keeps.
	Delivery string `json:"delivery" river:"unique"`
	// Installation is zero if the delivery named none.
	Installation int64  `json:"installation,omitempty"`
	Repository   string `json:"repository"`
	// Number is zero for the re-run of a commit whose pull requests are not known yet.
	Number int   `json:"number,omitempty" river:"unique"`
	Cause  Cause `json:"cause"`

	// Head, Base and Draft are the pull request as the delivery showed it.
	Head  string `json:"head,omitempty"`
	Base  string `json:"base,omitempty"`
	Draft bool   `json:"draft,omitempty"`

	// Sender wrote the comment or added the label.
	Sender string `json:"sender,omitempty"`
	Label  string `json:"label,omitempty"`
}

// Cause is why a review is considered.
type Cause string

// The causes.
const (
	// Opened also stands for reopened, ready for review, and aimed at another branch.
	Opened    Cause = "opened"
	Pushed    Cause = "pushed"
	Commented Cause = "commented"
	Labeled   Cause = "labeled"
	Rerun     Cause = "rerun"
)

// Kind names the job for River.
func (Task) Kind() string { return "review" }

// IsRequest tells whether a person asked for the review.
func (t Task) IsRequest() bool { return t.Cause == Commented || t.Cause == Labeled || t.Cause == Rerun }

// PullRequest returns a name such as llvm/llvm-project#71815.
func (t Task) PullRequest() string {
	return fmt.Sprintf("%s#%d", strings.ToLower(t.Repository), t.Number)
}
