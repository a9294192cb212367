package ir

import (
	"math/big"
	"strconv"
	"strings"
)

// valueWords holds the keywords that start a value, bar the opcodes.
var valueWords = wordSet(`true false null none undef poison zeroinitializer c splat asm
	blockaddress dso_local_equivalent no_cfi ptrauth`)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func (p *parser) typedValue() Value { return p.value(p.valueType()) }

func (p *parser) value(t *Type) Value {
	switch {
	case t.Kind == MetadataKind:
		return &MetadataValue{MD: p.metadataArgument()}
	case p.tok.kind == tokLocal && p.scope != nil:
		return p.local(t)
	}
	return p.constant(t)
}

func (p *parser) typedConstant() Constant { return p.constant(p.valueType()) }

func (p *parser) constant(t *Type) Constant {
	p.nest()
	pos := p.tok.pos
	if t.Kind == FunctionKind || t.Kind == LabelKind || t.Kind == MetadataKind {
		p.expected("a value of type " + t.String())
	}
	c := p.uncheckedConstant(t)
	if !c.Type().Equal(t) {
		failAt(pos, "the constant has type %s, but %s is expected", c.Type(), t)
	}
	p.unnest()
	return c
}

func (p *parser) uncheckedConstant(t *Type) Constant {
	switch p.tok.kind {
	case tokInt:
		if !t.IsInt() && !t.IsByte() {
			p.fail("an integer constant cannot have type %s", t)
		}
		return p.intConstant(t)
	case tokFloat:
		return p.floatConstant(t)
	case tokGlobal:
		return p.global()
	case tokWord:
		return p.keywordConstant(t)
	}
	return p.aggregate(t)
}

func (p *parser) intConstant(t *Type) *ConstInt {
	key := literalKey{t.Kind, t.Bits, p.tok.text}
	c, ok := p.ints[key]
	if ok {
		p.next()
	} else {
		c = NewBigInt(t, p.integer())
		p.ints[key] = c
	}
	return c
}

func (p *parser) floatConstant(t *Type) *ConstFloat {
	key := literalKey{t.Kind, t.Bits, p.tok.text}
	c, ok := p.floats[key]
	if !ok {
		c = parseFloat(t, p.tok.text)
		p.floats[key] = c
	}
	if c == nil {
		p.fail("%s is not a value of type %s", p.spelling(), t)
	}
	p.next()
	return c
}

func (p *parser) integer() *big.Int {
	text := p.tok.text
	if p.tok.kind != tokInt {
		p.expected("an integer")
	}
	if small, err := strconv.ParseInt(text, 10, 64); err == nil {
		p.next()
		return big.NewInt(small)
	}
	if len(text) > maxLiteralDigits {
		p.fail("an integer may have at most %d digits", maxLiteralDigits)
	}
	digits, base := text, 10
	if text[0] == 'u' || text[0] == 's' {
		digits, base = text[len("u0x"):], 16
	}
	n, ok := new(big.Int).SetString(digits, base)
	if !ok {
		p.expected("an integer")
	}
	p.next()
	// The highest set bit of an s0x literal is its sign.
	if text[0] == 's' && n.Sign() > 0 {
		n.Sub(n, powerOfTwo(n.BitLen()))
	}
	return n
}

func (p *parser) lookup(id identifier) GlobalValue {
	for _, m := range [...]*Module{p.module, p.base} {
		if m == nil {
			continue
		}
		table := m.symbols
		if id.numbered {
			table = m.numbered
		}
		if v := table[id.name]; v != nil {
			return v
		}
	}
	return nil
}

func (p *parser) global() GlobalValue {
	if p.tok.kind != tokGlobal {
		p.expected("a global")
	}
	v := p.lookup(p.tok.identifier())
	if v == nil {
		p.fail("use of undefined value %s", p.spelling())
	}
	p.next()
	return v
}

