package ir

import "strconv"

// simpleTypes holds the types that are one word, bar the integers.
var simpleTypes = map[string]*Type{
	"void": Void, "half": Half, "bfloat": BFloat, "float": Float, "double": Double,
	"x86_fp80": X86FP80, "fp128": FP128, "ppc_fp128": PPCFP128,
	"label": Label, "metadata": MetadataType, "token": Token,
	"x86_amx": {Kind: X86AMXKind}, "x86_mmx": VectorType(1, I64),
}

// isWidthTypeName reports whether a word is an integer or a byte type.
func isWidthTypeName(word string) bool {
	return (word[0] == 'i' || word[0] == 'b') && isNumber(word[1:])
}

// atOtherWord reports whether the token is a word that starts no type.
func (p *parser) atOtherWord() bool {
	word := p.tok.text
	return p.tok.kind == tokWord && !isWidthTypeName(word) && word != "ptr" && word != "target" && simpleTypes[word] == nil
}

// valueType reads any type but void.
func (p *parser) valueType() *Type {
	pos := p.tok.pos
	t := p.anyType()
	if t.IsVoid() {
		failAt(pos, "void is only allowed as a function's result")
	}
	return t
}

func (p *parser) anyType() *Type {
	outer := p.depth
	p.nest()
	for t := p.baseType(); ; p.nest() {
		switch {
		case p.tok.is("*") || p.tok.is("addrspace"):
			addrSpace := p.addrSpace(0)
			if t.IsVoid() || t.Kind == LabelKind {
				p.fail("there are no pointers to %s", t)
			}
			p.expect("*")
			t = p.module.PointerTo(t, addrSpace)
		case p.accept("("):
			t = p.functionType(t)
		default:
			p.depth = outer
			return t
		}
	}
}

func (p *parser) baseType() *Type {
	switch {
	case p.tok.kind == tokWord && isWidthTypeName(p.tok.text):
		width, err := strconv.Atoi(p.tok.text[1:])
		if err != nil || width < 1 || width > maxIntBits {
			p.fail("an integer or byte type must have 1 to %d bits", maxIntBits)
		}
		t := IntType(width)
		if p.tok.text[0] == 'b' {
			t = &Type{Kind: ByteKind, Bits: width}
		}
		p.next()
		return t
	case p.accept("ptr"):
		t := PointerType(p.addrSpace(0))
		if p.tok.is("*") {
			p.fail("ptr* is invalid: write ptr")
		}
		return t
	case p.tok.kind == tokLocal:
		return p.namedType()
	case p.atStruct():
		return p.structBody(&Type{Kind: StructKind})
	case p.accept("<"):
		return p.vectorType()
	case p.accept("["):
		n := p.unsigned(63)
		p.expect("x")
		t := ArrayType(int(n), p.memberType())
		p.expect("]")
		return t
	case p.accept("target"):
		return p.targetType()
	}
	t := simpleTypes[p.tok.text]
	if t == nil || p.tok.kind != tokWord {
		p.expected("a type")
	}
	p.next()
	return t
}

// addrSpace reads an optional addrspace(N).
func (p *parser) addrSpace(otherwise int) int {
	if !p.accept("addrspace") {
		return otherwise
	}
	p.expect("(")
	var n int
	if p.tok.kind == tokString {
		var ok bool
		n, ok = p.module.Layout.namedAddrSpace(p.tok.text)
		if !ok {
			p.expected(`a number, "A", "G", "P" or a name from the data layout`)
		}
		p.next()
	} else {
		n = int(p.unsigned(24))
	}
	p.expect(")")
	return n
}

func (p *parser) lookupType(id identifier) *Type {
	if t := p.module.types[id]; t != nil || p.base == nil {
		return t
	}
	return p.base.types[id]
}

func (p *parser) namedType() *Type {
	t := p.lookupType(p.tok.identifier())
	if t == nil {
		p.fail("use of undefined type %s", p.spelling())
	}
	p.next()
	return t
}

