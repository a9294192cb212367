package source

import (
	"slices"
	"strings"

	"reviewbot/internal/change"
)

type direction bool

const (
	forward  direction = true
	backward direction = false
)

type applied struct {
	text string
	// exact is false if a hunk applied at other lines than it names.
	exact bool
}

// applyHunks patches a decoded text. Like git, it looks for each hunk near the
// line that it names, since a checkout is seldom at the patch's own base.
func applyHunks(text string, hunks []*change.Hunk, way direction) (applied, bool) {
	lines := slices.Collect(strings.Lines(text))
	var out []string
	next, offset, exact := 0, 0, true
	for _, hunk := range hunks {
		from, to := change.Sides(hunk)
		if way == backward {
			from, to = to, from
		}
		start, ok := locate(lines, withoutByteOrderMark(from), from.First-1+offset, next)
		if !ok {
			return applied{}, false
		}
		offset = start - (from.First - 1)
		exact = exact && offset == 0
		out = append(append(out, lines[next:start]...), withoutByteOrderMark(to)...)
		next = start + len(from.Lines)
	}
	return applied{strings.Join(append(out, lines[next:]...), ""), exact}, true
}

// locate returns the index nearest to guess, and not below first, at which wanted stands in lines.
func locate(lines, wanted []string, guess, first int) (int, bool) {
	last := len(lines) - len(wanted)
	if last < first {
		return 0, false
	}
	guess = min(max(guess, first), last)
	for distance := 0; guess-distance >= first || guess+distance <= last; distance++ {
		for _, at := range [...]int{guess + distance, guess - distance} {
			if first <= at && at <= last && slices.Equal(lines[at:][:len(wanted)], wanted) {
				return at, true
			}
		}
	}
	return 0, false
}

func withoutByteOrderMark(side change.Side) []string {
	if side.First == 1 && len(side.Lines) > 0 {
		side.Lines[0] = strings.TrimPrefix(side.Lines[0], "\uFEFF")
	}
	return side.Lines
}

// maxPartialLines is far above any real file, and stops a hunk header from claiming gigabytes.
const maxPartialLines = 2_000_000

// spread returns one side of the hunks at their own line numbers, with blank lines between.
func spread(hunks []*change.Hunk, way direction) ([]byte, error) {
	var text []byte
	line := 1
	for _, hunk := range hunks {
		side, head := change.Sides(hunk)
		if way == forward {
			side = head
		}
		if side.First < 0 || side.First > maxPartialLines {
			return nil, change.ErrTooLarge
		}
		for ; line < side.First; line++ {
			text = append(text, '\n')
		}
		text = append(text, strings.Join(side.Lines, "")...)
		line += len(side.Lines)
	}
	return text, nil
}
