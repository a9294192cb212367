package rules

import (
	"reviewbot/internal/change"
	"reviewbot/internal/cpp"
)

// cppText returns the text to parse: the file, or its hunks completed into functions.
func (s *source) cppText() string {
	if !s.file.Partial {
		return s.text
	}
	hunks, _ := change.ParseHunks(s.file.Patch) // The diff was read from the same patch.
	var excerpts []cpp.Excerpt
	for _, hunk := range hunks {
		side, head := change.Sides(hunk)
		if !s.atBase {
			side = head
		}
		excerpts = append(excerpts, cpp.Excerpt{First: side.First, Last: side.First + len(side.Lines) - 1, Heading: hunk.Comment})
	}
	return cpp.Complete(s.text, excerpts, s.changed.Has)
}

// seesEndOf tells whether a block ends in the file's own text, and not where a hunk is cut off.
func (p *cppPass) seesEndOf(block *cpp.Node) bool {
	line := p.code.Line(block.End - 1)
	return !p.file.Partial || line <= len(p.lines) && p.lines[line-1] != ""
}
