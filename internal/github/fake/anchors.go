package fake

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"reviewbot/internal/change"
)

// draftComment is an inline comment of a review that is being created.
type draftComment struct {
	Path, Body, Side string
	Line             int
	StartLine        int    `json:"start_line"`
	StartSide        string `json:"start_side"`
}

// objection returns why GitHub would refuse the comment, if it would.
func (c draftComment) objection(files []changedFile) string {
	i := slices.IndexFunc(files, func(f changedFile) bool { return f.path == c.Path })
	if i < 0 {
		return "Path could not be resolved"
	}
	patch := files[i].patch
	hunk := hunkAt(patch, c.Side, c.Line)
	switch {
	case patch == "":
		return "path diff too large"
	case hunk < 0:
		return "Line could not be resolved"
	case c.StartLine >= c.Line:
		return "Start line must precede the end line"
	case c.StartLine != 0 && hunkAt(patch, c.StartSide, c.StartLine) != hunk:
		return "start line must be part of the same hunk as the line"
	case c.Body == "":
		return "Body is required"
	case utf8.RuneCountInString(c.Body) > maxBody:
		return bodyTooLong
	}
	return ""
}

// The product's own reader of hunks is not used here, so that a fault in it shows.
var hunkHeader = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)

// hunkAt returns the index of the hunk that shows a line, or -1.
func hunkAt(patch, side string, line int) int {
	column, ok := map[string]int{"LEFT": 1, "RIGHT": 3}[side]
	if !ok {
		return -1
	}
	return slices.IndexFunc(hunkHeader.FindAllStringSubmatch(patch, -1), func(header []string) bool {
		first, _ := strconv.Atoi(header[column])
		count, _ := strconv.Atoi(cmp.Or(header[column+1], "1"))
		return first <= line && line < first+count
	})
}

// follow moves a comment with its line from one commit to the next, or outdates it.
func (c *Comment) follow(from, to *commit) {
	before, after := from.tree[c.Path], to.tree[c.Path]
	if c.Line == 0 || before == after {
		return
	}
	moved := 0
	diff, err := change.ParseDiff(change.ComputePatch(before, after))
	if err == nil && !diff.Removed.Overlaps(cmp.Or(c.StartLine, c.Line), c.Line) {
		kept := keptLines(before, diff.Removed)
		moved = keptLines(after, diff.Added)[slices.Index(kept, c.Line)]
	}
	if c.StartLine != 0 && moved != 0 {
		c.StartLine += moved - c.Line
	} else {
		c.StartLine = 0
	}
	c.Line = moved
}

func keptLines(text string, changed change.Lines) []int {
	var kept []int
	line := 0
	for range strings.Lines(text) {
		line++
		if !changed.Has(line) {
			kept = append(kept, line)
		}
	}
	return kept
}
