package ir

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// Limits on untrusted text, all far above what LLVM's own tests hold.
const (
	maxNesting       = 256
	maxIntBits       = 1 << 23
	maxLanes         = 1 << 17
	maxLiteralDigits = 20_000
	maxAliasLength   = 1024
	maxAttributes    = 512
	maxAlign         = 1 << 32
)

// maxReusedMap keeps one large function from making every later one pay for clearing its map.
const maxReusedMap = 1024

// cursor is the parser's place in the text.
type cursor struct {
	lexer lexer
	tok   token
	// lastEnd and lastLine place the end of the token before tok.
	lastEnd, lastLine int
}

// parser reports a fault by panicking with an *Error, which attempt catches.
type parser struct {
	cursor
	module *Module
	// base resolves the globals and types that module lacks. It may be nil.
	base    *Module
	depth   int
	groups  map[string]Attributes
	nodes   map[string]*MDNode
	lists   map[string]*NamedMetadata
	comdats map[string]*Comdat
	// blocks holds every block that has been named, as blockaddress can look ahead.
	blocks    map[blockKey]*Block
	addressed []*Block
	// implied holds the intrinsics that are called without a declaration.
	implied map[string]*Function
	// Sharing the commonest types and constants saves memory, and makes comparing them quick.
	vectors map[vectorKey]*Type
	ints    map[literalKey]*ConstInt
	floats  map[literalKey]*ConstFloat
	// faults holds those of the entities outside any function, by their offsets.
	faults map[int]*Error
	// scope is nil outside a function body.
	scope  *scope
	locals map[identifier]Value
}

type vectorKey struct {
	elem     *Type
	lanes    int
	scalable bool
}

type literalKey struct {
	kind    TypeKind
	bits    int
	literal string
}

func newParser(base *Module) *parser {
	return &parser{
		module: NewModule(), base: base,
		groups: map[string]Attributes{}, nodes: map[string]*MDNode{}, lists: map[string]*NamedMetadata{},
		comdats: map[string]*Comdat{}, blocks: map[blockKey]*Block{}, implied: map[string]*Function{},
		vectors: map[vectorKey]*Type{}, ints: map[literalKey]*ConstInt{}, floats: map[literalKey]*ConstFloat{},
		faults: map[int]*Error{},
	}
}

func (p *parser) attempt(read func()) *Error {
	err := catch(read)
	p.depth, p.scope = 0, nil
	return err
}

// catch returns the fault that work raises with failAt, or nil.
func catch(work func()) (err *Error) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if err, ok = r.(*Error); !ok {
				panic(r)
			}
		}
	}()
	work()
	return nil
}

func failAt(pos Pos, format string, args ...any) {
	panic(&Error{Pos: pos, Msg: fmt.Sprintf(format, args...)})
}

func (p *parser) fail(format string, args ...any) { failAt(p.tok.pos, format, args...) }

func (p *parser) expected(what string) {
	switch p.tok.kind {
	case tokInvalid:
		p.fail("%s", p.tok.text)
	case tokEnd:
		p.fail("expected %s, but the definition ends here", what)
	default:
		p.fail("expected %s, found %s", what, p.spelling())
	}
}

// spelling quotes the current token for a message.
func (p *parser) spelling() string {
	const most = 40
	text := p.lexer.src[p.tok.offset:p.lexer.offset]
	if len(text) > most {
		text = text[:most] + "..."
	}
	quoted := strconv.Quote(text)
	return "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`) + "'"
}

func (c *cursor) next() {
	c.lastEnd, c.lastLine = c.lexer.offset, c.lexer.line
	c.lexer.next(&c.tok)
}

func (c *cursor) peek() token {
	var t token
	ahead := c.lexer
	ahead.next(&t)
	return t
}

// peekByte returns the first byte of the next token, which is cheaper than reading it.
func (c *cursor) peekByte() byte {
	ahead := c.lexer
	ahead.skipSpace()
	return ahead.at(ahead.offset)
}

// is reports whether the token is this keyword or punctuation.
func (t *token) is(text string) bool {
	return (t.kind == tokWord || t.kind == tokPunct) && t.text[0] == text[0] && t.text == text
}

func (p *parser) accept(text string) bool {
	found := p.tok.is(text)
	if found {
		p.next()
	}
	return found
}

// acceptAny returns the keyword that it read, or "".
func (p *parser) acceptAny(words ...string) string {
	for _, word := range words {
		if p.accept(word) {
			return word
		}
	}
	return ""
}

// acceptAfterComma reads a comma and a keyword, or nothing.
func (p *parser) acceptAfterComma(word string) bool {
	if !p.tok.is(",") {
		return false
	}
	if ahead := p.peek(); !ahead.is(word) {
		return false
	}
	p.next()
	p.next()
	return true
}

// acceptOperandComma reads a comma, unless it leads to the metadata attachments.
func (p *parser) acceptOperandComma() bool {
	return p.tok.is(",") && p.peekByte() != '!' && p.accept(",")
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected("'" + text + "'")
	}
}

func (p *parser) take(kind tokenKind, what string) token {
	t := p.tok
	if t.kind != kind {
		p.expected(what)
	}
	p.next()
	return t
}

func (p *parser) quoted() string { return p.take(tokString, "a string").text }

// unsigned reads a number that fits in width bits.
func (p *parser) unsigned(width int) uint64 {
	if n, err := strconv.ParseUint(p.tok.text, 10, width); err == nil && p.tok.kind == tokInt {
		p.next()
		return n
	}
	pos := p.tok.pos
	n := p.integer()
	if n.Sign() < 0 || n.BitLen() > width {
		failAt(pos, "expected an unsigned number of at most %d bits", width)
	}
	return n.Uint64()
}

func (p *parser) alignment() uint64 {
	pos := p.tok.pos
	n := p.unsigned(64)
	if bits.OnesCount64(n) != 1 || n > maxAlign {
		failAt(pos, "alignment must be a power of two, at most %d", uint64(maxAlign))
	}
	return n
}

// list reads items between commas, then the closing token.
func (p *parser) list(closing string, item func()) {
	if p.accept(closing) {
		return
	}
	for item(); p.accept(","); {
		item()
	}
	p.expect(closing)
}

// nest counts one level of recursion, until unnest.
func (p *parser) nest() {
	if p.depth++; p.depth > maxNesting {
		p.fail("nested more than %d levels deep", maxNesting)
	}
}

func (p *parser) unnest() { p.depth-- }
