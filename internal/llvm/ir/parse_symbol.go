package ir

import (
	"cmp"
	"slices"
	"strings"
)

// declareSymbol reads enough of a global or function to let others refer to it.
// It returns the step that reads the rest. A function that is known to be unreadable is only declared.
func (p *parser) declareSymbol(unreadable *Error) (define func()) {
	if p.tok.kind == tokGlobal {
		return p.declareGlobal()
	}
	return p.declareFunction(unreadable)
}

func (p *parser) register(v GlobalValue, name token) {
	s, m := v.Sym(), p.module
	switch {
	case name.numbered && m.numbered[name.text] != nil, !name.numbered && m.symbols[name.text] != nil:
		failAt(name.pos, "@%s is defined twice", name.text)
	case name.numbered:
		s.number, m.numbered[name.text] = name.text, v
	default:
		s.Name = name.text
	}
	m.Add(v)
}

// linkage reads the keywords that lead every symbol. It reports whether they make a variable a declaration.
func (p *parser) linkage(s *Symbol) (external bool) {
	linkage := p.acceptAny("private", "internal", "available_externally", "linkonce", "linkonce_odr",
		"weak", "weak_odr", "common", "appending", "extern_weak", "external")
	if linkage != "external" {
		s.Linkage = linkage
	}
	s.DSOLocal = p.acceptAny("dso_local", "dso_preemptable") == "dso_local"
	if !p.accept("default") {
		s.Visibility = p.acceptAny("hidden", "protected")
	}
	s.DLLStorage = p.acceptAny("dllimport", "dllexport")
	return linkage == "external" || linkage == "extern_weak"
}

func (p *parser) unnamedAddr() string { return p.acceptAny("unnamed_addr", "local_unnamed_addr") }

func (p *parser) declareGlobal() func() {
	name := p.take(tokGlobal, "a name")
	g := &Global{Symbol: Symbol{Pos: name.pos}}
	p.expect("=")
	external := p.linkage(&g.Symbol)
	if p.accept("thread_local") {
		g.ThreadLocal = "thread_local" + p.parenthesized()
	}
	g.UnnamedAddr = p.unnamedAddr()
	g.AddrSpace = p.addrSpace(0)
	g.ExternallyInitialized = p.accept("externally_initialized")
	switch p.acceptAny("global", "constant", "alias", "ifunc") {
	case "":
		p.expected("'global' or 'constant'")
	case "constant":
		g.Constant = true
	case "alias":
		g.Kind = Alias
	case "ifunc":
		g.Kind = IFunc
	}
	g.ValueType = p.valueType()
	if g.Kind != Variable {
		p.expect(",")
		g.AddrSpace = p.aliaseeType().AddrSpace
	}
	p.register(g, name)
	rest := p.cursor
	return func() {
		p.cursor = rest
		p.defineGlobal(g, external)
	}
}

// aliaseeType looks ahead. An aliasee that is an expression is written without its type.
func (p *parser) aliaseeType() *Type {
	start := p.cursor
	defer func() { p.cursor = start }()
	if !p.atOtherWord() {
		return p.valueType()
	}
	// Its type is a cast's target, or that of a getelementptr's base.
	lead := ","
	if opcodes[p.tok.text].IsCast() {
		lead = "to"
	}
	for depth := 0; p.tok.kind != tokEnd; {
		switch {
		case p.acceptAny("(", "{", "<", "[") != "":
			depth++
		case p.acceptAny(")", "}", ">", "]") != "":
			depth--
		case depth == 1 && p.accept(lead) && p.tok.kind != tokInt:
			return p.valueType()
		default:
			p.next()
		}
	}
	return Ptr
}

func (p *parser) defineGlobal(g *Global, external bool) {
	switch {
	case g.Kind != Variable && p.atOtherWord():
		g.Init = p.keywordConstant(g.Typ)
	case g.Kind != Variable:
		g.Init = p.typedConstant()
	case !external:
		g.Init = p.constant(g.ValueType)
	}
	for p.accept(",") {
		switch {
		case p.placement(&g.Symbol):
		case p.tok.kind == tokMetadata:
			g.Metadata = append(g.Metadata, p.attachment())
		case p.accept("code_model"):
			g.CodeModel = p.quoted()
		default:
			g.Keywords = append(g.Keywords, p.take(tokWord, "a property of the global").text)
		}
	}
	if p.tok.kind != tokWord || p.tok.pos.Line == p.lastLine {
		g.Attrs, _ = p.functionAttributes()
	}
	p.endEntity()
}

