package source

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"reviewbot/internal/change"
)

var codeExtensions = []string{".cpp", ".h"}

// beforeCode reads the parent of the first commit that edits C++. If only the work tree does, that is the last commit.
func (r *repository) beforeCode(s span) func(string) ([]byte, error) {
	commit := sync.OnceValues(func() (string, error) {
		head := cmp.Or(s.head, "HEAD")
		args := []string{"rev-list", "--reverse", "--no-merges", s.base + ".." + head, "--"}
		for _, extension := range codeExtensions {
			args = append(args, ":(top,glob)**/*"+extension)
		}
		commits, err := r.run(args...)
		if first, _, _ := strings.Cut(commits, "\n"); first != "" {
			head = first + "^"
		}
		if err != nil {
			return "", err
		}
		return r.commit(head)
	})
	return func(path string) ([]byte, error) {
		sha, err := commit()
		if err != nil {
			return nil, err
		}
		return r.blob(sha, path)
	}
}

// seriesBeforeCode applies the mails of a series up to the first that edits C++.
func seriesBeforeCode(c *change.Change, series string) func(string) ([]byte, error) {
	earlier := sync.OnceValue(func() []*history {
		var files []*gitdiff.File
		for _, mail := range commitStart.Split(series, -1) {
			own, _ := parsePatch(mail) // A cover letter has no diff.
			if slices.ContainsFunc(own, func(f *gitdiff.File) bool { return slices.Contains(codeExtensions, path.Ext(f.NewName)) }) {
				break
			}
			files = append(files, own...)
		}
		return histories(files)
	})
	return func(path string) ([]byte, error) {
		n, file := slices.IndexFunc(earlier(), func(h *history) bool { return h.last().NewName == path }), c.File(path)
		if n < 0 || file == nil || file.Partial {
			return nil, change.ErrUnknown
		}
		base, _ := file.BaseBytes() // A new file starts empty, and on any other the hunks then fail.
		result, ok := earlier()[n].apply(base, forward)
		if !ok {
			return nil, change.ErrUnknown
		}
		return []byte(result.text), nil
	}
}
