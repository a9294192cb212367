package lift

import (
	"regexp"
	"strconv"
	"strings"

	"reviewbot/internal/llvm/filecheck"
)

// A directive is spelt as IR in which a hole stands for whatever a regex
// matches. A hole reads as part of an identifier, and two are equal exactly if
// FileCheck makes them match the same text: [[X:%.*]] and its uses all become
// "%" + hole, until X is defined anew.
const (
	holeMark    = "\x00"
	marksInHole = 3
)

func newHole(variable string, line, part int) string {
	return holeMark + variable + holeMark + strconv.Itoa(line) + "." + strconv.Itoa(part) + holeMark
}

func hasHole(text string) bool { return strings.Contains(text, holeMark) }

// variableOf returns the FileCheck variable behind a name, or nothing for a literal or anonymous one.
func variableOf(name string) string {
	_, rest, _ := strings.Cut(name, holeMark)
	variable, _, _ := strings.Cut(rest, holeMark)
	return variable
}

func isCapturedOn(name string, line int) bool {
	return strings.Contains(name, holeMark+strconv.Itoa(line)+".")
}

// asWritten spells a local name for a message.
func asWritten(name string) string {
	if hasHole(name) {
		return "[[" + variableOf(name) + "]]"
	}
	return "%" + name
}

var punctuationToUnderscore = strings.NewReplacer(".", "_", "-", "_")

// variableFor returns the variable that update_test_checks.py makes of a local name.
func variableFor(name string) string {
	if isNumber(name) {
		return "TMP" + name
	}
	if rest, ok := strings.CutPrefix(name, "."); ok {
		name = "dot" + rest
	}
	return strings.ToUpper(punctuationToUnderscore.Replace(name))
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// speller turns the directives of one file into text, in order.
type speller struct {
	// latest holds the spelling of each variable's latest definition.
	latest   map[string]string
	prefixes map[string]regexPrefix
}

// regexPrefix is the text with which every match of a regex starts.
type regexPrefix struct {
	text  string
	whole bool
}

func newSpeller() *speller {
	return &speller{latest: map[string]string{}, prefixes: map[string]regexPrefix{"$": {whole: true}, "^": {whole: true}}}
}

func (s *speller) spell(d *filecheck.Directive) string {
	var text strings.Builder
	for i, part := range d.Parts {
		switch spelt, defined := s.latest[part.Name]; {
		case part.Kind == filecheck.Literal:
			text.WriteString(part.Text)
		case part.Kind == filecheck.Use && defined:
			text.WriteString(spelt)
		case part.Kind == filecheck.Regex:
			text.WriteString(s.spellRegex(part.Text, newHole("", d.Line, i)))
		case part.Kind == filecheck.Definition:
			s.latest[part.Name] = s.spellRegex(part.Text, newHole(part.Name, d.Line, i))
			text.WriteString(s.latest[part.Name])
		default:
			text.WriteString(newHole(part.Name, d.Line, i))
		}
	}
	return text.String()
}

func (s *speller) spellRegex(regex, hole string) string {
	prefix, known := s.prefixes[regex]
	if !known {
		prefix = literalPrefix(regex)
		s.prefixes[regex] = prefix
	}
	switch {
	case prefix.whole:
		return prefix.text
	case strings.HasSuffix(regex, ":"):
		return prefix.text + hole + ":"
	}
	return prefix.text + hole
}

func literalPrefix(regex string) (prefix regexPrefix) {
	if len(regex) > maxRegexLength || strings.Contains(strings.ReplaceAll(regex, `\{`, ""), "{") {
		return prefix
	}
	if compiled, err := regexp.Compile(regex); err == nil {
		prefix.text, prefix.whole = compiled.LiteralPrefix()
	}
	return prefix
}
