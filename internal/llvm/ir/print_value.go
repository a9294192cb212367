package ir

import (
	"slices"
	"strconv"

	"reviewbot/internal/llvm/release"
)

var typeWords = [...]string{
	VoidKind: "void", HalfKind: "half", BFloatKind: "bfloat", FloatKind: "float", DoubleKind: "double",
	X86FP80Kind: "x86_fp80", FP128Kind: "fp128", PPCFP128Kind: "ppc_fp128",
	LabelKind: "label", MetadataKind: "metadata", TokenKind: "token", X86AMXKind: "x86_amx",
}

// badRef is what LLVM prints for a value or type that is in no module.
const badRef = "<badref>"

func (p *Printer) typ(t *Type) {
	if t == nil {
		p.write(badRef)
		return
	}
	switch t.Kind {
	case IntKind:
		p.number("i", t.Bits)
	case ByteKind:
		p.number("b", t.Bits)
	case PointerKind:
		p.pointerType(t)
	case VectorKind:
		p.write("<")
		p.writeIf(t.Scalable, "vscale x ")
		p.elements(t, ">")
	case ArrayKind:
		p.write("[")
		p.elements(t, "]")
	case StructKind:
		p.structType(t)
	case FunctionKind:
		p.typ(t.Result)
		p.write(" (")
		writeList(p, t.Params, p.typ)
		p.endParams(t)
	case TargetKind:
		p.quoted("target(", t.Name)
		p.writeIf(len(t.Params) > 0, ", ")
		writeList(p, t.Params, p.typ)
		for _, n := range t.IntParams {
			p.unsigned(", ", n)
		}
		p.write(")")
	default:
		p.write(typeWords[t.Kind])
	}
}

func (p *Printer) elements(t *Type, closing string) {
	p.number("", t.Len)
	p.write(" x ")
	p.typ(t.Elem)
	p.write(closing)
}

func (p *Printer) endParams(sig *Type) {
	p.writeIf(sig.Variadic && len(sig.Params) > 0, ", ")
	p.writeIf(sig.Variadic, "...")
	p.write(")")
}

func (p *Printer) pointerType(t *Type) {
	if t.Elem == nil {
		p.write("ptr")
	} else {
		p.typ(t.Elem)
	}
	p.addrSpace(" ", t.AddrSpace, 0)
	p.writeIf(t.Elem != nil, "*")
}

// addrSpace is silent only where both the space and the one implied by silence are 0.
func (p *Printer) addrSpace(prefix string, n, implied int) {
	if n != 0 || implied != 0 {
		p.write(prefix)
		p.number("addrspace(", n)
		p.write(")")
	}
}

func (p *Printer) structType(t *Type) {
	n, renumbered := p.typeNumbers[t]
	switch {
	case renumbered:
		p.number("%", n)
	case t.Numbered:
		p.write("%", t.Name)
	case t.isIdentified():
		p.name("%", t.Name)
	default:
		writeStruct(p, t, t.Fields, p.typ)
	}
}

func writeStruct[T any](p *Printer, t *Type, members []T, write func(T)) {
	p.writeIf(t.Packed, "<")
	p.write("{")
	p.writeIf(len(members) > 0, " ")
	writeList(p, members, write)
	p.writeIf(len(members) > 0, " ")
	p.write("}")
	p.writeIf(t.Packed, ">")
}

func (p *Printer) typed(v Value) {
	p.typ(v.Type())
	p.write(" ")
	p.value(v)
}

func (p *Printer) typedConstant(c Constant) { p.typed(c) }

func (p *Printer) value(v Value) {
	switch v := v.(type) {
	case *Instruction, *Param, *Block:
		p.localName("%", v)
	case GlobalValue:
		p.symbolName(v.Sym())
	case Constant:
		p.constant(v)
	case *MetadataValue:
		p.metadata(v.MD)
	case *InlineAsm:
		p.write("asm")
		p.words(v.Keywords...)
		p.quoted(" ", v.Text)
		p.quoted(", ", v.Constraints)
	}
}

func (p *Printer) localName(sigil string, v Value) {
	if name := NameOf(v); name != "" {
		p.name(sigil, name)
	} else if slot, ok := p.slots[v]; ok {
		p.number(sigil, slot)
	} else {
		p.write(badRef)
	}
}

func (p *Printer) symbolName(s *Symbol) {
	n, renumbered := p.symbolNumbers[s]
	switch {
	case renumbered:
		p.number("@", n)
	case s.Name == "" && s.number != "":
		p.write("@", s.number)
	default:
		p.name("@", s.Name)
	}
}

