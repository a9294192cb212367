package ir

import "strconv"

// scope holds the names of the function body being read.
type scope struct {
	function *Function
	values   map[identifier]Value
	// forwards and targets list the values and blocks that were used before their definition.
	forwards   []*forward
	targets    []*Block
	nextNumber int
	// records wait for the instruction that they stand before.
	records []*DebugRecord
}

// forward stands in for a value until the end of the body.
type forward struct {
	typ  *Type
	name token
}

func (f *forward) Type() *Type { return f.typ }

type blockKey struct {
	function *Function
	name     identifier
}

func (p *parser) body(f *Function, params []token) {
	// Growing a new map for each function would cost a tenth of the parsing.
	if p.locals == nil || len(p.locals) > maxReusedMap {
		p.locals = map[identifier]Value{}
	}
	clear(p.locals)
	p.scope = &scope{function: f, values: p.locals}
	for i, param := range f.Params {
		if param.Typ.Kind == LabelKind {
			failAt(params[i].pos, "a parameter cannot be a label")
		}
		param.Name = p.scope.define(p.scope.assignName(params[i]), param)
	}
	p.expect("{")
	for p.block(); !p.accept("}"); {
		p.skipUseListOrders()
		if !p.tok.is("}") {
			p.block()
		}
	}
	p.scope.resolve()
}

// assignName gives a nameless value the next number, and checks that numbers rise.
func (s *scope) assignName(name token) token {
	switch {
	case name.text == "":
		name.text, name.numbered = strconv.Itoa(s.nextNumber), true
		s.nextNumber++
	case name.numbered:
		n, err := strconv.ParseInt(name.text, 10, 32)
		if err != nil || int(n) < s.nextNumber {
			failAt(name.pos, "the value must be numbered %%%d or higher", s.nextNumber)
		}
		s.nextNumber = int(n) + 1
	}
	return name
}

// define returns the name that the value has in the model.
func (s *scope) define(name token, v Value) string {
	if s.values[name.identifier()] != nil {
		failAt(name.pos, "%%%s is defined twice", name.text)
	}
	s.values[name.identifier()] = v
	if name.numbered {
		return ""
	}
	return name.text
}

func (s *scope) lookup(name token, t *Type) Value {
	v := s.values[name.identifier()]
	if v != nil && !v.Type().Equal(t) {
		failAt(name.pos, "%%%s has type %s, but %s is expected", name.text, v.Type(), t)
	}
	return v
}

func (s *scope) use(name token, t *Type) Value {
	if v := s.lookup(name, t); v != nil {
		return v
	}
	later := &forward{t, name}
	s.forwards = append(s.forwards, later)
	return later
}

func (p *parser) local(t *Type) Value {
	s, name := p.scope, p.take(tokLocal, "a name")
	if t.Kind == LabelKind && s.lookup(name, t) == nil {
		b := p.blockNamed(s.function, name)
		s.targets = append(s.targets, b)
		return b
	}
	return s.use(name, t)
}

// blockNamed returns a block, which has no function until it is defined.
func (p *parser) blockNamed(f *Function, name token) *Block {
	key := blockKey{f, name.identifier()}
	if p.blocks[key] == nil {
		p.blocks[key] = &Block{Name: name.text, Pos: name.pos}
	}
	return p.blocks[key]
}

func requireDefined(b *Block) {
	if b.Func == nil {
		failAt(b.Pos, "use of undefined block %%%s", b.Name)
	}
}

func (p *parser) checkBlockAddresses() {
	unreadable := map[*Block]bool{}
	for key, b := range p.blocks {
		if key.function.Err != nil {
			unreadable[b] = true
		}
	}
	for _, b := range p.addressed {
		if !unreadable[b] {
			requireDefined(b)
		}
	}
}

func (s *scope) resolve() {
	for _, b := range s.targets {
		requireDefined(b)
	}
	if s.forwards == nil {
		return
	}
	for _, f := range s.forwards {
		if s.lookup(f.name, f.typ) == nil {
			failAt(f.name.pos, "use of undefined value %%%s", f.name.text)
		}
	}
	s.function.rewriteUses(func(v Value) Value {
		if f, ok := v.(*forward); ok {
			return s.values[f.name.identifier()]
		}
		return v
	})
}

func (p *parser) block() {
	s, name := p.scope, token{pos: p.tok.pos}
	if p.tok.kind == tokLabel {
		name = p.take(tokLabel, "a label")
	}
	name = s.assignName(name)
	b := p.blockNamed(s.function, name)
	b.Name, b.Func, b.Pos = s.define(name, b), s.function, name.pos
	s.function.Blocks = append(s.function.Blocks, b)
	for b.Terminator() == nil {
		if p.tok.kind == tokHash {
			s.records = append(s.records, p.debugRecord())
		} else {
			p.statement(b)
		}
	}
}

// statement reads an instruction with its name and attachments.
func (p *parser) statement(b *Block) {
	s, name := p.scope, token{pos: p.tok.pos}
	if p.tok.kind == tokLocal {
		name = p.take(tokLocal, "a name")
		p.expect("=")
	}
	inst := p.instruction(name.pos)
	for p.accept(",") {
		inst.Metadata = append(inst.Metadata, p.attachment())
	}
	switch {
	case !inst.Typ.IsVoid():
		inst.Name = s.define(s.assignName(name), inst)
	case name.text != "":
		failAt(name.pos, "an instruction without a result cannot have a name")
	}
	if record := p.asDebugRecord(inst); record != nil {
		s.records = append(s.records, record)
		return
	}
	inst.Block, inst.Records, s.records = b, s.records, nil
	b.Instrs = append(b.Instrs, inst)
}

// label reads `label %name`.
func (p *parser) label() *Block {
	p.expect("label")
	return p.blockName()
}

func (p *parser) blockName() *Block {
	return p.local(Label).(*Block)
}
