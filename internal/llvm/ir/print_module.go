package ir

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/release"
)

func (p *Printer) writeModule() {
	m := p.module
	p.numberSymbols()
	p.out = slices.Grow(p.out, m.estimatedLength())
	for _, header := range [][2]string{
		{"source_filename = ", m.SourceFilename}, {"target datalayout = ", m.Layout.text}, {"target triple = ", m.Triple},
	} {
		p.quotedIfAny(header[0], header[1])
		p.writeIf(header[1] != "", "\n")
	}
	writeSection(p, m.Asm, func(line string) { p.quoted("module asm ", line) })
	writeSection(p, p.numberTypes(), p.typeDefinition)
	for _, comdat := range usedComdats(m) {
		p.name("\n$", comdat.Name)
		p.write(" = comdat ", comdat.Selection, "\n")
	}
	for kind := range IFunc + 1 {
		writeSection(p, m.globalsOf(kind), p.global)
	}
	for _, f := range m.Functions {
		p.write("\n")
		p.writeFunction(f)
	}
	numbers := p.numbering()
	writeSection(p, numbers.groups, func(text string) {
		p.number("attributes #", numbers.groupNumbers[text])
		p.write(" = {", text, " }")
	})
	writeSection(p, m.NamedMetadata, p.namedMetadata)
	writeSection(p, numbers.nodes, func(node *MDNode) {
		p.metadata(node)
		p.write(" = ")
		p.nodeBody(node, p.metadata)
	})
}

// estimatedLength saves append from growing a large buffer in small steps, and copying it each time.
func (m *Module) estimatedLength() int {
	const bytesPerLine = 64
	lines := len(m.Globals) + len(m.Functions)
	for _, f := range m.Functions {
		for _, b := range f.Blocks {
			lines += 1 + len(b.Instrs)
		}
	}
	return lines * bytesPerLine
}

// writeSection writes an empty line and then a line for each item, if there are any.
func writeSection[T any](p *Printer, items []T, write func(T)) {
	p.writeIf(len(items) > 0, "\n")
	for _, item := range items {
		write(item)
		p.write("\n")
	}
}

func (m *Module) globalsOf(kind GlobalKind) []*Global {
	return slices.DeleteFunc(slices.Clone(m.Globals), func(g *Global) bool { return g.Kind != kind })
}

// allSymbols yields variables, aliases, ifuncs and functions, in that order.
func (m *Module) allSymbols(yield func(GlobalValue) bool) {
	for kind := range IFunc + 1 {
		for _, g := range m.Globals {
			if g.Kind == kind && !yield(g) {
				return
			}
		}
	}
	for _, f := range m.Functions {
		if !yield(f) {
			return
		}
	}
}

func usedComdats(m *Module) []*Comdat {
	var used []*Comdat
	seen := map[*Comdat]bool{nil: true}
	for _, v := range slices.Concat(values(m.Functions), values(m.Globals)) {
		if comdat := v.(GlobalValue).Sym().Comdat; !seen[comdat] {
			seen[comdat] = true
			used = append(used, comdat)
		}
	}
	return used
}

func (p *Printer) typeDefinition(t *Type) {
	p.typ(t)
	p.write(" = type ")
	if t.Opaque {
		p.write("opaque")
	} else {
		writeStruct(p, t, t.Fields, p.typ)
	}
}

func (s *Symbol) hasLocalLinkage() bool { return s.Linkage == "private" || s.Linkage == "internal" }

func (p *Printer) linkage(s *Symbol) {
	p.words(s.Linkage)
	implied := s.hasLocalLinkage() || s.Visibility != "" && s.Linkage != "extern_weak"
	p.writeIf(s.DSOLocal && !implied, " dso_local")
	p.words(s.Visibility, s.DLLStorage)
}

func (p *Printer) global(g *Global) {
	p.symbolName(&g.Symbol)
	p.write(" =")
	p.writeIf(g.Init == nil && g.Linkage == "", " external")
	p.linkage(&g.Symbol)
	p.words(g.ThreadLocal, g.UnnamedAddr)
	if g.Kind == Variable {
		p.variable(g)
	} else {
		p.indirection(g)
	}
	p.quotedIfAny(", section ", g.Section)
	p.quotedIfAny(", partition ", g.Partition)
	p.quotedIfAny(", code_model ", g.CodeModel)
	for _, keyword := range g.Keywords {
		p.write(", ", keyword)
	}
	p.comdatAndAlign(", ", &g.Symbol)
	p.attachments(", ", g.Metadata)
	p.groupReference(g.Attrs)
}

