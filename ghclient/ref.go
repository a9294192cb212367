package ghclient

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Ref names a pull request.
type Ref struct {
	Owner, Repo string
	Number      int
}

// String returns OWNER/REPO#NUMBER.
func (r Ref) String() string { return fmt.Sprintf("%s/%s#%d", r.Owner, r.Repo, r.Number) }

// ErrNotARef is ParseRef's error for a text that has none of its forms.
var ErrNotARef = errors.New("not a pull request's number, OWNER/REPO#N or URL")

const repoPattern = `([A-Za-z0-9][\w-]*)/(\.*[\w-][\w.-]*)`

var (
	repoName = regexp.MustCompile(`^` + repoPattern + `$`)
	shortRef = regexp.MustCompile(`^(?:` + repoPattern + `#|#)?(\d+)$`)
	// A browser's URL may go on to a tab, a commit, a query or a comment.
	pullURL = regexp.MustCompile(`^(?i:https?://)?[\w-]+[\w.:-]*/` + repoPattern + `/pull/(\d+)(?:\.diff|\.patch)?(?:[/?#].*)?$`)
)

// ParseRef reads 71815, #71815, OWNER/REPO#71815 or a pull request's URL. A
// bare number belongs to defaultRepo, which is OWNER/REPO.
func ParseRef(text, defaultRepo string) (Ref, error) {
	text = strings.TrimSpace(text)
	match := shortRef.FindStringSubmatch(text)
	if match == nil {
		match = pullURL.FindStringSubmatch(text)
	}
	if match == nil {
		return Ref{}, fmt.Errorf("%q is %w", text, ErrNotARef)
	}
	number, err := strconv.ParseInt(match[3], 10, 32)
	if err != nil || number == 0 {
		return Ref{}, fmt.Errorf("%s is not the number of a pull request; check it", match[3])
	}
	if match[1] == "" {
		if match = repoName.FindStringSubmatch(defaultRepo); match == nil {
			return Ref{}, fmt.Errorf("%q names no repository; give it as OWNER/REPO", defaultRepo)
		}
	}
	return Ref{match[1], match[2], int(number)}, nil
}
