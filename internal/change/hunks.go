package change

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// Hunk is one hunk of a unified diff.
type Hunk = gitdiff.TextFragment

// ParseHunks reads hunks without file headers.
func ParseHunks(patch string) ([]*Hunk, error) {
	if patch == "" {
		return nil, nil
	}
	// GitHub drops the patch's last newline.
	files, _, err := gitdiff.Parse(strings.NewReader("--- a\n+++ a\n" + strings.TrimSuffix(patch, "\n") + "\n"))
	if err != nil {
		return nil, fmt.Errorf("its hunks are malformed: %w", err)
	}
	if len(files) != 1 {
		return nil, errors.New("its hunks are malformed: they do not start with @@")
	}
	return files[0].TextFragments, nil
}

// firstLines returns where a hunk starts in the base and in the head. The
// header of an empty side names the line before it.
func firstLines(h *Hunk) (base, head int) {
	base, head = int(h.OldPosition), int(h.NewPosition)
	if h.OldLines == 0 {
		base++
	}
	if h.NewLines == 0 {
		head++
	}
	return base, head
}

// Side is one side of a hunk: its lines, with their ends, and the number of the first.
type Side struct {
	First int
	Lines []string
}

// Sides splits a hunk into what it expects and what it leaves.
func Sides(h *Hunk) (base, head Side) {
	base.First, head.First = firstLines(h)
	for _, line := range h.Lines {
		if line.Old() {
			base.Lines = append(base.Lines, line.Line)
		}
		if line.New() {
			head.Lines = append(head.Lines, line.Line)
		}
	}
	return base, head
}

var errHunkMismatch = errors.New("the hunks do not match the file")

// revertExactly undoes a patch, provided that the result is sure to be the base, byte for byte.
func revertExactly(head, patch string) (string, error) {
	// JSON turns bytes that are not UTF-8 into this character.
	if strings.Contains(patch, "\uFFFD") {
		return "", errHunkMismatch
	}
	hunks, err := ParseHunks(patch)
	if err != nil {
		return "", err
	}
	lines := slices.Collect(strings.Lines(head))
	var base []string
	next := 0
	for _, hunk := range hunks {
		before, after := Sides(hunk)
		start := after.First - 1
		if start < next || start > len(lines)-len(after.Lines) || !slices.Equal(lines[start:][:len(after.Lines)], after.Lines) {
			return "", errHunkMismatch
		}
		base = append(append(base, lines[next:start]...), before.Lines...)
		next = start + len(after.Lines)
	}
	return strings.Join(append(base, lines[next:]...), ""), nil
}
