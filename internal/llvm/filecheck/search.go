package filecheck

import (
	"slices"
	"strings"
)

type pieceKind uint8

const (
	pieceText pieceKind = iota
	pieceRegex
	pieceOpen  // starts the capture numbered slot
	pieceClose // ends it
	pieceAgain // matches what it holds
)

// piece is one step of a pattern whose variables have been substituted.
type piece struct {
	kind  pieceKind
	text  string
	regex *node
	slot  int
	// revisit marks a piece whose outcome depends on a capture, not only on the position.
	revisit bool
	// tried is the last run of bytes all of whose ends have been followed.
	tried span
}

type span struct{ start, end int }

type visit struct{ piece, position int }

// searcher finds the leftmost, then longest, match of a row of pieces. Among
// matches of that length, each piece takes as much as it can, from left to right.
type searcher struct {
	budget    int
	pieces    []piece
	multiline bool

	text           string
	captures, best []span
	end            int
	visited        map[visit]bool
}

// bytesPerStep is how much plain scanning costs as much as one step of matching.
const bytesPerStep = 16

func (s *searcher) reset() {
	s.pieces, s.captures, s.multiline = s.pieces[:0], s.captures[:0], false
}

func (s *searcher) addText(text string) {
	s.multiline = s.multiline || strings.Contains(text, "\n")
	s.pieces = append(s.pieces, piece{text: text})
}

// addRegex spreads plain sequences, so that each of their atoms is greedy in turn.
func (s *searcher) addRegex(n *node) {
	s.budget--
	s.multiline = s.multiline || n.multiline
	if n.op != opSequence || !n.once() {
		s.pieces = append(s.pieces, piece{kind: pieceRegex, regex: n, tried: span{-1, -1}})
		return
	}
	for _, child := range n.children {
		if s.budget >= 0 {
			s.addRegex(child)
		}
	}
}

func (s *searcher) addAgain(slot int) {
	s.pieces = append(s.pieces, piece{kind: pieceAgain, slot: slot})
	for i := len(s.pieces) - 1; s.pieces[i].kind != pieceOpen || s.pieces[i].slot != slot; i-- {
		s.pieces[i].revisit = true
		s.budget--
	}
}

// find returns the match, and leaves its captures in best.
func (s *searcher) find(text string) (span, bool) {
	s.text, s.end, s.visited = text, -1, nil
	if first := s.pieces[0]; first.kind == pieceText {
		return s.findFrom(first.text)
	}
	needle := ""
	for _, p := range s.pieces {
		if len(p.text) > len(needle) && !s.multiline {
			needle = p.text
		}
	}
	// Only a line that holds the longest literal can match.
	for start := 0; start <= len(text) && s.budget >= 0; {
		hit := s.index(start, needle)
		if hit < 0 {
			break
		}
		start += strings.LastIndexByte(text[start:hit], '\n') + 1
		for ; start <= hit; start++ {
			s.try(0, start)
			if s.end >= 0 {
				return span{start, s.end}, true
			}
		}
	}
	return span{}, false
}

func (s *searcher) findFrom(lead string) (span, bool) {
	for start := 0; start <= len(s.text) && s.budget >= 0; start++ {
		if start = s.index(start, lead); start < 0 {
			break
		}
		s.try(1, start+len(lead))
		if s.end >= 0 {
			return span{start, s.end}, true
		}
	}
	return span{}, false
}

func (s *searcher) index(from int, needle string) int {
	i := strings.Index(s.text[from:], needle)
	if i < 0 {
		s.budget -= (len(s.text) - from) / bytesPerStep
		return -1
	}
	s.budget -= (i + len(needle)) / bytesPerStep
	return from + i
}

// try follows every way to match pieces[i:] at a position, and keeps the longest.
func (s *searcher) try(i, at int) {
	for ; i < len(s.pieces); i++ {
		if s.budget--; s.budget < 0 {
			return
		}
		p := &s.pieces[i]
		want := p.text
		switch p.kind {
		case pieceRegex:
			s.tryRegex(i, at)
			return
		case pieceOpen:
			s.captures[p.slot].start = at
		case pieceClose:
			s.captures[p.slot].end = at
		case pieceAgain:
			want = s.text[s.captures[p.slot].start:s.captures[p.slot].end]
		}
		s.budget -= len(want) / bytesPerStep
		if !strings.HasPrefix(s.text[at:], want) {
			return
		}
		at += len(want)
	}
	if at > s.end {
		s.end, s.best = at, append(s.best[:0], s.captures...)
	}
}