func (p *parser) keywordConstant(t *Type) Constant {
	word := p.tok
	if op, ok := opcodes[word.text]; ok {
		return p.constantExpression(op)
	}
	if !valueWords[word.text] {
		p.expected("a value")
	}
	p.next()
	switch {
	case word.is("true"):
		return NewInt(I1, -1)
	case word.is("false"):
		return NewInt(I1, 0)
	case word.is("undef"):
		return &Undef{Typ: t}
	case word.is("poison"):
		return &Poison{Typ: t}
	case word.is("zeroinitializer"), word.is("null") && t.IsPointer(), word.is("none") && t.Kind == TokenKind:
		return Zero(t)
	case word.is("c"):
		bytes := p.quoted()
		array := ArrayType(len(bytes), I8)
		if t.Kind == ArrayKind && t.Elem.IsByte() && t.Elem.Bits == 8 {
			array.Elem = t.Elem
		}
		if strings.Trim(bytes, "\x00") == "" {
			return Zero(array)
		}
		return &ConstString{Typ: array, Bytes: bytes}
	case word.is("splat") && t.IsVector():
		p.expect("(")
		elem := p.typedConstant()
		p.expect(")")
		return NewSplat(t.WithScalar(elem.Type()), elem)
	}
	return p.specialConstant(word, t)
}

func (p *parser) specialConstant(word token, t *Type) Constant {
	c := &ConstSpecial{Keyword: word.text}
	switch word.text {
	case "dso_local_equivalent", "no_cfi":
		c.Operands = []Constant{p.global()}
	case "ptrauth":
		p.expect("(")
		if c.Operands = p.constants(")"); len(c.Operands) < 2 {
			failAt(word.pos, "ptrauth needs a pointer and a key")
		}
		for n := len(c.Operands); n > 2 && IsZero(c.Operands[n-1]); n-- {
			c.Operands = c.Operands[:n-1]
		}
	case "blockaddress":
		p.expect("(")
		f, ok := p.global().(*Function)
		if !ok {
			failAt(word.pos, "blockaddress needs a function")
		}
		p.expect(",")
		c.Operands, c.Block = []Constant{f}, p.blockNamed(f, p.take(tokLocal, "a block"))
		p.addressed = append(p.addressed, c.Block)
		p.expect(")")
		c.Typ = p.module.PointerTo(I8, f.AddrSpace)
		return c
	default:
		failAt(word.pos, "'%s' is not a value of type %s", word.text, t)
	}
	c.Typ = c.Operands[0].Type()
	return c
}

func (p *parser) constants(closing string) []Constant {
	var list []Constant
	p.list(closing, func() { list = append(list, p.typedConstant()) })
	return list
}

func (p *parser) aggregate(t *Type) Constant {
	pos := p.tok.pos
	var elems []Constant
	switch {
	case t.Kind == StructKind && p.atStruct() && p.tok.is("<") == t.Packed:
		p.accept("<")
		p.expect("{")
		elems = p.constants("}")
		if t.Packed {
			p.expect(">")
		}
	case t.Kind == ArrayKind && p.accept("["):
		if elems = p.constants("]"); len(elems) == 0 && t.Len == 0 {
			return &Poison{Typ: t}
		}
	case t.IsVector() && !t.Scalable && p.accept("<"):
		elems = p.constants(">")
	default:
		p.expected("a value of type " + t.String())
	}
	if len(elems) != t.NumElements() {
		failAt(pos, "the constant has %d elements, but %s has %d", len(elems), t, t.NumElements())
	}
	for i, elem := range elems {
		if !elem.Type().Equal(t.Element(i)) {
			failAt(pos, "element %d has type %s, but %s is expected", i, elem.Type(), t.Element(i))
		}
	}
	return NewAggregate(t, elems)
}

func (p *parser) constantExpression(op Opcode) Constant {
	inst := &Instruction{Op: op, Pos: p.tok.pos}
	count, ok := operandCount(op)
	if !ok {
		p.expected("a value")
	}
	p.next()
	p.flags(inst)
	if inst.UnknownFlags != nil {
		failAt(inst.Pos, "unknown flag '%s' on a constant expression", inst.UnknownFlags[0])
	}
	var inRange *Range
	if op == OpGetElementPtr && p.accept("inrange") {
		inRange = new(p.interval())
	}
	p.expect("(")
	p.operands(inst, count, func() Value {
		// Before LLVM 19 inrange marked an index. It only restricts, so dropping it is safe.
		p.accept("inrange")
		return p.typedConstant()
	})
	p.expect(")")
	p.finish(inst)
	expr := inst.AsConstant()
	expr.InRange = inRange
	return Fold(expr)
}

// interval reads (lo, hi).
func (p *parser) interval() Range {
	p.expect("(")
	lo := p.integer()
	p.expect(",")
	hi := p.integer()
	p.expect(")")
	return Range{lo, hi}
}
