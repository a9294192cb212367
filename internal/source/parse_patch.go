package source

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
)

// parsePatch reads a diff, a mail or a series of mails, as git and diff write them.
func parsePatch(text string) ([]*gitdiff.File, error) {
	if combinedDiff.MatchString(text) {
		return nil, errors.New("it is the combined diff of a merge; make a plain one with `git diff A...B`")
	}
	// An editor or a shell may have dropped the last newline.
	text = strings.TrimSuffix(text, "\n") + "\n"
	text = gitHeader.ReplaceAllStringFunc(text, addPrefixes)
	files, _, err := gitdiff.Parse(strings.NewReader(text))
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is not a valid diff (%s); make it again with `git diff`", strings.TrimPrefix(err.Error(), "gitdiff: "))
	case len(files) == 0 && strings.Contains(text, "\x1b["):
		return nil, errors.New("it holds colour codes; make it again with `git diff --no-color`")
	case len(files) == 0:
		return nil, errors.New("it is not a diff; pass the output of `git diff` or `git format-patch`")
	}
	if err := checkHunkLengths(text, files); err != nil {
		return nil, err
	}
	if !gitHeader.MatchString(text) {
		stripPrefixes(text, files)
	}
	return files, nil
}

// commitStart begins a mail of git format-patch, or an entry of git log.
var commitStart = regexp.MustCompile(`(?m)^(From|commit) [0-9a-f]{40}`)

// commitsOf returns the messages of the commits in a patch.
func commitsOf(text string) []change.Commit {
	starts := commitStart.FindAllStringIndex(text, -1)
	if len(starts) == 0 {
		starts = [][]int{{0}}
	}
	var commits []change.Commit
	for _, start := range starts {
		preamble, _, _ := strings.Cut(text[start[0]:], "\ndiff --git ")
		if header, err := gitdiff.ParsePatchHeader(preamble); err == nil && header.Title != "" {
			commits = append(commits, change.Commit{Title: header.Title, Body: header.Body})
		}
	}
	return commits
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

var (
	gitHeader = regexp.MustCompile(`(?m)^diff --git (.*)\n((?:(?:old|new|deleted|similarity|dissimilarity|rename|copy|index) .*\n)*)` +
		`(?:--- (.*)\n\+\+\+ (.*)\n)?`)
	renameLines = regexp.MustCompile(`(?m)^(?:rename|copy) from (.*)\n(?:rename|copy) to (.*)$`)
)

// addPrefixes gives a header written under --no-prefix its a/ and b/, since the
// parser drops the first directory of every name.
func addPrefixes(header string) string {
	parts := gitHeader.FindStringSubmatch(header)
	names, extended, minus, plus := parts[1], parts[2], parts[3], parts[4]
	from, to := names[:len(names)/2], names[:len(names)/2]
	if rename := renameLines.FindStringSubmatch(extended); rename != nil {
		from, to = rename[1], rename[2]
	}
	if names != from+" "+to {
		return header
	}
	header = fmt.Sprintf("diff --git %s %s\n%s", prefixed("a/", from), prefixed("b/", to), extended)
	if minus != "" {
		header += fmt.Sprintf("--- %s\n+++ %s\n", prefixed("a/", minus), prefixed("b/", plus))
	}
	return header
}

func prefixed(prefix, name string) string {
	if name == "/dev/null" {
		return name
	}
	if unquoted, ok := strings.CutPrefix(name, `"`); ok {
		return `"` + prefix + unquoted
	}
	return prefix + name
}

var plainHeader = regexp.MustCompile(`(?m)^--- ([^/\n]*)/.*\n\+\+\+ ([^/\n]*)/`)

// stripPrefixes drops a/ and b/, or the two trees' names, from a diff that git did not write.
func stripPrefixes(text string, files []*gitdiff.File) {
	hasPrefixes := false
	for _, header := range plainHeader.FindAllStringSubmatch(text, -1) {
		before, after := header[1], header[2]
		hasPrefixes = hasPrefixes || before == "a" || after == "b" || before != after && before != "" && after != ""
	}
	for _, file := range files {
		for _, name := range []*string{&file.OldName, &file.NewName} {
			*name = strings.TrimPrefix(*name, "./")
			if _, rest, ok := strings.Cut(*name, "/"); ok && hasPrefixes {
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
		return finding.Problem("it is a symbolic link")
	case submodule:
		return finding.Problem("it is a submodule")
	}
	return nil
}

func failing(err error) func() ([]byte, error) { return func() ([]byte, error) { return nil, err } }