func (s *searcher) tryRegex(i, at int) {
	p := &s.pieces[i]
	switch {
	case p.regex.op == opSet:
		s.tryRun(i, at)
	case p.regex.op >= opLineStart:
		if p.regex.min == 0 || s.holds(p.regex.op, at) {
			s.try(i+1, at)
		}
	case p.revisit || s.firstVisit(visit{i, at}):
		for _, end := range slices.Backward(s.ends(p.regex, []int{at})) {
			s.try(i+1, end)
		}
	}
}

// maxVisits bounds memory. Forgetting a visit costs only steps.
const maxVisits = 1 << 16

func (s *searcher) firstVisit(v visit) bool {
	if s.visited[v] {
		return false
	}
	if s.visited == nil || len(s.visited) == maxVisits {
		s.visited = map[visit]bool{}
	}
	s.visited[v] = true
	return true
}

// tryRun matches a repeated set. It skips the ends that an earlier start in
// the same run has followed, which keeps patterns full of ".*" linear.
func (s *searcher) tryRun(i, at int) {
	p := &s.pieces[i]
	n := p.regex
	remember := n.max == unbounded && !p.revisit
	if remember && p.tried.start <= at && at <= p.tried.end {
		return
	}
	limit := at + min(n.max, len(s.text)-at)
	if remember && at < p.tried.start {
		limit = p.tried.start
	}
	end := at
	for end < limit && n.set.has(s.text[end]) {
		end++
	}
	s.budget -= end - at
	if remember && end == p.tried.start {
		end = min(end+n.min-1, p.tried.end)
		p.tried.start = at
	} else if remember {
		p.tried = span{at, end}
	}
	for ; end >= at+n.min; end-- {
		s.try(i+1, end)
	}
}

func (s *searcher) holds(anchor op, at int) bool {
	before, after := byte('\n'), byte('\n')
	if at > 0 {
		before = s.text[at-1]
	}
	if at < len(s.text) {
		after = s.text[at]
	}
	switch anchor {
	case opLineStart:
		return before == '\n'
	case opLineEnd:
		return after == '\n'
	case opWordStart:
		return !isNameByte(before) && isNameByte(after)
	}
	return isNameByte(before) && !isNameByte(after)
}

// ends returns, in order, where n can end if it starts at any of the positions.
func (s *searcher) ends(n *node, from []int) []int {
	for count := 0; count < n.min && len(from) > 0; count++ {
		from = s.endsOnce(n, from)
	}
	if n.min == n.max || len(from) == 0 {
		return from
	}
	all := slices.Clone(from)
	for count := n.min; count < n.max && len(from) > 0; count++ {
		var fresh []int
		for _, end := range s.endsOnce(n, from) {
			if i, seen := slices.BinarySearch(all, end); !seen {
				s.budget -= (len(all) - i) / bytesPerStep
				all, fresh = slices.Insert(all, i, end), append(fresh, end)
			}
		}
		from = fresh
	}
	return all
}

func (s *searcher) endsOnce(n *node, from []int) (to []int) {
	if s.budget -= 1 + len(from); s.budget < 0 {
		return nil
	}
	switch n.op {
	case opSequence:
		for i := 0; i < len(n.children) && len(from) > 0; i++ {
			from = s.ends(n.children[i], from)
		}
		return from
	case opChoice:
		for _, child := range n.children {
			to = append(to, s.ends(child, from)...)
		}
		slices.Sort(to)
		return slices.Compact(to)
	}
	for _, at := range from {
		if n.op != opSet && s.holds(n.op, at) {
			to = append(to, at)
		} else if at < len(s.text) && n.set.has(s.text[at]) {
			to = append(to, at+1)
		}
	}
	return to
}
