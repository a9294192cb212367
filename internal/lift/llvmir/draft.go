package llvmir

import (
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/pattern"
	"reviewbot/internal/llvm/ir"
)

// draft is a function in which all is settled but what its free names stand for.
type draft struct {
	file  *File
	input *ir.Function
	// inputNames holds the input's local names by variable.
	inputNames map[string]string
	// result is what precedes the function's name, params what is within its
	// parentheses, and attributes its checked attribute group. Each is nil if unchecked.
	result, params, attributes []token
	headerLine                 int
	body                       []line
	// globals holds the definitions of those that the pass added, and added their names.
	globals     []line
	added       map[string]bool
	addedTokens int
	// unshown names the blocks that are branched to, but of which no line is checked.
	unshown []string
	// unknown is the first thing that stops a verdict, and doubt the first that stops a refutation.
	unknown, doubt finding.Text
}

func (f *File) newDraft(s *Section) *draft {
	d := &draft{file: f, input: s.Input, inputNames: namesByVariable(s.Input), headerLine: s.First, added: map[string]bool{}}
	d.readHeader(s.header.tokenize())
	for _, directive := range s.body {
		if l := directive.tokenize(); !isOnlyInformation(l) {
			d.body = append(d.body, d.resolve(l))
		}
	}
	return d
}

func (d *draft) giveUp(format string, args ...any) {
	if d.unknown == "" {
		d.unknown = finding.Textf(format, args...)
	}
}

func (d *draft) readHeader(l line) {
	name := slices.IndexFunc(l.tokens, func(t token) bool { return t.kind == global })
	if name < 0 {
		return
	}
	result := l.tokens[:name]
	if l.at(0).is("define") && name > 1 && !slices.ContainsFunc(result, isWildcard) {
		d.result = result[1:]
	}
	end := l.closing(name + 1)
	if !l.at(name+1).is("(") || end < 0 || slices.ContainsFunc(l.tokens[name:end], isWildcard) {
		return
	}
	d.params = l.tokens[name+2 : end]
	for _, t := range l.tokens[end:] {
		if t.kind == attributeGroup {
			d.attributes, _ = d.file.checkedAttributes(t)
		}
	}
}

func isWildcard(t token) bool { return t.kind == word && pattern.HasHole(t.text) }

// isOnlyInformation is true of debug records and of the calls that only carry metadata.
func isOnlyInformation(l line) bool {
	if len(l.tokens) == 0 || l.at(0).kind == attributeGroup && strings.HasPrefix(l.at(0).text, "dbg_") {
		return true
	}
	return slices.ContainsFunc(l.tokens, func(t token) bool {
		return t.kind == global && (strings.HasPrefix(t.text, "llvm.dbg.") || t.text == "llvm.experimental.noalias.scope.decl")
	})
}

// resolve replaces the references to what lies outside the function.
func (d *draft) resolve(l line) line {
	resolved := line{number: l.number}
	for i, t := range l.tokens {
		tokens := l.tokens[i : i+1]
		switch {
		case t.is(",") && l.at(i+1).kind == metadata && !isNumber(l.at(i+1).text):
			resolved.tokens = append(resolved.tokens, d.attachments(l, i)...)
			return resolved
		case t.kind == attributeGroup:
			tokens = d.attributesOf(t)
		case t.kind == metadata && (isNumber(t.text) || pattern.HasHole(t.text)):
			d.giveUp("line %d passes metadata that the CHECK lines do not spell out", l.number)
			tokens = emptyNode
		case t.kind == global:
			d.resolveGlobal(t.text, l.number, l.at(i+1).is("("))
		}
		resolved.tokens = append(resolved.tokens, tokens...)
	}
	return resolved
}

// attachments returns those that are known among the ones from a comma to the end of the line.
func (d *draft) attachments(l line, comma int) []token {
	var known []token
	for i := comma; i < len(l.tokens); i++ {
		if !l.at(i).is(",") || l.at(i+2).kind != metadata {
			continue
		}
		if node, ok := d.file.checkedMetadata(l.at(i+1), l.at(i+2)); ok {
			known = slices.Concat(known, l.tokens[i:i+2], node)
		}
	}
	return known
}

// undefinedGroup makes the parser mark a call's attributes as unknown.
var undefinedGroup = tokenize(0, " #0").tokens

func (d *draft) attributesOf(group token) []token {
	if attributes, ok := d.file.checkedAttributes(group); ok {
		return attributes
	}
	return undefinedGroup
}

func (d *draft) resolveGlobal(name string, user int, isCallee bool) {
	if isNumber(name) || pattern.HasHole(name) {
		// The output numbers its globals anew, so the input's @0 may be another.
		d.giveUp("line %d uses a global without a fixed name", user)
	} else if d.file.input.Lookup(strings.Trim(name, `"`)) != nil {
		return
	}
	if d.added[name] || d.addedTokens > maxAddedLength {
		return
	}
	definition, checked := d.file.checkedGlobal(name)
	if !checked {
		if !isCallee {
			d.giveUp("the pass adds %s, and no CHECK line says what it holds", "@"+name)
		}
		return
	}
	d.added[name] = true
	d.addedTokens += len(definition.tokens)
	definition = d.resolve(definition)
	definition.tokens = slices.Concat([]token{{kind: global, lead: "@", text: name}, {lead: " ", text: "="}}, definition.tokens)
	d.globals = append(d.globals, definition)
}
