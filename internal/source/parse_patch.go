package source

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"reviewbot/internal/change"
)

// parsePatch reads a diff, a mail or a series of mails, as git and diff write them.
func parsePatch(text string) (files []*gitdiff.File, preamble string, err error) {
	if combinedDiff.MatchString(text) {
		return nil, "", errors.New("it is the combined diff of a merge; make a plain one with `git diff A...B`")
	}
	// An editor or a shell may have dropped the last newline.
	text = strings.TrimSuffix(text, "\n") + "\n"
	files, preamble, err = gitdiff.Parse(strings.NewReader(text))
	switch {
	case err != nil:
		return nil, "", fmt.Errorf("it is not a valid diff (%s); make it again with `git diff`", strings.TrimPrefix(err.Error(), "gitdiff: "))
	case len(files) == 0 && strings.Contains(text, "\x1b["):
		return nil, "", errors.New("it holds colour codes; make it again with `git diff --no-color`")
	case len(files) == 0:
		return nil, "", errors.New("it is not a diff; pass the output of `git diff` or `git format-patch`")
	}
	if err := checkHunkLengths(text, files); err != nil {
		return nil, "", err
	}
	fixNames(text, files)
	return files, preamble, nil
}

var combinedDiff = regexp.MustCompile(`(?m)^diff --(cc|combined) `)

// checkHunkLengths finds a hunk whose header counts too few lines. The parser
// takes the rest for prose, and they would go unreviewed without a word.
func checkHunkLengths(text string, files []*gitdiff.File) error {
	lines := append(strings.Split(text, "\n"), "")
	at := 0
	for _, file := range files {
		for _, hunk := range file.TextFragments {
			header := fmt.Sprintf("@@ -%d", hunk.OldPosition)
			for at < len(lines) && !strings.HasPrefix(lines[at], header) {
				at++
			}
			start := at + 1
			for left := len(hunk.Lines) + 1; at < len(lines) && (left > 0 || strings.HasPrefix(lines[at], `\`)); at++ {
				if !strings.HasPrefix(lines[at], `\`) {
					left--
				}
			}
			if at < len(lines) && continuesHunk(lines[at]) {
				return fmt.Errorf("the hunk at line %d is longer than its header says; make the diff again, or mend the counts with `recountdiff`", start)
			}
		}
	}
	return nil
}

func continuesHunk(line string) bool {
	const signature = "--"
	if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed == signature || strings.HasPrefix(line, "--- ") {
		return false
	}
	return strings.ContainsAny(line[:1], "+- ")
}

var gitHeader = regexp.MustCompile(`(?m)^diff --git (.*)$`)

// fixNames makes each name a repository path. The parser drops the first
// directory of a git diff's names even under --no-prefix, and never of a plain diff's.
func fixNames(text string, files []*gitdiff.File) {
	headers := gitHeader.FindAllStringSubmatch(text, -1)
	if len(headers) == 0 {
		stripPrefixes(text, files)
		return
	}
	unprefixed := map[string]string{}
	for _, header := range headers {
		names := header[1]
		if name := names[:len(names)/2]; names == name+" "+name {
			_, dropped, _ := strings.Cut(name, "/")
			unprefixed[dropped] = name
		}
	}
	for _, file := range files {
		for _, name := range []*string{&file.OldName, &file.NewName} {
			if whole, ok := unprefixed[*name]; ok && *name != "" {
				*name = whole
			}
		}
	}
}

var plainHeader = regexp.MustCompile(`(?m)^--- ([^/\n]*)/.*\n\+\+\+ ([^/\n]*)/`)

// stripPrefixes drops a/ and b/, or the two trees' names from the output of diff -ru.
func stripPrefixes(text string, files []*gitdiff.File) {
	prefixed := false
	for _, header := range plainHeader.FindAllStringSubmatch(text, -1) {
		before, after := header[1], header[2]
		prefixed = prefixed || before == "a" || after == "b" || before != after && before != "" && after != ""
	}
	for _, file := range files {
		for _, name := range []*string{&file.OldName, &file.NewName} {
			*name = strings.TrimPrefix(*name, "./")
			if _, rest, ok := strings.Cut(*name, "/"); ok && prefixed {
				*name = rest
			}
		}
	}
}

// entryOf describes a file of a diff, without its contents.
func entryOf(file *gitdiff.File) change.Entry {
	e := change.Entry{Path: file.NewName, OldPath: file.OldName, Status: change.Modified}
	switch {
	case file.IsNew:
		e.Status, e.OldPath = change.Added, ""
	case file.IsDelete:
		e.Status, e.Path = change.Removed, file.OldName
	}
	var patch strings.Builder
	for _, hunk := range file.TextFragments {
		patch.WriteString(hunk.String())
	}
	e.Patch = patch.String()
	return e
}

// unreadable says why a file of a diff has no text to review, or returns nil.
func unreadable(file *gitdiff.File) error {
	const typeBits, symlink, submodule = 0o170000, 0o120000, 0o160000
	mode := file.NewMode
	if mode == 0 {
		mode = file.OldMode
	}
	switch mode & typeBits {
	case symlink:
		return errors.New("it is a symbolic link")
	case submodule:
		return errors.New("it is a submodule")
	}
	return nil
}

func failing(err error) func() ([]byte, error) { return func() ([]byte, error) { return nil, err } }
