package filecheck

import (
	"errors"
	"slices"
)

// blockWalk checks the directives of one block, in order, against its part of the input.
type blockWalk struct {
	*matcher
	implicitNots []*Directive
	// rest is the input that no directive has passed yet.
	rest span
	// nots must not match between the start of rest and the next match.
	nots    []*Directive
	matches []Match
	failure *Failure
}

var (
	errExcluded    = errors.New("excluded string found in input")
	errNotSameLine = errors.New("is not on the same line as the previous match")
	errNotNextLine = errors.New("is not on the line after the previous match")
)

func (w *blockWalk) fail(d *Directive, offset int, err error) error {
	w.failure = &Failure{Directive: d, Reason: err.Error(), offset: offset}
	return err
}

// check ends on nextLabel, which is the last thing in the block's input, or nil at the end of the file.
func (w *blockWalk) check(directives []*Directive, nextLabel *Directive) error {
	w.nots, w.matches = slices.Clone(w.implicitNots), make([]Match, 0, len(directives))
	for len(directives) > 0 {
		taken := 1
		var err error
		switch d := directives[0]; d.Kind {
		case Not:
			w.nots = append(w.nots, d)
		case Dag:
			for taken < len(directives) && directives[taken].Kind == Dag {
				taken++
			}
			err = w.checkDags(directives[:taken])
		default:
			err = w.checkInOrder(d)
		}
		if err != nil {
			return err
		}
		directives = directives[taken:]
	}
	if nextLabel != nil {
		return w.checkInOrder(nextLabel)
	}
	return w.advance(span{w.rest.end, w.rest.end})
}

func (w *blockWalk) checkInOrder(d *Directive) error {
	whole := span{end: w.rest.start}
	for i := range d.Count {
		found, err := w.find(d, span{whole.end, w.rest.end})
		if err != nil {
			return w.fail(d, w.expectedAt(d, whole.end), err)
		}
		if i == 0 {
			whole.start = found.start
		}
		whole.end = found.end
	}
	skipped := w.input[w.rest.start:whole.start]
	if d.Kind == Same && countLineBreaks(skipped, 1) != 0 {
		return w.fail(d, w.rest.start, errNotSameLine)
	}
	if (d.Kind == Next || d.Kind == Empty) && countLineBreaks(skipped, 2) != 1 {
		return w.fail(d, w.expectedAt(d, w.rest.start), errNotNextLine)
	}
	if err := w.advance(whole); err != nil {
		return err
	}
	w.nots = append(w.nots, w.implicitNots...)
	if d.Kind != Label {
		w.matches = append(w.matches, Match{Directive: d, offset: whole.start})
	}
	return nil
}

// expectedAt returns an offset on the line to show for d, given where the previous match ended.
func (w *blockWalk) expectedAt(d *Directive, previous int) int {
	switch d.Kind {
	case Same:
		return previous
	case Next, Empty:
		line, _ := cutWhile(w.input[previous:], func(c byte) bool { return c != '\n' })
		previous += len(line)
	}
	return w.nextLine(previous)
}

// advance moves past a match, if no pending NOT matches before it.
func (w *blockWalk) advance(match span) error {
	for _, d := range w.nots {
		found, err := w.find(d, span{w.rest.start, match.start})
		if err == nil {
			return w.fail(d, found.start, errExcluded)
		}
		if !errors.Is(err, errNotFound) {
			return w.fail(d, w.rest.start, err)
		}
	}
	w.nots, w.rest.start = w.nots[:0], match.end
	return nil
}

func (w *blockWalk) checkDags(group []*Directive) error {
	var taken []span
	whole := span{w.rest.end, w.rest.start}
	for _, d := range group {
		found, place, err := w.findApart(d, taken)
		if err != nil {
			return w.fail(d, w.nextLine(w.rest.start), err)
		}
		if !w.options.AllowDagOverlap {
			taken = slices.Insert(taken, place, found)
			w.searcher.budget -= len(taken) / bytesPerStep
		}
		w.matches = append(w.matches, Match{Directive: d, offset: found.start})
		whole = span{min(whole.start, found.start), max(whole.end, found.end)}
	}
	return w.advance(whole)
}

// findApart returns the first match that overlaps none of the sorted spans, and its place among them.
func (w *blockWalk) findApart(d *Directive, taken []span) (found span, place int, err error) {
	for from := w.rest.start; ; place++ {
		if found, err = w.find(d, span{from, w.rest.end}); err != nil {
			return found, 0, err
		}
		for place < len(taken) && taken[place].end <= found.start {
			place++
		}
		if place == len(taken) || found.end <= taken[place].start {
			return found, place, nil
		}
		from = taken[place].end
	}
}
