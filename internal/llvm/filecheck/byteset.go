package filecheck

import (
	"errors"
	"fmt"
	"strings"
)

type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]&(1<<(c&63)) != 0 }

func (s *byteSet) add(low, high byte) {
	for c := int(low); c <= int(high); c++ {
		s[c>>6] |= 1 << (c & 63)
	}
}

// invert leaves the newline out, as both "." and "[^…]" do.
func (s *byteSet) invert() {
	s.add('\n', '\n')
	for i := range s {
		s[i] = ^s[i]
	}
}

func (s *byteSet) foldCase() {
	for lower := byte('a'); lower <= 'z'; lower++ {
		if upper := lower &^ 0x20; s.has(lower) || s.has(upper) {
			s.add(lower, lower)
			s.add(upper, upper)
		}
	}
}

// classRanges holds each class as pairs of first and last bytes.
var classRanges = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "  \t\t", "cntrl": "\x01\x1f\x7f\x7f",
	"digit": "09", "graph": "!~", "lower": "az", "print": " ~",
	"punct": "!/:@[`{~", "space": "\t\r  ", "upper": "AZ", "xdigit": "09AFaf",
}

var (
	errBrackets = errors.New("brackets not balanced")
	errRange    = errors.New("invalid character range")
)

// bracket reads a bracket expression after its "[".
func (p *regexParser) bracket() (set byteSet, err error) {
	inverted := p.eat("^")
	if p.eat("]") {
		set.add(']', ']')
	} else if p.eat("-") {
		set.add('-', '-')
	}
	for !p.eat("]") {
		if p.eat("-]") {
			set.add('-', '-')
			break
		}
		if err := p.bracketTerm(&set); err != nil {
			return set, err
		}
	}
	if p.ignoreCase {
		set.foldCase()
	}
	if inverted {
		set.invert()
	}
	return set, nil
}

func (p *regexParser) bracketTerm(set *byteSet) error {
	if p.eat("-") {
		return errRange
	}
	if p.eat("[:") {
		name, rest, _ := strings.Cut(p.rest, ":]")
		ranges, known := classRanges[name]
		if !known {
			return fmt.Errorf("invalid character class %q", name)
		}
		for i := 0; i < len(ranges); i += 2 {
			set.add(ranges[i], ranges[i+1])
		}
		p.rest = rest
		return nil
	}
	low, err := p.bracketByte()
	high := low
	if err == nil && !strings.HasPrefix(p.rest, "-]") && p.eat("-") {
		high, err = p.bracketByte()
	}
	if err == nil && low > high {
		err = errRange
	}
	set.add(low, high)
	return err
}

// bracketByte reads a byte, which may be written [.c.] or [=c=].
func (p *regexParser) bracketByte() (byte, error) {
	closer := ""
	if p.eat("[.") {
		closer = ".]"
	} else if p.eat("[=") {
		closer = "=]"
	}
	if p.rest == "" {
		return 0, errBrackets
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	if !p.eat(closer) {
		return 0, errors.New("invalid collating element")
	}
	return c, nil
}
