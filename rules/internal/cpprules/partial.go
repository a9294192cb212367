package cpprules

import (
	"reviewbot/internal/change"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/rules/internal/engine"
)

// cppText returns the text to parse: the file, or its hunks completed into functions.
func cppText(s *engine.Source) string {
	if !s.File.Partial {
		return s.Text
	}
	hunks, _ := change.ParseHunks(s.File.Patch) // The diff was read from the same patch.
	var excerpts []syntax.Excerpt
	for _, hunk := range hunks {
		side, head := change.Sides(hunk)
		if !s.AtBase {
			side = head
		}
		excerpts = append(excerpts, syntax.Excerpt{First: side.First, Last: side.First + len(side.Lines) - 1, Heading: hunk.Comment})
	}
	return syntax.Complete(s.Text, excerpts, s.Changed.Has)
}

// seesEndOf tells whether a block ends in the file's own text, and not where a hunk is cut off.
func (p *pass) seesEndOf(block *syntax.Node) bool {
	line := p.code.Line(block.End - 1)
	return !p.File.Partial || line <= len(p.Lines) && p.Lines[line-1] != ""
}