func (p *parser) memberType() *Type {
	pos := p.tok.pos
	t := p.valueType()
	if t.Kind == LabelKind || t.Kind == MetadataKind || t.Kind == FunctionKind || t.Kind == TokenKind {
		failAt(pos, "%s cannot be a member of another type", t)
	}
	return t
}

func (p *parser) atStruct() bool { return p.tok.is("{") || p.tok.is("<") && p.peekByte() == '{' }

func (p *parser) structBody(t *Type) *Type {
	t.Packed = p.accept("<")
	p.expect("{")
	p.list("}", func() { t.Fields = append(t.Fields, p.memberType()) })
	if t.Packed {
		p.expect(">")
	}
	return t
}

func (p *parser) vectorType() *Type {
	t := Type{Kind: VectorKind, Scalable: p.accept("vscale")}
	if t.Scalable {
		p.expect("x")
	}
	pos := p.tok.pos
	t.Len = int(p.unsigned(63))
	if t.Len < 1 || t.Len > maxLanes {
		failAt(pos, "a vector must have 1 to %d elements", maxLanes)
	}
	p.expect("x")
	pos = p.tok.pos
	t.Elem = p.valueType()
	if !t.Elem.IsInt() && !t.Elem.IsByte() && !t.Elem.IsFloat() && !t.Elem.IsPointer() && t.Elem.Kind != TargetKind {
		failAt(pos, "%s cannot be a vector's element", t.Elem)
	}
	p.expect(">")
	key := vectorKey{t.Elem, t.Len, t.Scalable}
	if p.vectors[key] == nil {
		p.vectors[key] = new(t)
	}
	return p.vectors[key]
}

func (p *parser) functionType(result *Type) *Type {
	t := FunctionType(result)
	p.list(")", func() {
		if !p.ellipsis(t) {
			t.Params = append(t.Params, p.valueType())
		}
	})
	return t
}

// ellipsis reads the ... that ends the parameters of a variadic function.
func (p *parser) ellipsis(sig *Type) bool {
	if sig.Variadic = p.accept("..."); sig.Variadic && !p.tok.is(")") {
		p.expected("')'")
	}
	return sig.Variadic
}

func (p *parser) targetType() *Type {
	p.expect("(")
	t := &Type{Kind: TargetKind, Name: p.quoted()}
	for p.accept(",") {
		if p.tok.kind == tokInt || t.IntParams != nil {
			t.IntParams = append(t.IntParams, p.unsigned(32))
		} else {
			t.Params = append(t.Params, p.anyType())
		}
	}
	p.expect(")")
	return t
}

func (p *parser) declareType(seen map[identifier]bool) {
	if seen[p.tok.identifier()] || p.tok.text == "" {
		p.fail("type %s is defined twice or has no name", p.spelling())
	}
	id := p.typeName()
	seen[id] = true
	if p.tok.is("opaque") || p.atStruct() {
		p.module.types[id] = &Type{Kind: StructKind, Name: id.name, Numbered: id.numbered}
	}
}

func (p *parser) typeName() identifier {
	id := p.take(tokLocal, "a name").identifier()
	p.expect("=")
	p.expect("type")
	return id
}

func (p *parser) typeDefinition() {
	pos := p.tok.pos
	id := p.typeName()
	switch t := p.module.types[id]; {
	case t == nil:
		// Any other name is an alias, spelled out at each use.
		if t = p.valueType(); len(t.String()) > maxAliasLength {
			failAt(pos, "the type alias stands for more than %d characters", maxAliasLength)
		}
		p.module.types[id] = t
	case p.accept("opaque"):
		t.Opaque = true
	default:
		p.structBody(t)
	}
	p.endEntity()
}

// typeDepth rejects a struct that contains itself, or whose members nest too deeply.
func (p *parser) typeDepth(t *Type, depths map[*Type]int, above int) int {
	depth, known := depths[t]
	if above+depth > maxNesting {
		p.fail("type %s contains itself, or is nested more than %d levels deep", p.spelling(), maxNesting)
	}
	if known || t.IsPointer() {
		return depth
	}
	for member := range t.parts {
		depth = max(depth, 1+p.typeDepth(member, depths, above+1))
	}
	depths[t] = depth
	return depth
}
