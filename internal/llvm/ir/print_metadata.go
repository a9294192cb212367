package ir

import (
	"cmp"
	"math"
	"slices"
)

// fixedKindRanks orders the attachment kinds that LLVM 22 registers before it reads a file.
var fixedKindRanks = ranks(`dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal
	llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null make.implicit unpredictable
	invariant.group align llvm.loop type section_prefix absolute_symbol associated callees irr_loop
	llvm.access.group callback llvm.preserve.access.index vcall_visibility noundef annotation nosanitize
	func_sanitize exclude memprof callsite kcfi_type pcsections DIAssignID coro.outside.frame mmra
	noalias.addrspace callee_type nofree captures alloc_token implicit.ref`)

// ordered returns attachments in printing order. The module may be nil.
func (as Attachments) ordered(m *Module) Attachments {
	if len(as) < 2 {
		return as
	}
	rank := func(a Attachment) int {
		offset := math.MaxInt32
		if m != nil {
			offset = cmp.Or(m.metadataKinds[a.Kind], offset)
		}
		return cmp.Or(fixedKindRanks[a.Kind], len(fixedKindRanks)+offset)
	}
	return slices.SortedStableFunc(slices.Values(as), func(a, b Attachment) int { return rank(a) - rank(b) })
}

func (p *Printer) attachments(separator string, attachments Attachments) {
	for _, a := range attachments.ordered(p.module) {
		p.write(separator)
		p.metadataName(a.Kind)
		p.write(" ")
		p.metadata(a.Node)
	}
}

func (p *Printer) metadataName(name string) {
	p.write("!")
	for i, c := range []byte(name) {
		if nameBytes[c] && (i > 0 || !isDigit(c)) {
			p.out = append(p.out, c)
		} else {
			p.hexEscape(c)
		}
	}
}

func (p *Printer) namedMetadata(named *NamedMetadata) {
	p.metadataName(named.Name)
	p.write(" = !{")
	writeList(p, named.Nodes, func(node *MDNode) { p.metadata(node) })
	p.write("}")
}

// printsInline reports whether the node is spelled out at each use, and so has no number.
func (n *MDNode) printsInline() bool {
	return n.Kind == "DIExpression" || n.Kind == "DIArgList" || n.Kind == operandList
}

func (p *Printer) metadata(md Metadata) {
	p.metadataWith(md, func(node *MDNode) int { return p.numbering().node(node) })
}

// metadataWith writes a reference to metadata, given how nodes are numbered.
func (p *Printer) metadataWith(md Metadata, number func(*MDNode) int) {
	switch md := md.(type) {
	case nil:
		p.write("null")
	case MDString:
		p.quoted("!", string(md))
	case *MDValue:
		p.typed(md.Value)
	case *MDNode:
		if md.printsInline() {
			p.nodeBody(md, func(child Metadata) { p.metadataWith(child, number) })
		} else {
			p.number("!", number(md))
		}
	}
}

func (p *Printer) nodeBody(node *MDNode, child func(Metadata)) {
	p.writeIf(node.Distinct && !node.printsInline(), "distinct ")
	if node.Kind == "" || node.Kind == operandList {
		p.writeIf(node.Kind == "", "!")
		p.write("{")
		writeList(p, node.Operands, child)
		p.write("}")
		return
	}
	p.metadataName(node.Kind)
	p.write("(")
	writeList(p, node.Operands, child)
	writeList(p, node.Fields, func(f MDField) {
		p.write(f.Name)
		p.writeIf(f.Name != "", ": ")
		if text, ok := f.MD.(MDString); ok {
			p.quoted("", string(text))
		} else if f.Text != "" {
			p.write(f.Text)
		} else {
			child(f.MD)
		}
	})
	p.write(")")
}