func (p *Printer) constant(c Constant) {
	switch c := c.(type) {
	case *ConstInt:
		p.integer(c)
	case *ConstFloat:
		p.float(c)
	case *ConstNull:
		p.writeIf(c.Typ.IsPointer(), "null")
		p.writeIf(!c.Typ.IsPointer(), "none")
	case *ConstZero:
		p.write("zeroinitializer")
	case *Undef:
		p.write("undef")
	case *Poison:
		p.write("poison")
	case *ConstString:
		p.quoted("c", c.Bytes)
	case *ConstAggregate:
		p.aggregate(c.Typ, c.Elems)
	case *ConstSplat:
		p.splat(c)
	case *ConstExpr:
		p.expression(c)
	case *ConstSpecial:
		p.special(c)
	}
}

// float remembers literals, as finding LLVM's digits takes big numbers.
func (p *Printer) float(c *ConstFloat) {
	if p.literals == nil {
		p.literals = map[ConstFloat]string{}
	}
	literal, ok := p.literals[*c]
	if !ok {
		literal = c.literal()
		p.literals[*c] = literal
	}
	p.write(literal)
}

func (p *Printer) integer(c *ConstInt) {
	switch {
	case c.Typ.Bits == 1 && c.Typ.IsInt():
		p.out = strconv.AppendBool(p.out, !IsZero(c))
	case c.Signed.IsInt64():
		p.out = strconv.AppendInt(p.out, c.Int64(), 10)
	default:
		p.out = c.Signed.Append(p.out, 10)
	}
}

func (p *Printer) aggregate(t *Type, elems []Constant) {
	if t.Kind == StructKind {
		writeStruct(p, t, elems, p.typedConstant)
		return
	}
	brackets := "[]"
	if t.IsVector() {
		brackets = "<>"
	}
	p.write(brackets[:1])
	writeList(p, elems, p.typedConstant)
	p.write(brackets[1:])
}

func (p *Printer) splat(c *ConstSplat) {
	switch {
	case release.PrintedSplat.In(p.release) && (is[*ConstInt](c.Elem) || is[*ConstFloat](c.Elem)):
		p.write("splat (")
		p.typed(c.Elem)
		p.write(")")
	case c.Typ.Scalable:
		blank := &Poison{Typ: c.Typ}
		first := &ConstExpr{Op: OpInsertElement, Typ: c.Typ, Operands: []Constant{blank, c.Elem, Zero(I64)}}
		p.expression(&ConstExpr{Op: OpShuffleVector, Operands: []Constant{first, blank, Zero(c.Typ.WithScalar(I32))}})
	default:
		p.aggregate(c.Typ, slices.Repeat([]Constant{c.Elem}, c.Typ.Len))
	}
}

func (p *Printer) expression(c *ConstExpr) {
	inst := c.Instruction()
	p.opcode(inst)
	if c.InRange != nil {
		p.write(" inrange")
		p.interval(*c.InRange)
	}
	p.write(" (")
	p.plainOperands(inst)
	p.write(")")
}

func (p *Printer) interval(r Range) { p.write("(", r.Lo.String(), ", ", r.Hi.String(), ")") }

func (p *Printer) special(c *ConstSpecial) {
	p.write(c.Keyword)
	switch {
	case c.Block != nil:
		p.write("(")
		p.value(c.Operands[0])
		p.write(", ")
		p.enter(c.Block.Func)
		p.value(c.Block)
		p.write(")")
	case len(c.Operands) > 1:
		p.write(" (")
		writeList(p, c.Operands, p.typedConstant)
		p.write(")")
	default:
		p.write(" ")
		p.value(c.Operands[0])
	}
}

// attributes writes a set, each member after a space.
func (p *Printer) attributes(attrs Attributes, inGroup bool) {
	for _, a := range attrs.canonical() {
		p.write(" ")
		p.attribute(a, inGroup)
	}
}

func (p *Printer) attribute(a Attribute, inGroup bool) {
	if a.Quoted {
		p.quoted("", a.Name)
		p.quotedIfAny("=", a.Value)
		return
	}
	p.write(a.Name, a.Value)
	switch {
	case a.Value != "":
	case inGroup && (a.Name == "align" || a.Name == "alignstack"):
		p.unsigned("=", a.Int)
	case a.Name == "align":
		p.unsigned(" ", a.Int)
	case a.Name == "alignstack" || a.Name == "dereferenceable" || a.Name == "dereferenceable_or_null":
		p.unsigned("(", a.Int)
		p.write(")")
	case a.Name == "memory":
		p.write("(", MemoryEffects(a.Int).String(), ")")
	case a.Name == "nofpclass":
		p.write("(", FPClass(a.Int).String(), ")")
	case a.Name == "initializes":
		p.write("(")
		writeList(p, a.Ranges, p.interval)
		p.write(")")
	case a.Type != nil:
		p.write("(")
		p.typ(a.Type)
		for _, r := range a.Ranges {
			p.write(" ", r.Lo.String(), ", ", r.Hi.String())
		}
		p.write(")")
	}
}
