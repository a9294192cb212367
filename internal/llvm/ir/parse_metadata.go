package ir

import (
	"slices"
	"strings"
)

func (p *parser) declareNode() {
	if !p.tok.numbered {
		return
	}
	if p.nodes[p.tok.text] != nil {
		p.fail("%s is defined twice", p.spelling())
	}
	p.nodes[p.tok.text] = &MDNode{}
}

func (p *parser) metadataDefinition() {
	name := p.take(tokMetadata, "a name")
	p.expect("=")
	if !name.numbered {
		named := p.namedMetadata(name.text)
		p.expect("!")
		p.expect("{")
		p.list("}", func() { named.Nodes = append(named.Nodes, p.node()) })
		p.endEntity()
		return
	}
	node := p.nodes[name.text]
	p.nodeBody(node)
	// LLVM cannot merge a node that holds itself, and so marks it.
	node.Distinct = node.Distinct || slices.Contains(node.children(), Metadata(node))
	p.endEntity()
}

func (p *parser) namedMetadata(name string) *NamedMetadata {
	if p.lists[name] == nil {
		p.lists[name] = &NamedMetadata{Name: name}
		p.module.NamedMetadata = append(p.module.NamedMetadata, p.lists[name])
	}
	return p.lists[name]
}

func (p *parser) attachment() Attachment {
	if p.tok.numbered {
		p.expected("a kind of metadata")
	}
	kind := p.take(tokMetadata, "metadata")
	if first, ok := p.module.metadataKinds[kind.text]; !ok || kind.offset < first {
		p.module.metadataKinds[kind.text] = kind.offset
	}
	return Attachment{Kind: kind.text, Node: p.node()}
}

func (p *parser) node() *MDNode {
	if p.tok.kind != tokMetadata || !p.tok.numbered {
		return p.nodeBody(&MDNode{})
	}
	node := p.nodes[p.tok.text]
	if node == nil {
		p.fail("use of undefined metadata %s", p.spelling())
	}
	p.next()
	return node
}

func (p *parser) nodeBody(node *MDNode) *MDNode {
	p.nest()
	defer p.unnest()
	node.Distinct = p.accept("distinct")
	if p.accept("!") {
		p.tuple(node)
		return node
	}
	if p.tok.numbered || p.tok.text == "DIArgList" || p.tok.text == operandList {
		p.expected("a metadata node")
	}
	node.Kind = p.take(tokMetadata, "a metadata node").text
	p.expect("(")
	p.list(")", func() { node.Fields = append(node.Fields, p.field(node.Kind)) })
	canonicalizeFields(node)
	return node
}

func (p *parser) tuple(node *MDNode) {
	p.expect("{")
	p.list("}", func() { node.Operands = append(node.Operands, p.metadata()) })
}

// metadata reads what a node can hold.
func (p *parser) metadata() Metadata {
	switch {
	case p.accept("null"):
		return nil
	case p.tok.is("!") && p.peek().kind == tokString:
		p.next()
		return MDString(p.quoted())
	case p.atMetadata():
		return p.node()
	}
	return &MDValue{Value: p.typedConstant()}
}

func (p *parser) atMetadata() bool {
	return p.tok.kind == tokMetadata || p.tok.is("!") || p.tok.is("distinct")
}

// metadataArgument reads what a call or debug record can take, which includes a function's values.
func (p *parser) metadataArgument() Metadata {
	switch {
	case p.tok.kind == tokMetadata && p.tok.text == "DIArgList":
		node := &MDNode{Kind: p.tok.text}
		p.next()
		p.expect("(")
		p.list(")", func() { node.Operands = append(node.Operands, p.wrappedValue()) })
		return node
	case p.atMetadata():
		return p.metadata()
	}
	return p.wrappedValue()
}

func (p *parser) wrappedValue() Metadata {
	if p.tok.is("metadata") {
		p.expected("a value that is not metadata")
	}
	return &MDValue{Value: p.typedValue()}
}

func (p *parser) field(kind string) MDField {
	if kind == "DIExpression" {
		return MDField{Text: p.fieldWord()}
	}
	if !isName(p.tok.text) {
		p.expected("a field's name")
	}
	field := MDField{Name: p.take(tokLabel, "a field's name").text}
	switch {
	case p.tok.kind == tokString:
		field.MD = MDString(p.quoted())
	case p.tok.is("{"):
		list := &MDNode{Kind: operandList}
		p.nest()
		p.tuple(list)
		p.unnest()
		field.MD = list
	case p.tok.kind == tokInt || p.atOtherWord() && !p.tok.is("null") && !p.tok.is("distinct"):
		words := []string{p.fieldWord()}
		for p.accept("|") {
			words = append(words, p.fieldWord())
		}
		field.Text = strings.Join(words, flagSeparator)
	default:
		field.MD = p.metadata()
	}
	return field
}

func (p *parser) fieldWord() string {
	if p.tok.kind == tokInt {
		return p.integer().String()
	}
	return p.take(tokWord, "a number or a keyword").text
}

func (p *parser) debugRecord() *DebugRecord {
	if p.tok.numbered {
		p.expected("an instruction")
	}
	record := &DebugRecord{Kind: p.take(tokHash, "a debug record").text}
	p.expect("(")
	p.list(")", func() { record.Args = append(record.Args, p.metadataArgument()) })
	return record
}
