package ir

import (
	"cmp"
	"slices"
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
// read has [Function.Err] set. Any other definition that cannot be read is left out, with those that
// use it, and listed in [Module.Faults]. A fault is returned, as an *[Error], only if it is in the
// target or leaves no function.
func Parse(text string, opts Options) (*Module, error) { return parse(nil, text, opts) }

// ParseIn reads text into a new module. Globals and types that the text does not define are
// taken from base, as is the target; attribute groups and metadata never are. A callee that neither has
// is declared from its call. Base is not changed.
func ParseIn(base *Module, text string) (*Module, error) { return parse(base, text, Options{}) }

func parse(base *Module, text string, opts Options) (*Module, error) {
	o := outlineOf(text, opts.TypedPointers)
	for {
		p := newParser(base)
		if err := p.attempt(func() { p.readModule(o, opts) }); err != nil {
			return nil, err
		}
		if len(p.faults) > 0 {
			o.isolate(p.faults)
			continue
		}
		m := p.module
		m.Faults = append(m.Faults, o.faults...)
		slices.SortStableFunc(m.Faults, func(a, b *Error) int { return a.Line - b.Line })
		if len(m.Faults) > 0 && len(m.Functions) == 0 {
			return nil, m.Faults[0]
		}
		p.upgrade(opts.LikeOpt && !m.TypedPointers)
		return m, nil
	}
}

// readModule stops after the first stage that has faults, since later ones trust what it made.
func (p *parser) readModule(o *outline, opts Options) {
	m := p.module
	m.TypedPointers = o.typedPointers
	if p.base != nil {
		m.Triple, m.Layout, m.TypedPointers = p.base.Triple, p.base.Layout, p.base.TypedPointers
	}
	for _, p.cursor = range o.entities[headerEntity] {
		p.header()
		p.endEntity()
	}
	p.chooseTarget(opts)

	types, depths := map[identifier]bool{}, map[*Type]int{}
	definitions := map[int]func(){}
	for _, stage := range []struct {
		kind entityKind
		read func()
	}{
		{strayEntity, p.endEntity},
		{assemblyEntity, p.moduleAssembly},
		{typeEntity, func() { p.declareType(types) }},
		{typeEntity, p.typeDefinition},
		{typeEntity, func() { p.typeDepth(m.types[p.tok.identifier()], depths, 0) }},
		{comdatEntity, p.comdatDefinition},
		{groupEntity, p.attributeGroup},
		{metadataEntity, p.declareNode},
		{symbolEntity, func() {
			offset := p.tok.offset
			definitions[offset] = p.declareSymbol(o.unreadable[offset])
		}},
		{metadataEntity, p.metadataDefinition},
		{symbolEntity, func() { definitions[p.tok.offset]() }},
	} {
		for _, entity := range o.entities[stage.kind] {
			p.cursor = entity
			if fault := p.attempt(stage.read); fault != nil {
				p.faults[entity.tok.offset] = fault
			}
		}
		if len(p.faults) > 0 {
			return
		}
	}
	p.checkBlockAddresses()
}

// endEntity takes a new line that it cannot read for a kind of definition that is new, and not for a part of this one.
func (p *parser) endEntity() {
	p.skipUseListOrders()
	if p.tok.kind == tokEnd {
		return
	}
	fault := catch(func() { p.expected("a top-level definition") })
	if p.lastEnd > 0 && p.tok.pos.Line == p.lastLine {
		panic(fault)
	}
	p.module.Faults = append(p.module.Faults, fault)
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
	if p.accept("source_filename") {
		p.expect("=")
		m.SourceFilename = p.quoted()
		return
	}
	p.expect("target")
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

// moduleAssembly drops the target's properties, which LLVM allows after release 22.
func (p *parser) moduleAssembly() {
	p.expect("module")
	p.expect("asm")
	p.parenthesized()
	for more := true; more; more = p.tok.kind == tokString {
		for line := range strings.Lines(p.quoted()) {
			p.module.Asm = append(p.module.Asm, strings.TrimSuffix(line, "\n"))
		}
	}
	p.endEntity()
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
	p.endEntity()
}
