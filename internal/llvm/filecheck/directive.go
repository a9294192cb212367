package filecheck

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Kind is what a directive's suffix makes of it.
type Kind int

// The kinds of directive. CHECK-COUNT-n is Plain, with a Count.
const (
	Plain Kind = iota
	Next
	Same
	Not
	Dag
	Label
	Empty
)

var suffixes = [...]string{Next: "NEXT", Same: "SAME", Not: "NOT", Dag: "DAG", Label: "LABEL", Empty: "EMPTY"}

// Suffixes returns the words that may follow a prefix and a hyphen, bar COUNT-n.
func Suffixes() []string { return slices.Clone(suffixes[Next:]) }

// Directive is one CHECK line.
type Directive struct {
	Prefix string
	Kind   Kind
	// Count is how often the pattern must match: 1, or the n of COUNT-n.
	Count int
	// Verbatim is set by the {LITERAL} modifier.
	Verbatim bool
	// Line counts from 1. It is 0 for --implicit-check-not.
	Line int
	// Text is the pattern, with runs of blanks made one unless whitespace is strict.
	Text string
	// Parts is the parsed Text. Parse fills it, and Scan does not.
	Parts []Part
}

// Name returns the directive as it is spelt before its colon.
func (d *Directive) Name() string {
	switch {
	case d.Count > 1:
		return fmt.Sprintf("%s-COUNT-%d", d.Prefix, d.Count)
	case d.Kind == Plain:
		return d.Prefix
	}
	return d.Prefix + "-" + suffixes[d.Kind]
}

// Scan yields the directives that the options enable, without reading their
// patterns. One whose name FileCheck rejects comes with an error, and the scan goes on.
func Scan(text string, o Options) iter.Seq2[Directive, error] {
	return func(yield func(Directive, error) bool) {
		s := newScanner(o)
		number := 0
		for line := range strings.Lines(text) {
			number++
			// FileCheck ends a pattern at a lone carriage return too, but does not count it as a line.
			for piece := range strings.SplitSeq(strings.TrimSuffix(line, "\n"), "\r") {
				d, found, err := s.find(piece)
				d.Line = number
				if found && !yield(d, err) {
					return
				}
			}
		}
	}
}

type scanner struct {
	options  Options
	comments []string
	// prefixes holds the check and comment prefixes, and lengths their lengths by first byte, in rising order.
	prefixes map[string]bool
	lengths  [256][]int
}

func newScanner(o Options) *scanner {
	s := &scanner{options: o, comments: o.activeCommentPrefixes(), prefixes: map[string]bool{}}
	for _, prefix := range slices.Concat(o.ActivePrefixes(), s.comments) {
		if prefix == "" {
			continue
		}
		s.prefixes[prefix] = true
		if i, known := slices.BinarySearch(s.lengths[prefix[0]], len(prefix)); !known {
			s.lengths[prefix[0]] = slices.Insert(s.lengths[prefix[0]], i, len(prefix))
		}
	}
	return s
}

// longestPrefix returns the prefix that text starts with, or nothing.
func (s *scanner) longestPrefix(text string) string {
	lengths := s.lengths[text[0]]
	fitting, _ := slices.BinarySearch(lengths, wordLength(text)+1)
	for _, length := range slices.Backward(lengths[:fitting]) {
		if s.prefixes[text[:length]] {
			return text[:length]
		}
	}
	return ""
}

// find returns the first directive of a line, unless a comment prefix comes before it.
func (s *scanner) find(line string) (Directive, bool, error) {
	for i := range len(line) {
		if s.lengths[line[i]] == nil || i > 0 && isWordByte(line[i-1]) {
			continue
		}
		d := Directive{Prefix: s.longestPrefix(line[i:]), Count: 1}
		if d.Prefix == "" {
			continue
		}
		rest := line[i+len(d.Prefix):]
		if slices.Contains(s.comments, d.Prefix) {
			if strings.HasPrefix(rest, ":") {
				break
			}
			continue
		}
		if pattern, ok, err := d.readSuffix(rest); ok {
			d.Text = s.options.cleanPattern(pattern)
			return d, true, err
		}
	}
	return Directive{}, false, nil
}

func (o Options) cleanPattern(pattern string) string {
	switch {
	case !o.StrictWhitespace:
		return collapseBlanks(strings.Trim(pattern, blanks))
	case o.MatchFullLines:
		return pattern
	}
	return strings.Trim(pattern, blanks)
}

var badNots = []string{"DAG-NOT:", "NOT-DAG:", "NEXT-NOT:", "NOT-NEXT:", "SAME-NOT:", "NOT-SAME:", "EMPTY-NOT:", "NOT-EMPTY:"}

// readSuffix reads from the end of the prefix to the colon, and returns what follows.
func (d *Directive) readSuffix(rest string) (pattern string, ok bool, err error) {
	if after, found := strings.CutPrefix(rest, "_"); found {
		pattern, ok, _ = d.readKind(after)
		return pattern, ok, fmt.Errorf("misspelled directive: %s takes a hyphen, not an underscore", d.Prefix)
	}
	if after, found := strings.CutPrefix(rest, "-"); found {
		return d.readKind(after)
	}
	pattern, ok = d.readModifiers(rest)
	return pattern, ok, nil
}

func (d *Directive) readKind(rest string) (pattern string, ok bool, err error) {
	if after, found := strings.CutPrefix(rest, "COUNT-"); found {
		digits, after := cutWhile(after, isDigit)
		count, err := strconv.ParseInt(digits, 10, 32)
		if err != nil || count == 0 || !strings.HasPrefix(after, ":") && !strings.HasPrefix(after, "{") {
			return "", true, errors.New("invalid count after -COUNT-")
		}
		d.Count = int(count)
		pattern, ok = d.readModifiers(after)
		return pattern, ok, nil
	}
	if slices.ContainsFunc(badNots, func(bad string) bool { return strings.HasPrefix(rest, bad) }) {
		return "", true, errors.New("-NOT cannot be combined with another suffix")
	}
	for kind := Next; kind <= Empty; kind++ {
		if after, found := strings.CutPrefix(rest, suffixes[kind]); found {
			d.Kind = kind
			pattern, ok = d.readModifiers(after)
			break
		}
	}
	return pattern, ok, nil
}

func (d *Directive) readModifiers(rest string) (pattern string, ok bool) {
	if pattern, ok = strings.CutPrefix(rest, ":"); ok {
		return pattern, true
	}
	for rest, ok = strings.CutPrefix(rest, "{"); ok; rest, ok = strings.CutPrefix(rest, ",") {
		if rest, d.Verbatim = strings.CutPrefix(strings.TrimLeft(rest, blanks), "LITERAL"); !d.Verbatim {
			return "", false
		}
		rest = strings.TrimLeft(rest, blanks)
	}
	pattern, ok = strings.CutPrefix(rest, "}:")
	return pattern, ok && d.Verbatim
}