func (p *Printer) variable(g *Global) {
	p.addrSpace(" ", g.AddrSpace, 0)
	p.writeIf(g.ExternallyInitialized, " externally_initialized")
	p.writeIf(g.Constant, " constant ")
	p.writeIf(!g.Constant, " global ")
	p.typ(g.ValueType)
	if g.Init != nil {
		p.write(" ")
		p.value(g.Init)
	}
}

func (p *Printer) indirection(g *Global) {
	p.writeIf(g.Kind == Alias, " alias ")
	p.writeIf(g.Kind == IFunc, " ifunc ")
	p.typ(g.ValueType)
	p.write(", ")
	if is[*ConstExpr](g.Init) {
		p.value(g.Init)
	} else {
		p.typed(g.Init)
	}
}

func (p *Printer) comdatAndAlign(separator string, s *Symbol) {
	if s.Comdat != nil {
		p.write(separator, "comdat")
		if s.Comdat.Name != s.Name {
			p.name("($", s.Comdat.Name)
			p.write(")")
		}
	}
	if s.Align != 0 {
		p.unsigned(separator+"align ", s.Align)
	}
}

func (p *Printer) groupReference(attrs Attributes) {
	if len(attrs) > 0 {
		p.number(" #", p.numbering().group(attrs))
	}
}

func (p *Printer) writeFunction(f *Function) {
	if f.Err != nil {
		p.write(f.unreadText, "\n")
		return
	}
	p.enter(f)
	if keywords := slices.DeleteFunc(slices.Clone(f.Attrs), func(a Attribute) bool { return a.Quoted }); len(keywords) > 0 {
		p.write("; Function Attrs:")
		p.attributes(keywords, false)
		p.write("\n")
	}
	p.writeIf(release.PrintedUnknownIntrinsic.In(p.release) && isUnknownIntrinsic(f.Name), "; Unknown intrinsic\n")
	if f.IsDeclaration() {
		p.write("declare")
		p.attachments(" ", f.Metadata)
		p.header(f)
		p.write("\n")
		return
	}
	p.write("define")
	p.header(f)
	p.attachments(" ", f.Metadata)
	p.write(" {")
	p.preds = f.Predecessors()
	for _, b := range f.Blocks {
		p.block(b)
	}
	p.write("}\n")
}

func (p *Printer) header(f *Function) {
	p.linkage(&f.Symbol)
	p.words(f.CallConv)
	p.attributes(f.RetAttrs, false)
	p.write(" ")
	p.typ(f.Sig.Result)
	p.write(" ")
	p.symbolName(&f.Symbol)
	p.write("(")
	writeList(p, f.Params, func(param *Param) {
		p.typ(param.Typ)
		p.attributes(param.Attrs, false)
		if !f.IsDeclaration() {
			p.localName(" %", param)
		}
	})
	p.endParams(f.Sig)
	p.words(f.UnnamedAddr)
	p.addrSpace(" ", f.AddrSpace, p.programAddrSpace())
	p.groupReference(f.Attrs)
	p.quotedIfAny(" section ", f.Section)
	p.quotedIfAny(" partition ", f.Partition)
	p.comdatAndAlign(" ", &f.Symbol)
	if f.PreferredAlign != 0 {
		p.unsigned(" prefalign(", f.PreferredAlign)
		p.write(")")
	}
	p.quotedIfAny(" gc ", f.GC)
	for i, c := range []Constant{f.Prefix, f.Prologue, f.Personality} {
		if c != nil {
			p.write([]string{" prefix ", " prologue ", " personality "}[i])
			p.typed(c)
		}
	}
}

func (p *Printer) block(b *Block) {
	const commentColumn = 50
	isEntry := b == b.Func.Blocks[0]
	start := len(p.out) + len("\n")
	if b.Name != "" || !isEntry {
		p.localName("\n", b)
		p.write(":")
	}
	if !isEntry {
		p.write(strings.Repeat(" ", max(commentColumn-(len(p.out)-start), 1)))
		p.predecessors(p.preds[b])
	}
	p.write("\n")
	for _, inst := range b.Instrs {
		for _, record := range inst.Records {
			p.write("    #", record.Kind, "(")
			writeList(p, record.Args, p.metadata)
			p.write(")\n")
		}
		p.write("  ")
		p.instruction(inst)
		p.write("\n")
	}
}

// predecessors follows LLVM's use list, which holds the latest use first.
func (p *Printer) predecessors(preds []*Block) {
	p.writeIf(len(preds) == 0, "; No predecessors!")
	prefix := "; preds = %"
	for _, pred := range slices.Backward(preds) {
		p.localName(prefix, pred)
		prefix = ", %"
	}
}
