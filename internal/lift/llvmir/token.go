package llvmir

import (
	"slices"
	"strings"

	"reviewbot/internal/lift/pattern"
)

type tokenKind uint8

const (
	// word is a keyword, number, string or punctuation mark.
	word tokenKind = iota
	// value, block and namedType all start with %. A block's label is a block too.
	value
	block
	namedType
	global
	attributeGroup
	metadata
)

var sigils = map[byte]tokenKind{'%': value, '@': global, '#': attributeGroup, '!': metadata}

type token struct {
	kind tokenKind
	// text has no sigil.
	text string
	// lead is what is printed before text: any blank, and any sigil.
	lead string
}

func (t token) is(words ...string) bool { return t.kind == word && slices.Contains(words, t.text) }

// line is the tokens of one directive.
type line struct {
	number int
	tokens []token
}

// at returns a token, or an empty word beyond either end.
func (l line) at(i int) token {
	if i < 0 || i >= len(l.tokens) {
		return token{}
	}
	return l.tokens[i]
}

func (l line) isLabel() bool { return len(l.tokens) == 2 && l.tokens[1].is(":") }

func (l line) definesValue() bool { return l.at(0).kind == value && l.at(1).is("=") }

func (l line) has(words ...string) bool {
	return slices.ContainsFunc(l.tokens, func(t token) bool { return t.is(words...) })
}

// closing returns the index of the bracket that closes the one at open, or -1.
func (l line) closing(open int) int {
	depth := 0
	for i := open; i < len(l.tokens); i++ {
		if depth += nesting(l.tokens[i]); depth == 0 {
			return i
		}
	}
	return -1
}

func nesting(t token) int {
	switch {
	case t.is("(", "[", "{", "<"):
		return 1
	case t.is(")", "]", "}", ">"):
		return -1
	}
	return 0
}

// tokenize splits an expanded directive, up to any comment.
func tokenize(number int, text string) line {
	l := line{number: number}
	for {
		start := len(text) - len(strings.TrimLeft(text, " \t"))
		if start == len(text) || text[start] == ';' {
			break
		}
		kind, hasSigil := sigils[text[start]]
		if hasSigil && nameLength(text[start+1:]) > 0 {
			start++
		} else {
			kind = word
		}
		end := start + max(nameLength(text[start:]), 1)
		l.tokens = append(l.tokens, token{kind: kind, lead: text[:start], text: text[start:end]})
		text = text[end:]
	}
	l.classifyLocals()
	return l
}

func nameLength(text string) int {
	if strings.HasPrefix(text, `"`) {
		return strings.IndexByte(text[1:], '"') + 2
	}
	for i := range len(text) {
		c := text[i]
		if letter := c | 0x20; (letter < 'a' || letter > 'z') && !strings.ContainsRune("0123456789_.$-+"+pattern.Mark, rune(c)) {
			return i
		}
	}
	return len(text)
}

// classifyLocals goes by position, as one variable may be a type here and a value there.
func (l line) classifyLocals() {
	if l.isLabel() {
		l.tokens[0].kind, l.tokens[0].lead = block, ""
		return
	}
	isPhi, braces := l.has("phi"), 0
	for i, t := range l.tokens {
		switch {
		case t.is("{", "}"):
			braces += nesting(t)
		case t.kind != value:
		case l.at(i - 1).is("label"), isPhi && l.at(i-1).is(",") && l.at(i+1).is("]"):
			l.tokens[i].kind = block
		case braces > 0 || l.holdsTypeAt(i):
			l.tokens[i].kind = namedType
		}
	}
}

// followValues are the words that may follow a value after a blank. Any other follows a type.
var followValues = []string{
	"=", "to", "unwind", "]", "[", "syncscope", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst",
}

func (l line) holdsTypeAt(i int) bool {
	before, after := l.at(i-1), l.at(i+1)
	if before.is("(") {
		before = l.at(i - 2)
	}
	if before.is("alloca", "load", "volatile", "atomic", "getelementptr", "inbounds", "nuw", "nusw", "x", "to", "phi",
		"landingpad", "byval", "byref", "sret", "inalloca", "preallocated", "elementtype") {
		return true
	}
	startsOperand := after.text != "" && after.lead != "" && !after.is(followValues...)
	return startsOperand || after.is("*")
}
