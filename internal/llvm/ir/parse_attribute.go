package ir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// afterAttributes holds the words that can follow a list of attributes, bar types and opcodes.
var afterAttributes = wordSet(`addrspace section partition comdat prefalign gc prefix prologue personality
	to tail musttail notail uselistorder uselistorder_bb`)

// atAttribute takes any word that cannot be something else for an attribute,
// so that those newer than LLVM 22 are carried along.
func (p *parser) atAttribute() bool {
	word := p.tok.text
	return p.tok.kind == tokString ||
		p.atOtherWord() && !valueWords[word] && !afterAttributes[word] && opcodes[word] == 0 && word != "cc"
}

// valueAttributes reads those of a parameter or result.
func (p *parser) valueAttributes() Attributes {
	var attrs Attributes
	for p.atAttribute() {
		attrs = append(attrs, p.attribute())
	}
	return attrs.canonical()
}

// functionAttributes reads attributes and references to groups, and merges them.
func (p *parser) functionAttributes() (attrs Attributes, undefinedGroup bool) {
	var groups []Attributes
	effects := everywhere(ReadWrite)
	for grouped := 0; ; {
		p.limitAttributes(len(attrs) + grouped)
		old, isOld := oldMemoryAttributes[p.tok.text]
		switch {
		case p.tok.kind == tokHash && p.tok.numbered:
			group, ok := p.groups[p.tok.text]
			groups, undefinedGroup = append(groups, group), undefinedGroup || !ok
			grouped += len(group)
			p.next()
		case isOld && p.tok.kind == tokWord:
			effects &= old
			p.next()
		case p.atAttribute() && !p.atUnknownInstruction():
			attrs = append(attrs, p.attribute())
		default:
			if effects != everywhere(ReadWrite) {
				attrs = append(attrs, Attribute{Name: "memory", Int: uint64(effects)})
			}
			if attrs == nil && len(groups) == 1 {
				return groups[0], undefinedGroup
			}
			return append(attrs, slices.Concat(groups...)...).canonical(), undefinedGroup
		}
	}
}

// atUnknownInstruction reports whether an unknown word starts a line of a function body.
func (p *parser) atUnknownInstruction() bool {
	return p.scope != nil && p.tok.kind == tokWord && p.tok.pos.Line != p.lastLine && attributeRanks[p.tok.text] == 0
}

func (p *parser) attributeGroup() {
	p.expect("attributes")
	id := p.take(tokHash, "a group number").text
	p.expect("=")
	p.expect("{")
	attrs, _ := p.functionAttributes()
	p.expect("}")
	p.groups[id] = slices.Concat(p.groups[id], attrs).canonical()
	p.limitAttributes(len(p.groups[id]))
	p.endEntity()
}

// limitAttributes bounds a set, since a group's size is paid at each of its uses.
func (p *parser) limitAttributes(count int) {
	if count > maxAttributes {
		p.fail("a function or call may have at most %d attributes", maxAttributes)
	}
}

func (p *parser) attribute() Attribute {
	a := Attribute{Name: p.tok.text, Quoted: p.tok.kind == tokString}
	p.next()
	if a.Quoted {
		if p.accept("=") {
			a.Value = p.quoted()
		}
		return a
	}
	switch a.Name {
	case "align", "alignstack":
		a.Int = p.attributeNumber(p.alignment)
	case "dereferenceable", "dereferenceable_or_null":
		a.Int = p.attributeNumber(func() uint64 { return p.unsigned(64) })
	case "byval", "byref", "sret", "inalloca", "preallocated", "elementtype":
		if p.accept("(") {
			a.Type = p.anyType()
			p.expect(")")
		}
	case "nocapture":
		a.Name, a.Value = "captures", "(none)"
	case "memory":
		p.memoryEffects(&a)
	case "nofpclass":
		a.Int = uint64(p.fpClasses())
	case "range":
		p.valueRange(&a)
	case "initializes":
		p.expect("(")
		p.list(")", func() { a.Ranges = append(a.Ranges, p.interval()) })
	default:
		a.Value = canonicalArguments(a.Name, p.parenthesized())
	}
	return a
}

// attributeNumber reads N, (N) or =N.
func (p *parser) attributeNumber(read func() uint64) uint64 {
	opening := p.acceptAny("(", "=")
	n := read()
	if opening == "(" {
		p.expect(")")
	}
	return n
}

