package filecheck

import (
	"errors"
	"maps"
	"math/big"
	"slices"
	"strings"
)

type variables struct {
	texts   map[string]string
	numbers map[string]*big.Int
}

// clearLocals forgets the variables whose names do not start with "$".
func (v variables) clearLocals() {
	maps.DeleteFunc(v.texts, func(name, _ string) bool { return name[0] != '$' })
	maps.DeleteFunc(v.numbers, func(name string, _ *big.Int) bool { return name[0] != '$' })
}

// matcher matches single directives against one input, and keeps their variables.
type matcher struct {
	options Options
	input   string
	// searched is the input, in lower case if case is ignored.
	searched string
	vars     variables
	searcher searcher
	// captured holds, by slot, the parts of the current pattern that define a variable.
	captured []*Part
}

var (
	errNotFound = errors.New("expected string not found in input")

	lineStart  = &node{op: opLineStart, min: 1, max: 1}
	lineEnd    = &node{op: opLineEnd, min: 1, max: 1}
	someSpaces = &node{op: opSet, max: unbounded, set: byteSet{1 << ' '}}
)

// find returns the first match of d within a part of the input.
func (m *matcher) find(d *Directive, within span) (span, error) {
	if err := m.load(d); err != nil {
		return span{}, err
	}
	found, ok := m.searcher.find(m.searched[within.start:within.end])
	if m.searcher.budget < 0 {
		return span{}, ErrBudget
	}
	if !ok {
		return span{}, errNotFound
	}
	if d.Kind == Empty {
		found.start++ // The line break belongs to the line before.
	}
	return span{within.start + found.start, within.start + found.end}, m.store(m.input[within.start:])
}

func (m *matcher) load(d *Directive) error {
	s := &m.searcher
	s.reset()
	s.budget -= 1 + len(d.Parts)
	m.captured = m.captured[:0]
	if d.Kind == Empty {
		s.addText("\n")
		s.addRegex(lineEnd)
		return nil
	}
	fullLine := m.options.MatchFullLines && d.Kind != Not && !d.Verbatim
	if fullLine {
		s.addRegex(lineStart)
		m.addMargin()
	}
	for i := range d.Parts {
		if err := m.addPart(&d.Parts[i]); err != nil {
			return err
		}
	}
	if fullLine {
		m.addMargin()
		s.addRegex(lineEnd)
	}
	// Empty variables alone make an empty regex, which LLVM's engine never matches.
	if !slices.ContainsFunc(s.pieces, func(p piece) bool { return p.kind != pieceText || p.text != "" }) && d.Parts[0].Kind == Use {
		return errNotFound
	}
	if len(s.pieces) == 0 {
		s.addText("")
	}
	return nil
}

func (m *matcher) addMargin() {
	if !m.options.StrictWhitespace {
		m.searcher.addRegex(someSpaces)
	}
}

func (m *matcher) addPart(part *Part) error {
	s := &m.searcher
	if part.sameLine {
		slot := len(m.captured) - 1
		for m.captured[slot].Name != part.Name {
			slot--
		}
		s.addAgain(slot)
		return nil
	}
	slot := len(m.captured)
	defines := part.Name != "" && part.Kind != Use
	if defines {
		m.captured, s.captures = append(m.captured, part), append(s.captures, span{})
		s.pieces = append(s.pieces, piece{kind: pieceOpen, slot: slot})
	}
	if part.regex != nil {
		s.addRegex(part.regex)
	} else if err := m.addValue(part); err != nil {
		return err
	}
	if defines {
		s.pieces = append(s.pieces, piece{kind: pieceClose, slot: slot})
	}
	return nil
}

func (m *matcher) addValue(part *Part) error {
	text, err := m.vars.valueOf(part)
	if m.searcher.budget -= len(text) / bytesPerStep; m.searcher.budget < 0 {
		return ErrBudget
	}
	if m.options.IgnoreCase {
		text = lowerASCII(text)
	}
	m.searcher.addText(text)
	return err
}

func (v variables) valueOf(part *Part) (string, error) {
	switch part.Kind {
	case Use:
		text, defined := v.texts[part.Name]
		if !defined {
			return "", undefinedVariable(part.Name)
		}
		return text, nil
	case Numeric:
		value, err := part.numeric.value.evaluate(v.numbers)
		if err != nil {
			return "", err
		}
		return part.numeric.format.print(value)
	}
	return part.Text, nil
}

// store sets the variables of the last match, whose offsets count from the start of text.
func (m *matcher) store(text string) error {
	for slot, part := range m.captured {
		at := m.searcher.best[slot]
		if part.Kind == Definition {
			m.vars.texts[part.Name] = text[at.start:at.end]
			continue
		}
		value, err := part.numeric.format.read(text[at.start:at.end])
		if err != nil {
			return err
		}
		m.vars.numbers[part.Name] = value
	}
	return nil
}

// nextLine returns the start of the following line if only blanks are left on this one.
func (m *matcher) nextLine(at int) int {
	rest := strings.TrimLeft(m.input[at:], blanks)
	if len(rest) > 1 && rest[0] == '\n' {
		return len(m.input) - len(rest) + 1
	}
	return at
}
