package ir

import "strings"

type entityKind uint8

const (
	// strayEntity is text before the first definition.
	strayEntity entityKind = iota
	headerEntity
	assemblyEntity
	typeEntity
	comdatEntity
	groupEntity
	symbolEntity
	metadataEntity
	// ignoredEntity is a summary entry, which is no part of the IR.
	ignoredEntity
	entityKinds
)

// outline is the text cut into top-level entities. Reading them kind by kind
// leaves no forward references, and keeps a fault within its entity.
type outline struct {
	entities [entityKinds][]cursor
	// typedPointers says that the text has a * and no ptr.
	typedPointers bool
	// faults are those of the entities that were taken out.
	faults []*Error
	// unreadable holds, by offset, the functions that use one of those.
	unreadable map[int]*Error
}

// outlineOf finds out about typed pointers only if asked, as that takes every token.
func outlineOf(text string, findTypedPointers bool) *outline {
	o := &outline{}
	c := cursor{lexer: lexer{src: text, line: 1}}
	c.next()
	open, kind := c, strayEntity
	hasStar, hasPtr := false, false
	for ; c.tok.kind != tokEnd; c.next() {
		starts, ok := c.startsEntity()
		switch {
		case ok:
			o.add(kind, open, c.lastEnd)
			open, kind = c, starts
		case findTypedPointers:
			hasStar, hasPtr = hasStar || c.tok.is("*"), hasPtr || c.tok.is("ptr")
		case kind == symbolEntity:
			c.lexer.skipInstruction()
		}
	}
	o.add(kind, open, c.lastEnd)
	o.typedPointers = hasStar && !hasPtr
	return o
}

// mayHideEntity holds the bytes after which another definition could begin, or a token could span lines.
var mayHideEntity = [256]bool{'}': true, '"': true, '/': true, ';': true, '\n': true, '=': true}

// skipInstruction passes over the rest of an indented line, as far as it is plainly within one instruction.
func (l *lexer) skipInstruction() {
	if c := l.at(l.lineStart); c != ' ' && c != '\t' {
		return
	}
	rest := l.src[l.offset:]
	start := len(rest) - len(strings.TrimPrefix(rest, " = "))
	end := start
	for end < len(rest) && !mayHideEntity[rest[end]] {
		end++
	}
	if end < len(rest) && (rest[end] == '\n' || rest[end] == ';') {
		l.offset += len(strings.TrimRight(rest[:end], " \t\r"))
	}
}

func (o *outline) add(kind entityKind, start cursor, end int) {
	if end > start.tok.offset {
		start.lexer.src = start.lexer.src[:end]
		o.entities[kind] = append(o.entities[kind], start)
	}
}

var assignedEntities = map[tokenKind]entityKind{
	tokGlobal: symbolEntity, tokComdat: comdatEntity, tokMetadata: metadataEntity, tokSummary: ignoredEntity,
}

func (c *cursor) startsEntity() (entityKind, bool) {
	switch c.tok.kind {
	case tokGlobal, tokComdat, tokMetadata, tokSummary:
		return assignedEntities[c.tok.kind], c.peekByte() == '='
	case tokLocal:
		ahead := c.lexer
		ahead.skipSpace()
		if ahead.at(ahead.offset) != '=' {
			break
		}
		ahead.offset++
		ahead.skipSpace()
		return typeEntity, strings.HasPrefix(ahead.src[ahead.offset:], "type") && !nameBytes[ahead.at(ahead.offset+len("type"))]
	case tokWord:
		switch c.tok.text {
		case "define", "declare":
			return symbolEntity, true
		case "attributes":
			return groupEntity, true
		case "module":
			return assemblyEntity, true
		case "source_filename":
			return headerEntity, true
		case "target":
			return headerEntity, c.peek().kind == tokWord
		}
	}
	return strayEntity, false
}

func (c *cursor) atFunction() bool { return c.tok.is("define") || c.tok.is("declare") }