// parenthesized returns any balanced parentheses with their content, spaced as LLVM does.
func (p *parser) parenthesized() string {
	var text strings.Builder
	for depth := 0; depth > 0 || text.Len() == 0 && p.tok.is("("); p.next() {
		switch {
		case p.tok.kind == tokEnd || p.tok.kind == tokInvalid:
			p.expected("')'")
		case p.tok.is("("):
			depth++
		case p.tok.is(")"):
			depth--
		}
		last := p.lexer.src[p.lastEnd-1]
		if text.Len() > 0 && last != '(' && !p.tok.is(")") && !p.tok.is(",") &&
			(p.tok.offset > p.lastEnd || last == ',' || last == ':') {
			text.WriteByte(' ')
		}
		text.WriteString(p.lexer.src[p.tok.offset:p.lexer.offset])
	}
	return lineEndEscaper.Replace(text.String())
}

// lineEndEscaper keeps a string on one line, as attributes are also printed in a comment.
var lineEndEscaper = strings.NewReplacer("\n", `\0A`, "\r", `\0D`)

var allocKindRanks = ranks("alloc realloc free uninitialized zeroed aligned")

func canonicalArguments(name, args string) string {
	inner := strings.Trim(args, `()"`)
	switch {
	case name == "uwtable" && inner == "async":
		return ""
	case name == "vscale_range" && isNumber(inner):
		return fmt.Sprintf("(%s,%[1]s)", inner)
	case name == "vscale_range" || name == "allocsize":
		return strings.ReplaceAll(args, ", ", ",")
	case name == "allockind" && strings.Count(args, `"`) == 2 && args == `("`+inner+`")`:
		kinds := strings.Split(inner, ",")
		slices.SortStableFunc(kinds, func(a, b string) int { return allocKindRanks[a] - allocKindRanks[b] })
		return `("` + strings.Join(kinds, ",") + `")`
	}
	return args
}

// memoryEffects leaves the text in a.Value if it names something that LLVM 22 lacks.
func (p *parser) memoryEffects(a *Attribute) {
	if !p.tok.is("(") {
		p.expected("'('")
	}
	text := p.parenthesized()
	var effects MemoryEffects
	for part := range strings.SplitSeq(text[1:len(text)-1], ", ") {
		where, how, located := strings.Cut(part, ": ")
		if !located {
			how = part
		}
		location, access := slices.Index(locationNames, strings.TrimSpace(where)), slices.Index(accessNames, how)
		switch {
		case access >= 0 && located && where == "target_mem":
			effects = effects.with(targetMem0, Access(access)).with(targetMem1, Access(access))
		case access < 0 || located && (location < 0 || Location(location) == OtherMem):
			a.Value = text
			return
		case located:
			effects = effects.with(Location(location), Access(access))
		default:
			effects = everywhere(Access(access))
		}
	}
	a.Int = uint64(effects)
}

func (p *parser) fpClasses() FPClass {
	p.expect("(")
	var classes FPClass
	if p.tok.kind == tokInt {
		classes = FPClass(p.unsigned(10))
	}
	for classes == 0 || !p.accept(")") {
		i := slices.IndexFunc(fpClassNames, func(c namedClass) bool { return p.tok.is(c.name) })
		if i < 0 {
			p.expected("a floating-point class")
		}
		classes |= fpClassNames[i].class
		p.next()
	}
	return classes
}

func (p *parser) valueRange(a *Attribute) {
	p.expect("(")
	pos := p.tok.pos
	if a.Type = p.valueType(); !a.Type.IsInt() {
		failAt(pos, "a range must have an integer type")
	}
	lo := NewBigInt(a.Type, p.integer()).Signed
	p.expect(",")
	hi := NewBigInt(a.Type, p.integer()).Signed
	p.expect(")")
	if lo.Cmp(hi) == 0 && lo.Sign() != 0 {
		failAt(pos, "an empty range must be written 0, 0")
	}
	a.Ranges = []Range{{lo, hi}}
}

func (p *parser) callConv() string {
	word := p.tok.text
	numbered := strings.HasPrefix(word, "cc") && isNumber(word[2:])
	if p.tok.kind != tokWord || !numbered && !isCallConv(word) {
		return ""
	}
	p.next()
	var n uint64
	switch {
	case numbered:
		n, _ = strconv.ParseUint(word[2:], 10, 32)
	case word == "cc":
		n = p.unsigned(32)
	case word != "ccc":
		return word + p.parenthesized()
	}
	if name, ok := callConvNames[n]; ok {
		return name
	}
	return "cc" + strconv.FormatUint(n, 10)
}
