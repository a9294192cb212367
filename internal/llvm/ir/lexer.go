package ir

import (
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	tokEnd      tokenKind = iota
	tokInvalid            // text says why
	tokPunct              // one of =,*[]{}<>()|!: or ...
	tokWord               // keyword or type
	tokLabel              // name:
	tokLocal              // %name
	tokGlobal             // @name
	tokComdat             // $name
	tokMetadata           // !name or !0
	tokHash               // #0 or #dbg_value
	tokSummary            // ^0
	tokInt
	tokFloat
	tokString
)

type token struct {
	kind tokenKind
	// numbered marks a name that is an unquoted number.
	numbered bool
	// text lacks any sigil, quotes and escapes.
	text   string
	offset int
	pos    Pos
}

func (t token) identifier() identifier { return identifier{t.text, t.numbered} }

// lexer is a value, so a copy of it marks a place to come back to.
type lexer struct {
	src                     string
	offset, line, lineStart int
}

var nameBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = isDigit(byte(c)) || c|0x20 >= 'a' && c|0x20 <= 'z' || strings.ContainsRune("-$._", rune(c))
	}
	return table
}()

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isHexDigit(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' }

func isName(s string) bool {
	l := lexer{src: s}
	return s != "" && l.nameEnd(0) == len(s)
}

func isNumber(s string) bool {
	l := lexer{src: s}
	return s != "" && l.span(0, isDigit) == len(s)
}

func (l *lexer) at(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

// span returns the end of the run of accepted bytes that starts at i.
func (l *lexer) span(i int, accept func(byte) bool) int {
	for i < len(l.src) && accept(l.src[i]) {
		i++
	}
	return i
}

// nameEnd is span for the bytes of a name, which are most of a text.
func (l *lexer) nameEnd(i int) int {
	src := l.src
	for i < len(src) && nameBytes[src[i]] {
		i++
	}
	return i
}

// advance moves to end, over text that may hold line ends.
func (l *lexer) advance(end int) {
	passed := l.src[l.offset:end]
	if n := strings.Count(passed, "\n"); n > 0 {
		l.line += n
		l.lineStart = l.offset + strings.LastIndexByte(passed, '\n') + 1
	}
	l.offset = end
}

var mayBeSpace = [256]bool{0: true, '\n': true, ' ': true, '\t': true, '\r': true, ';': true, '/': true}

func (l *lexer) skipSpace() {
	for l.offset < len(l.src) {
		switch rest := l.src[l.offset:]; rest[0] {
		case '\n':
			l.offset++
			l.line, l.lineStart = l.line+1, l.offset
		case ' ', '\t', '\r', 0:
			l.offset++
		case ';':
			comment, _, _ := strings.Cut(rest, "\n")
			l.offset += len(comment)
		default:
			if !strings.HasPrefix(rest, "/*") {
				return
			}
			end := strings.Index(rest[2:], "*/")
			if end < 0 {
				return
			}
			l.advance(l.offset + end + 4)
		}
	}
}

func (l *lexer) next(t *token) {
	if l.at(l.offset) == ' ' {
		l.offset++
	}
	if mayBeSpace[l.at(l.offset)] {
		l.skipSpace()
	}
	t.kind, t.numbered, t.text = tokEnd, false, ""
	t.offset, t.pos = l.offset, Pos{l.line, l.offset - l.lineStart + 1}
	if l.offset == len(l.src) {
		return
	}
	switch c := l.src[l.offset]; c {
	case '=', ',', '*', '[', ']', '{', '}', '<', '>', '(', ')', '|', ':':
		l.take(t, tokPunct, l.offset+1)
	case '%':
		l.name(t, tokLocal)
	case '@':
		l.name(t, tokGlobal)
	case '#':
		l.name(t, tokHash)
	case '^':
		l.name(t, tokSummary)
	case '!':
		l.metadata(t)
	case '"':
		l.quoted(t, tokString)
		if t.kind == tokString && l.at(l.offset) == ':' {
			t.kind = tokLabel
			l.offset++
		}
	default:
		l.bare(t, c)
	}
}

func (l *lexer) take(t *token, kind tokenKind, end int) {
	t.kind, t.text, l.offset = kind, l.src[l.offset:end], end
}

func (l *lexer) invalid(t *token, why string, end int) {
	t.kind, t.text = tokInvalid, why
	l.advance(end)
}

func (l *lexer) name(t *token, kind tokenKind) {
	l.offset++
	switch c := l.at(l.offset); {
	case c == '"':
		l.quoted(t, kind)
	case isDigit(c) && kind != tokComdat:
		l.take(t, kind, l.span(l.offset, isDigit))
		t.setNumbered()
	case nameBytes[c]:
		l.take(t, kind, l.nameEnd(l.offset))
	default:
		l.invalid(t, "expected a name after "+strconv.Quote(l.src[t.offset:l.offset]), l.offset)
	}
}

func (t *token) setNumbered() {
	t.numbered = true
	for len(t.text) > 1 && t.text[0] == '0' {
		t.text = t.text[1:]
	}
}

func (l *lexer) metadata(t *token) {
	switch c := l.at(l.offset + 1); {
	case isDigit(c):
		l.name(t, tokMetadata)
	case nameBytes[c] || c == '\\':
		l.offset++
		l.take(t, tokMetadata, l.span(l.offset, func(c byte) bool { return nameBytes[c] || c == '\\' }))
		t.text = unescape(t.text)
	default:
		l.take(t, tokPunct, l.offset+1)
	}
}

func (l *lexer) quoted(t *token, kind tokenKind) {
	body, _, closed := strings.Cut(l.src[l.offset+1:], `"`)
	if !closed {
		l.invalid(t, "the string is never closed", l.offset+1)
		return
	}
	t.kind, t.text = kind, unescape(body)
	l.advance(l.offset + len(body) + 2)
}

// bare reads what has no sigil but $: a label, number, comdat or word.
func (l *lexer) bare(t *token, first byte) {
	end := l.nameEnd(l.offset)
	switch run := l.src[l.offset:end]; {
	case run != "" && l.at(end) == ':':
		l.take(t, tokLabel, end)
		l.offset++
		if isNumber(run) {
			t.setNumbered()
		}
	case first >= 'A' && nameBytes[first]:
		l.take(t, wordKind(run), end)
	case isDigit(first) || (first == '-' || first == '+') && isDigit(l.at(l.offset+1)):
		l.number(t, end)
	case first == '$':
		l.name(t, tokComdat)
	case run == "...":
		l.take(t, tokPunct, end)
	case (first == '+' || first == '-') && specialFloat.MatchString(l.src[l.offset:]):
		l.take(t, tokFloat, l.offset+len(specialFloat.FindString(l.src[l.offset:])))
	case strings.HasPrefix(l.src[l.offset:], "/*"):
		l.invalid(t, "the comment is never closed", len(l.src))
	default:
		l.invalid(t, "unexpected character "+strconv.Quote(l.src[l.offset:l.offset+1]), max(end, l.offset+1))
	}
}

// wordKind tells the hexadecimal literals that start with a letter from keywords.
func wordKind(word string) tokenKind {
	switch {
	case len(word) < len("u0x") || word[1] != '0' || word[2] != 'x':
		return tokWord
	case word[0] == 'u' || word[0] == 's':
		return tokInt
	case word[0] == 'f':
		return tokFloat
	}
	return tokWord
}

// number reads a literal at the start of a run of name bytes that ends at runEnd.
func (l *lexer) number(t *token, runEnd int) {
	kind, end := tokInt, l.span(l.offset+1, isDigit)
	switch {
	case l.at(end) == 'x' && l.at(l.span(end+1, isHexDigit)) == '.' && hexFloat.MatchString(l.src[l.offset:]):
		kind, end = tokFloat, l.offset+len(hexFloat.FindString(l.src[l.offset:]))
	case strings.HasPrefix(l.src[l.offset:], "0x") && runEnd > end+1:
		kind, end = tokFloat, runEnd
	case l.at(end) == '.':
		kind, end = tokFloat, l.span(end+1, isDigit)
		digits := end + 1
		if c := l.at(digits); c == '+' || c == '-' {
			digits++
		}
		if l.at(end)|0x20 == 'e' && isDigit(l.at(digits)) {
			end = l.span(digits, isDigit)
		}
	}
	// LLVM reads [4x i8] as [4 x i8]. Any longer tail is a mistake.
	if runEnd > end+1 {
		l.invalid(t, "malformed number", runEnd)
		return
	}
	l.take(t, kind, end)
}

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		switch {
		case strings.HasPrefix(s[i:], `\\`):
			out = append(out, '\\')
			i++
		case s[i] == '\\' && i+2 < len(s) && isHexDigit(s[i+1]) && isHexDigit(s[i+2]):
			c, _ := strconv.ParseUint(s[i+1:i+3], 16, 8)
			out = append(out, byte(c))
			i += 2
		default:
			out = append(out, s[i])
		}
	}
	return string(out)
}
