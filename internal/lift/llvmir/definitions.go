package llvmir

import (
	"slices"
	"strings"

	"reviewbot/internal/lift/pattern"
)

// noteDefinition records a directive that checks a global, an attribute group or a metadata node.
func (f *File) noteDefinition(d directive) bool {
	text := strings.TrimPrefix(d.text, "attributes ")
	name, _, found := strings.Cut(text, " = ")
	if !found || strings.IndexAny(name, "@#!") != 0 {
		return false
	}
	if variable := pattern.Variable(name); name[0] == '@' && variable != "" && !isNumberedGlobal(variable) {
		// Some formats capture a global's name here, yet spell it out where it is used.
		name = "@" + variable
	}
	if len(text) <= maxInlinedLength || name[0] == '@' && len(text) <= maxAddedLength {
		f.definitions[name] = directive{d.line, text}
	}
	return true
}

func isNumberedGlobal(variable string) bool {
	number, ok := strings.CutPrefix(variable, "GLOB")
	return ok && isNumber(number)
}

// definitionOf returns what follows the = of a checked definition.
func (f *File) definitionOf(name string) (line, bool) {
	d, ok := f.definitions[name]
	l := d.tokenize()
	if !ok || !l.at(1).is("=") || len(l.tokens) < 3 {
		return line{}, false
	}
	l.tokens = l.tokens[2:]
	return l, true
}

func (f *File) checkedGlobal(name string) (line, bool) {
	if l, ok := f.definitionOf("@" + name); ok {
		return l, true
	}
	return f.definitionOf("@" + strings.ToUpper(punctuationToUnderscore.Replace(name)))
}

// checkedAttributes returns a group's attributes, to be written in its place.
func (f *File) checkedAttributes(group token) ([]token, bool) {
	l, ok := f.definitionOf("#" + group.text)
	if !ok || !l.at(0).is("{") || l.closing(0) != len(l.tokens)-1 || !isPlain(l.tokens) {
		return nil, false
	}
	return l.tokens[1 : len(l.tokens)-1], true
}

// checkedMetadata returns the node of an attachment that bears on what an
// instruction does. Leaving one out can only make the function more defined.
func (f *File) checkedMetadata(kind, node token) ([]token, bool) {
	switch kind.text {
	case "noundef", "nonnull":
		return emptyNode, true
	case "range", "align", "dereferenceable", "dereferenceable_or_null", "nofpclass":
		l, ok := f.definitionOf("!" + node.text)
		return l.tokens, ok && l.at(0).is("!") && l.closing(1) == len(l.tokens)-1 && isPlain(l.tokens)
	}
	return nil, false
}

var emptyNode = tokenize(0, " !{}").tokens

// isPlain tells whether tokens stand by themselves, with no hole and no reference.
func isPlain(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return t.kind != word || pattern.HasHole(t.text) })
}
