package change

import (
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/rogpeppe/go-internal/diff"
)

// Diff is where a change touches one file.
type Diff struct {
	// Added numbers lines as the head does, and Removed as the base does.
	Added, Removed Lines
	// HeadTouched is Added and the lines on both sides of each removal;
	// BaseTouched is Removed and the lines on both sides of each insertion.
	HeadTouched, BaseTouched Lines
	// Hunks holds each hunk's lines in the head, context included. A comment
	// must lie within one.
	Hunks []Range
	// RemovedText is the removed lines, joined.
	RemovedText string
}

// ParseDiff reads hunks without file headers.
func ParseDiff(patch string) (*Diff, error) {
	hunks, err := ParseHunks(patch)
	if err != nil {
		return nil, err
	}
	d := &Diff{}
	var removed strings.Builder
	for _, hunk := range hunks {
		base, head := firstLines(hunk)
		if hunk.NewLines > 0 {
			d.Hunks = append(d.Hunks, Range{head, head + int(hunk.NewLines) - 1})
		}
		for i, line := range hunk.Lines {
			switch line.Op {
			case gitdiff.OpContext:
				base, head = base+1, head+1
			case gitdiff.OpAdd:
				d.Added.add(head, head)
				d.HeadTouched.add(head, head)
				if i == 0 || hunk.Lines[i-1].Op == gitdiff.OpContext {
					d.BaseTouched.add(base-1, base)
				}
				head++
			case gitdiff.OpDelete:
				d.Removed.add(base, base)
				d.BaseTouched.add(base, base)
				if i+1 == len(hunk.Lines) || hunk.Lines[i+1].Op == gitdiff.OpContext {
					d.HeadTouched.add(head-1, head)
				}
				removed.WriteString(line.Line)
				base++
			}
		}
	}
	d.RemovedText = removed.String()
	return d, nil
}

func diffOfNewFile(text string) *Diff {
	var all Lines
	all.add(1, CountLines(text))
	return &Diff{Added: all, HeadTouched: all, Hunks: all}
}

// InOneHunk tells whether a comment can span the lines from first to last.
func (d *Diff) InOneHunk(first, last int) bool { return Lines(d.Hunks).Contains(first, last) }

// ComputePatch returns the hunks that turn base into head, without file headers.
func ComputePatch(base, head string) string {
	patch := string(diff.Diff("base", []byte(base), "head", []byte(head)))
	_, hunks, _ := strings.Cut(patch, "+++ head\n")
	return hunks
}

// CountLines counts a text's lines, a last one without a newline included.
func CountLines(text string) int {
	if text == "" {
		return 0
	}
	return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
}
