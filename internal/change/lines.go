package change

import (
	"sort"
)

// Range is the lines from First to Last, both included, counted from 1.
type Range struct{ First, Last int }

// Lines is a set of lines: rising ranges that neither overlap nor adjoin.
type Lines []Range

// Overlaps tells whether any line from first to last is in the set.
func (l Lines) Overlaps(first, last int) bool {
	r, ok := l.From(first)
	return ok && r.First <= last
}

// Contains tells whether every line from first to last is in the set.
func (l Lines) Contains(first, last int) bool {
	r, ok := l.From(first)
	return ok && r.First <= first && last <= r.Last
}

// Has tells whether a line is in the set.
func (l Lines) Has(line int) bool { return l.Overlaps(line, line) }

// From returns the first range that ends at or after a line.
func (l Lines) From(line int) (Range, bool) {
	i := sort.Search(len(l), func(i int) bool { return l[i].Last >= line })
	if i == len(l) {
		return Range{}, false
	}
	return l[i], true
}

// add extends the set by lines that do not start before its last range.
func (l *Lines) add(first, last int) {
	first = max(first, 1)
	if n := len(*l); n > 0 && first <= (*l)[n-1].Last+1 {
		(*l)[n-1].Last = max((*l)[n-1].Last, last)
	} else if first <= last {
		*l = append(*l, Range{first, last})
	}
}
