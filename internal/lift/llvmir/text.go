package llvmir

import (
	"cmp"
	"strconv"
	"strings"

	"reviewbot/internal/lift/pattern"
	"reviewbot/internal/llvm/ir"
)

// writer prints a draft as IR, under one binding.
type writer struct {
	*draft
	binding binding
	text    strings.Builder
	// lines holds the CHECK line behind each line of text.
	lines []int

	// names holds the IR name of each name in the draft, and used the IR names given out.
	names map[string]string
	used  map[string]bool
}

func (d *draft) write(b binding) *writer {
	w := &writer{draft: d, binding: b, names: map[string]string{}, used: map[string]bool{}}
	for _, l := range d.globals {
		w.writeLine(l)
	}
	w.writeHeader()
	if !d.body[0].isLabel() {
		w.writeLine(line{d.body[0].number, []token{{kind: block, text: implicitEntry}, {text: ":"}}})
	}
	for _, l := range d.body {
		w.writeLine(l)
	}
	w.text.WriteString("}")
	w.endLine(d.body[len(d.body)-1].number)
	return w
}

func (w *writer) writeLine(l line) {
	w.writeTokens(l.tokens)
	w.endLine(l.number)
}

func (w *writer) endLine(number int) {
	w.text.WriteString("\n")
	w.lines = append(w.lines, number)
}

func (w *writer) writeHeader() {
	w.text.WriteString("define ")
	if w.result == nil {
		w.text.WriteString(w.input.Sig.Result.String())
	}
	w.writeTokens(w.result)
	w.text.WriteString(" @" + liftedName + "(")
	if w.params == nil {
		w.writeInputParams()
	}
	w.writeTokens(w.params)
	w.text.WriteString(") ")
	w.writeTokens(w.attributes)
	w.text.WriteString(" {")
	w.endLine(w.headerLine)
}

// liftedName keeps the function apart from the input, to which its recursive calls still go.
const liftedName = "reviewbot.lifted"

func (w *writer) writeInputParams() {
	var params []string
	for i, param := range w.input.Params {
		name := w.freshName(cmp.Or(param.Name, "arg"))
		w.names[w.binding.params[i]] = name
		params = append(params, param.Typ.String()+" %"+name)
	}
	if w.input.Sig.Variadic {
		params = append(params, "...")
	}
	w.text.WriteString(strings.Join(params, ", "))
}

func (w *writer) writeTokens(tokens []token) {
	for _, t := range tokens {
		switch t.kind {
		case value, block:
			w.text.WriteString(t.lead + w.localName(t.text))
		case namedType:
			w.text.WriteString(" " + w.typeName(t.text))
		case global:
			w.text.WriteString(t.lead + w.globalName(t.text))
		default:
			w.text.WriteString(t.lead + t.text)
		}
	}
}

func (w *writer) localName(name string) string {
	name = cmp.Or(w.binding.blocks[name], name)
	if w.names[name] == "" {
		wanted := name
		if pattern.HasHole(name) {
			wanted = cmp.Or(w.inputNames[pattern.Variable(name)], strings.ToLower(pattern.Variable(name)))
		}
		w.names[name] = w.freshName(wanted)
	}
	return w.names[name]
}

// freshName returns an unused name like the one wanted that needs no quotes and is no number.
func (w *writer) freshName(wanted string) string {
	wanted = strings.Trim(wanted, `"()`)
	if wanted == "" || nameLength(wanted) < len(wanted) || strings.ContainsAny(wanted, `+"`+pattern.Mark) {
		wanted = "tmp"
	} else if isNumber(wanted[:1]) || wanted[0] == '-' {
		wanted = "tmp" + wanted
	}
	name := wanted
	for n := len(w.used); w.used[name]; n++ {
		name = wanted + "." + strconv.Itoa(n)
	}
	w.used[name] = true
	return name
}

func (w *writer) typeName(name string) string {
	if !pattern.HasHole(name) {
		return "%" + name
	}
	types := w.file.types[pattern.Variable(name)]
	if len(types) != 1 {
		w.giveUp("the CHECK lines do not say which type %s is", asWritten(name))
	}
	if len(types) == 0 {
		return "%unknown"
	}
	return types[0]
}

func (w *writer) globalName(name string) string {
	if number, ok := strings.CutPrefix(pattern.Variable(name), "GLOB"); ok && isNumber(number) {
		if w.added[name] {
			return "reviewbot.unnamed." + number
		}
		return number
	}
	if w.added[name] && isNumber(name) {
		return "reviewbot.unnamed." + name
	}
	return name
}

// namesByVariable lets a lifted value keep the name that it has in the input.
func namesByVariable(f *ir.Function) map[string]string {
	names := map[string]string{}
	note := func(name string) {
		if name != "" {
			names[variableFor(name)] = name
		}
	}
	for _, b := range f.Blocks {
		note(b.Name)
		for _, inst := range b.Instrs {
			note(inst.Name)
		}
	}
	for _, param := range f.Params {
		note(param.Name)
	}
	return names
}
