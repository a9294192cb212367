// Package pattern turns CHECK lines into text with holes, which the lifter of any language can then read.
//
// A hole stands for whatever a regex matches, after any literal text with which the regex starts. It holds
// only letters, digits, underscores, $, dots and [Mark], so that a lexer can take it as part of a name.
// Two holes are equal exactly if FileCheck makes them match the same text: [[X:%.*]] and its uses
// all become "%" and one hole, until X is defined anew.
package pattern

import (
	"regexp"
	"strconv"
	"strings"

	"reviewbot/internal/llvm/filecheck"
)

// Mark starts and ends a hole, and parts its variable from its position.
const Mark = "\x00"

const marksInHole = 3

func newHole(variable string, line, part int) string {
	return Mark + variable + Mark + strconv.Itoa(line) + "." + strconv.Itoa(part) + Mark
}

// HasHole tells whether text holds a hole.
func HasHole(text string) bool { return strings.Contains(text, Mark) }

// Holes counts the holes in text.
func Holes(text string) int { return strings.Count(text, Mark) / marksInHole }

// Variable returns the FileCheck variable of the first hole in text, or nothing if that is a bare regex.
func Variable(text string) string {
	_, rest, _ := strings.Cut(text, Mark)
	variable, _, _ := strings.Cut(rest, Mark)
	return variable
}

// IsCapturedOn tells whether text holds a hole that a line of the test defines.
func IsCapturedOn(text string, line int) bool {
	return strings.Contains(text, Mark+strconv.Itoa(line)+".")
}

var anyHole = regexp.MustCompile(`\x00([^\x00]*)\x00[^\x00]*\x00`)

// Readable writes each hole as [[X]], or as {{.*}} if it has no variable, for a message.
func Readable(text string) string {
	return strings.ReplaceAll(anyHole.ReplaceAllString(text, "[[$1]]"), "[[]]", "{{.*}}")
}

// Expander turns the directives that one RUN line enables into text with holes.
type Expander struct {
	// latest holds the text of each variable's latest definition.
	latest   map[string]string
	prefixes map[string]regexPrefix
}

// regexPrefix is the text with which every match of a regex starts.
type regexPrefix struct {
	text  string
	whole bool
}

// NewExpander returns an Expander that knows no variable yet.
func NewExpander() *Expander {
	return &Expander{latest: map[string]string{}, prefixes: map[string]regexPrefix{"$": {whole: true}, "^": {whole: true}}}
}

// Expand must be given every directive in order, as any may define a variable.
func (e *Expander) Expand(d *filecheck.Directive) string {
	var text strings.Builder
	for i, part := range d.Parts {
		switch captured, defined := e.latest[part.Name]; {
		case part.Kind == filecheck.Literal:
			text.WriteString(part.Text)
		case part.Kind == filecheck.Use && defined:
			text.WriteString(captured)
		case part.Kind == filecheck.Regex:
			text.WriteString(e.expandRegex(part.Text, newHole("", d.Line, i)))
		case part.Kind == filecheck.Definition:
			e.latest[part.Name] = e.expandRegex(part.Text, newHole(part.Name, d.Line, i))
			text.WriteString(e.latest[part.Name])
		default:
			text.WriteString(newHole(part.Name, d.Line, i))
		}
	}
	return text.String()
}

func (e *Expander) expandRegex(regex, hole string) string {
	prefix, known := e.prefixes[regex]
	if !known {
		prefix = literalPrefix(regex)
		e.prefixes[regex] = prefix
	}
	switch {
	case prefix.whole:
		return prefix.text
	case strings.HasSuffix(regex, ":"):
		return prefix.text + hole + ":"
	}
	return prefix.text + hole
}

// maxRegexLength is that of a regex that may stand for a name.
const maxRegexLength = 64

func literalPrefix(regex string) (prefix regexPrefix) {
	if len(regex) > maxRegexLength || strings.Contains(strings.ReplaceAll(regex, `\{`, ""), "{") {
		return prefix
	}
	if compiled, err := regexp.Compile(regex); err == nil {
		prefix.text, prefix.whole = compiled.LiteralPrefix()
	}
	return prefix
}
