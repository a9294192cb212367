package ir

import (
	"cmp"
	"strconv"

	"reviewbot/internal/llvm/release"
)

// Printer spells parts of one module, as it stands when each is first asked for.
// It is not safe for concurrent use.
type Printer struct {
	module  *Module
	release int
	out     []byte

	// slots numbers the unnamed values of the functions that have been entered.
	slots   map[Value]int
	entered map[*Function]bool
	// preds is that of the function being printed.
	preds map[*Block][]*Block
	// The rest is filled on first use. Types and globals are renumbered only for a whole
	// module, so that a part can be read back with ParseIn.
	literals      map[ConstFloat]string
	numbers       *numbering
	typeNumbers   map[*Type]int
	symbolNumbers map[*Symbol]int
}

// NewPrinter returns a printer that spells IR as a release of LLVM does; 0 means 22. Before 20
// there is no splat, before 17 a shuffle mask says undef, and before 11 no align is added.
func NewPrinter(m *Module, version int) *Printer {
	return &Printer{module: m, release: cmp.Or(version, release.Newest), slots: map[Value]int{}, entered: map[*Function]bool{}}
}

// Module returns the whole module, less the ModuleID line.
func (p *Printer) Module() string { return p.capture(p.writeModule) }

// Function returns a definition or declaration, with its final newline.
func (p *Printer) Function(f *Function) string { return p.capture(func() { p.writeFunction(f) }) }

// Instruction returns an instruction without indentation, debug records or final newline.
func (p *Printer) Instruction(inst *Instruction) string {
	p.enter(functionOf(inst))
	return p.capture(func() { p.instruction(inst) })
}

// Operand returns a value as an operand, such as "%3" or "poison".
func (p *Printer) Operand(v Value) string {
	p.enter(functionOf(v))
	return p.capture(func() { p.value(v) })
}

func (m *Module) String() string { return NewPrinter(m, 0).Module() }

func (f *Function) String() string { return NewPrinter(f.Module, 0).Function(f) }

// String numbers the whole function, so many instructions are better printed with one [Printer].
func (i *Instruction) String() string {
	var m *Module
	if f := functionOf(i); f != nil {
		m = f.Module
	}
	return NewPrinter(m, 0).Instruction(i)
}

func (t *Type) String() string {
	var p Printer
	return p.capture(func() { p.typ(t) })
}

func (a Attribute) String() string {
	var p Printer
	return p.capture(func() { p.attribute(a, false) })
}

func functionOf(v Value) *Function {
	switch v := v.(type) {
	case *Param:
		return v.Func
	case *Block:
		return v.Func
	case *Instruction:
		if v.Block != nil {
			return v.Block.Func
		}
	}
	return nil
}

// enter numbers the unnamed values of a function.
func (p *Printer) enter(f *Function) {
	if f == nil || p.entered[f] {
		return
	}
	p.entered[f] = true
	next := 0
	for v := range f.locals {
		if NameOf(v) == "" {
			p.slots[v] = next
			next++
		}
	}
}

// capture returns what write prints, and leaves the output as it was.
func (p *Printer) capture(write func()) string {
	start := len(p.out)
	write()
	text := string(p.out[start:])
	p.out = p.out[:start]
	return text
}

func (p *Printer) write(texts ...string) {
	for _, text := range texts {
		p.out = append(p.out, text...)
	}
}

// words writes each word that is not empty, after a space.
func (p *Printer) words(words ...string) {
	for _, word := range words {
		if word != "" {
			p.write(" ", word)
		}
	}
}

func (p *Printer) writeIf(condition bool, text string) {
	if condition {
		p.out = append(p.out, text...)
	}
}

func (p *Printer) number(prefix string, n int) {
	p.out = strconv.AppendInt(append(p.out, prefix...), int64(n), 10)
}

func (p *Printer) unsigned(prefix string, n uint64) {
	p.out = strconv.AppendUint(append(p.out, prefix...), n, 10)
}

// writeList writes items with commas between them.
func writeList[T any](p *Printer, items []T, write func(T)) {
	for i, item := range items {
		p.writeIf(i > 0, ", ")
		write(item)
	}
}

func (p *Printer) hexEscape(c byte) {
	const digits = "0123456789ABCDEF"
	p.out = append(p.out, '\\', digits[c>>4], digits[c&15])
}

func (p *Printer) quoted(prefix, text string) {
	p.write(prefix, `"`)
	for _, c := range []byte(text) {
		switch {
		case c == '\\':
			p.write(`\\`)
		case c < ' ' || c > '~' || c == '"':
			p.hexEscape(c)
		default:
			p.out = append(p.out, c)
		}
	}
	p.write(`"`)
}

func (p *Printer) quotedIfAny(prefix, text string) {
	if text != "" {
		p.quoted(prefix, text)
	}
}

func (p *Printer) name(sigil, name string) {
	bare := name != "" && !isDigit(name[0])
	for i := 0; bare && i < len(name); i++ {
		bare = nameBytes[name[i]] && name[i] != '$'
	}
	if bare {
		p.out = append(append(p.out, sigil...), name...)
	} else {
		p.quoted(sigil, name)
	}
}
