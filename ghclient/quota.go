package ghclient

import (
	"fmt"

	"github.com/google/go-github/v62/github"

	"reviewbot/internal/change"
)

// checkQuota fails if reading some of a pull request's files would take more calls than an
// anonymous caller has left. The hour's quota would be gone, and there would be no review.
func (s *snapshot) checkQuota(listed []*github.CommitFile, wanted []*change.File) error {
	left := s.client.transport.anonymousLeft.Load()
	if left == nil {
		return nil
	}
	isWanted := map[string]bool{}
	for _, file := range wanted {
		isWanted[file.Path] = file.Status != change.Removed
	}
	calls := 0
	for _, file := range listed {
		if isWanted[file.GetFilename()] && !s.hasHead(file) {
			calls++
		}
	}
	if calls <= *left {
		return nil
	}
	return fmt.Errorf("%s needs at least %d more calls, and without a token GitHub allows only %d more this hour; %s", s.ref, calls, *left, tokenRemedy)
}

// hasHead tells whether a file can be read without a call.
func (s *snapshot) hasHead(file *github.CommitFile) bool {
	_, inPatch := wholeInPatch(file)
	if inPatch {
		return true
	}
	_, cached := s.client.cache.get(s.cacheKey("blob", file.GetSHA()))
	return cached
}