// placement reads a section, partition, comdat or alignment, and reports whether there was one.
func (p *parser) placement(s *Symbol) bool {
	pos := p.tok.pos
	switch p.acceptAny("section", "partition", "align", "comdat") {
	case "":
		return false
	case "section":
		s.Section = p.quoted()
	case "partition":
		s.Partition = p.quoted()
	case "align":
		s.Align = p.alignment()
	case "comdat":
		name := s.Name
		if p.accept("(") {
			name = p.take(tokComdat, "a comdat").text
			p.expect(")")
		}
		if s.Comdat = p.comdats[name]; s.Comdat == nil && p.base == nil {
			failAt(pos, "use of undefined comdat $%s", name)
		}
	}
	return true
}

func (p *parser) declareFunction(unreadable *Error) func() {
	start := p.cursor
	f := &Function{Symbol: Symbol{Pos: p.tok.pos}}
	f.EndLine = f.Pos.Line + strings.Count(start.remainder(), "\n")
	isDefinition := p.acceptAny("define", "declare") == "define"
	var name token
	var params []token
	if f.Err = p.attempt(func() { name, params = p.signature(f) }); f.Err != nil {
		for p.cursor = start; p.tok.kind != tokGlobal; p.next() {
			if p.tok.kind == tokEnd {
				panic(f.Err)
			}
		}
		name, f.Sig, f.Params = p.tok, FunctionType(Void), nil
	}
	p.register(f, name)
	f.Err = cmp.Or(unreadable, f.Err)
	rest := p.cursor
	return func() {
		p.cursor = rest
		if f.Err == nil {
			f.Err = p.attempt(func() {
				p.defineFunction(f, params, isDefinition)
				p.endEntity()
			})
		}
		if f.Err != nil {
			f.Blocks, f.unreadText = nil, start.remainder()
		}
	}
}

// remainder returns the text from the current token to the end of the entity.
func (c *cursor) remainder() string { return c.lexer.src[c.tok.offset:] }

// signature reads up to the function's attributes. It returns the tokens that name
// the function and its parameters; that of a nameless parameter has no text.
func (p *parser) signature(f *Function) (name token, params []token) {
	for p.tok.kind == tokMetadata {
		f.Metadata = append(f.Metadata, p.attachment())
	}
	p.linkage(&f.Symbol)
	f.CallConv = p.callConv()
	f.RetAttrs = p.resultAttributes()
	f.Sig = FunctionType(p.anyType())
	name = p.take(tokGlobal, "the function's name")
	p.expect("(")
	p.list(")", func() {
		if p.ellipsis(f.Sig) {
			return
		}
		param := &Param{Typ: p.valueType(), Attrs: p.valueAttributes(), Func: f}
		paramName := token{pos: p.tok.pos}
		if p.tok.kind == tokLocal {
			paramName = p.take(tokLocal, "a name")
		}
		f.Sig.Params, f.Params, params = append(f.Sig.Params, param.Typ), append(f.Params, param), append(params, paramName)
	})
	f.UnnamedAddr = p.unnamedAddr()
	f.AddrSpace = p.addrSpace(p.module.Layout.ProgramAddrSpace)
	return name, params
}

// resultAttributes reads the attributes before a result type.
func (p *parser) resultAttributes() Attributes {
	var attrs Attributes
	// An unknown word just before a name is an unknown type, and is reported as that.
	for p.atAttribute() && (attributeRanks[p.tok.text] > 0 || p.peek().kind != tokGlobal) {
		attrs = append(attrs, p.attribute())
	}
	return attrs.canonical()
}

func (p *parser) defineFunction(f *Function, params []token, isDefinition bool) {
	f.Attrs, f.UndefinedGroup = p.functionAttributes()
	isAlign := func(a Attribute) bool { return a.Name == "align" && !a.Quoted }
	if i := slices.IndexFunc(f.Attrs, isAlign); i >= 0 {
		f.Align, f.Attrs = f.Attrs[i].Int, f.Attrs.Without("align")
	}
	for more := true; more; {
		switch {
		case p.accept("prefalign"):
			f.PreferredAlign = p.attributeNumber(p.alignment)
		case p.accept("gc"):
			f.GC = p.quoted()
		case p.accept("prefix"):
			f.Prefix = p.typedConstant()
		case p.accept("prologue"):
			f.Prologue = p.typedConstant()
		case p.accept("personality"):
			f.Personality = p.typedConstant()
		default:
			more = p.placement(&f.Symbol)
		}
	}
	if !isDefinition {
		return
	}
	for p.tok.kind == tokMetadata {
		f.Metadata = append(f.Metadata, p.attachment())
	}
	p.body(f, params)
}
