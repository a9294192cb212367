package lit

import (
	"path"
	"slices"
	"strings"
)

// Part is the test file, or a piece that split-file cuts from it.
type Part struct {
	// Name is empty for the whole file.
	Name string
	Text string
	// Offset is added to a line of Text to give the line of the test file.
	Offset int
}

// Part returns the text behind a path of a RUN line: "%s", or one of the Parts.
func (t *Test) Part(name string) (Part, bool) {
	if name == "%s" || name == "%/s" {
		return Part{Text: t.text}, true
	}
	name = path.Clean(name)
	for _, part := range t.Parts {
		// A bare name follows a "cd" into the directory.
		inDir := func(dir string) bool { return name == path.Join(dir, part.Name) }
		if name == part.Name || slices.ContainsFunc(t.splitDirs, inDir) {
			return part, true
		}
	}
	return Part{}, false
}

func (t *Test) split() {
	for _, c := range t.Commands() {
		if args := c.Positional(); c.Tool == "split-file" && len(args) == 2 && args[0] == "%s" {
			t.splitDirs = append(t.splitDirs, args[1])
		}
	}
	if len(t.splitDirs) == 0 {
		return
	}
	number, start, at := 0, 0, 0
	for line := range strings.Lines(t.text) {
		number++
		at += len(line)
		if name, ok := partName(line); ok {
			t.Parts, start = append(t.Parts, Part{Name: name, Offset: number}), at
		} else if len(t.Parts) > 0 {
			t.Parts[len(t.Parts)-1].Text = t.text[start:at]
		}
	}
}

// partName reads a marker: "//" or any one character, then "--- " and the name.
func partName(line string) (string, bool) {
	rest, ok := strings.CutPrefix(line, "//")
	if !ok {
		rest = line[1:]
	}
	name, ok := strings.CutPrefix(rest, "--- ")
	return strings.TrimSpace(name), ok
}
