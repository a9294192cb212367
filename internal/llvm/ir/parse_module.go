package ir

import (
	"cmp"
	"strings"
)

// Options changes how a file is read.
type Options struct {
	// TypedPointers keeps pointee types, if the text has them and never says ptr.
	TypedPointers bool
	// Triple overrides the file's, as opt's -mtriple does. A file without a
	// data layout gets that of its triple.
	Triple string
	// DataLayout overrides the file's, as opt's -data-layout does.
	DataLayout string
	// LikeOpt also makes those of opt-22's upgrades that can lose meaning: it changes the
	// arguments of old intrinsics, drops lifetime markers on anything but an alloca, and
	// strips debug information that has no version.
	LikeOpt bool
}

// Parse reads a module, and upgrades old spellings as LLVM 22 does. A function that cannot be
// read has [Function.Err] set; any other fault is returned as an *[Error].
func Parse(text string, opts Options) (*Module, error) { return parse(nil, text, opts) }

// ParseIn reads text into a new module. Globals and types that the text does not define are
// taken from base, as is the target; attribute groups and metadata never are. A callee that neither has
// is declared from its call. Base is not changed.
func ParseIn(base *Module, text string) (*Module, error) { return parse(base, text, Options{}) }

func parse(base *Module, text string, opts Options) (*Module, error) {
	p := newParser(base)
	if err := p.attempt(func() { p.readModule(text, opts) }); err != nil {
		return nil, err
	}
	p.upgrade(opts.LikeOpt && !p.module.TypedPointers)
	return p.module, nil
}

type entityKind uint8

const (
	noEntity entityKind = iota
	headerEntity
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
// leaves no forward references, and keeps a fault within its function.
type outline struct {
	entities      [entityKinds][]cursor
	hasStar       bool
	hasOpaquePtrs bool
}

func outlineOf(text string) *outline {
	o := &outline{}
	c := cursor{lexer: lexer{src: text, line: 1}}
	c.next()
	open, kind := c, noEntity
	for ; c.tok.kind != tokEnd; c.next() {
		o.hasStar = o.hasStar || c.tok.is("*")
		o.hasOpaquePtrs = o.hasOpaquePtrs || c.tok.is("ptr")
		if starts := c.startsEntity(); starts != noEntity {
			o.add(kind, open, c.lastEnd)
			open, kind = c, starts
		}
	}
	o.add(kind, open, c.lastEnd)
	return o
}

func (o *outline) add(kind entityKind, start cursor, end int) {
	if end > start.tok.offset {
		start.lexer.src = start.lexer.src[:end]
		o.entities[kind] = append(o.entities[kind], start)
	}
}

func (c *cursor) startsEntity() entityKind {
	assigned := func(kind entityKind) entityKind {
		if c.peekByte() == '=' {
			return kind
		}
		return noEntity
	}
	switch c.tok.kind {
	case tokGlobal:
		return assigned(symbolEntity)
	case tokComdat:
		return assigned(comdatEntity)
	case tokMetadata:
		return assigned(metadataEntity)
	case tokSummary:
		return assigned(ignoredEntity)
	case tokLocal:
		if c.peekByte() == '=' {
			ahead := *c
			if ahead.next(); ahead.peekByte() == 't' && ahead.peek().text == "type" {
				return typeEntity
			}
		}
	case tokWord:
		switch c.tok.text {
		case "define", "declare":
			return symbolEntity
		case "attributes":
			return groupEntity
		case "source_filename", "module":
			return headerEntity
		case "target":
			if c.peek().kind == tokWord {
				return headerEntity
			}
		}
	}
	return noEntity
}

func (p *parser) readModule(text string, opts Options) {
	o := outlineOf(text)
	m := p.module
	m.TypedPointers = opts.TypedPointers && o.hasStar && !o.hasOpaquePtrs
	if p.base != nil {
		m.Triple, m.Layout, m.TypedPointers = p.base.Triple, p.base.Layout, p.base.TypedPointers
	}
	p.each(o.entities[noEntity], func() {})
	p.each(o.entities[headerEntity], p.header)
	p.chooseTarget(opts)
	p.typeDefinitions(o.entities[typeEntity])
	p.each(o.entities[comdatEntity], p.comdatDefinition)
	p.each(o.entities[groupEntity], p.attributeGroup)
	for _, p.cursor = range o.entities[metadataEntity] {
		p.declareNode()
	}
	var definitions []func()
	for _, p.cursor = range o.entities[symbolEntity] {
		definitions = append(definitions, p.declareSymbol())
	}
	p.each(o.entities[metadataEntity], p.metadataDefinition)
	for _, define := range definitions {
		define()
	}
	p.checkBlockAddresses()
}

func (p *parser) each(entities []cursor, read func()) {
	for _, p.cursor = range entities {
		read()
		p.endEntity()
	}
}

func (p *parser) endEntity() {
	p.skipUseListOrders()
	if p.tok.kind != tokEnd {
		p.expected("a top-level definition")
	}
}

// skipUseListOrders drops directives for use lists, which the model does not have.
func (p *parser) skipUseListOrders() {
	for p.acceptAny("uselistorder", "uselistorder_bb") != "" {
		for !p.tok.is(",") || p.peekByte() != '{' {
			if p.tok.kind == tokEnd {
				p.expected("a list of indexes")
			}
			p.next()
		}
		p.next()
		p.next()
		p.list("}", func() { p.unsigned(32) })
	}
}

func (p *parser) header() {
	m := p.module
	switch p.acceptAny("source_filename", "module", "target") {
	case "source_filename":
		p.expect("=")
		m.SourceFilename = p.quoted()
	case "module":
		p.expect("asm")
		for line := range strings.Lines(p.quoted()) {
			m.Asm = append(m.Asm, strings.TrimSuffix(line, "\n"))
		}
	default:
		if p.accept("triple") {
			p.expect("=")
			m.Triple = p.quoted()
			return
		}
		p.expect("datalayout")
		p.expect("=")
		pos := p.tok.pos
		p.setLayout(pos, p.quoted())
	}
}

func (p *parser) setLayout(pos Pos, text string) {
	layout, err := ParseDataLayout(text)
	if err != nil {
		failAt(pos, "%v", err)
	}
	p.module.Layout = layout
}

func (p *parser) chooseTarget(opts Options) {
	m := p.module
	if opts.Triple != "" {
		m.Triple = normalizeTriple(opts.Triple)
	}
	if p.base == nil && (opts.DataLayout != "" || m.Layout.text == "") {
		ofTriple, _ := DefaultDataLayout(m.Triple)
		p.setLayout(Pos{}, cmp.Or(opts.DataLayout, ofTriple))
	}
}

func (p *parser) comdatDefinition() {
	name := p.tok
	if p.comdats[name.text] != nil {
		p.fail("%s is defined twice", p.spelling())
	}
	p.next()
	p.expect("=")
	p.expect("comdat")
	p.comdats[name.text] = &Comdat{Name: name.text, Selection: p.take(tokWord, "a selection kind").text}
}
