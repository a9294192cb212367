package digest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// valuePattern takes in the sigil before a variable that stands for an attribute group, a global or metadata.
	valuePattern = regexp.MustCompile(`[#@!]?%(?:[-\w.$]+|"[^"]*")`)
	labelPattern = regexp.MustCompile(`^([-\w$]+(?:\.[-\w$]+)*\.?|\.[-\w.$]+)(?: \(.*\))?:$`)
)

// sameValues tells whether two outputs in IR or MIR differ only in the names of what they define.
// Parameters keep their identity, so that swapped operands are not taken for a renaming.
func sameValues(a, b output, aParameters, bParameters []string) bool {
	if len(a.lines) != len(b.lines) {
		return false
	}
	// The script's versions spell the same signature in different ways.
	if a.hasSignature() != b.hasSignature() {
		a.header, b.header = "", ""
	}
	aNames, bNames := numberValues(a, aParameters), numberValues(b, bParameters)
	same := func(aLine, bLine string) bool { return aNames.apply(aLine) == bNames.apply(bLine) }
	return same(a.header, b.header) && slices.EqualFunc(a.lines, b.lines, same)
}

func (o output) hasSignature() bool { return o.language == irText && strings.Contains(o.header, ")") }

// numbering holds the place of each definition of a value or block.
type numbering map[string]int

func numberValues(o output, parameters []string) numbering {
	n := numbering{}
	define := func(text string) {
		for _, name := range valuePattern.FindAllString(text, -1) {
			if _, seen := n[variableOf(name)]; !seen && name[0] == '%' {
				n[variableOf(name)] = len(n)
			}
		}
	}
	define(strings.Join(parameters, " "))
	define(o.header)
	for _, line := range o.lines {
		line = withLabelSigil(line)
		if results, _, assigns := strings.Cut(line, " = "); assigns || strings.HasSuffix(line, ":") {
			define(results)
		}
	}
	return n
}

// apply replaces the names that a line's function defines by their numbers. Any other, as of a type or a stack slot, stays.
func (n numbering) apply(line string) string {
	return valuePattern.ReplaceAllStringFunc(withLabelSigil(line), func(name string) string {
		if number, ok := n[variableOf(name)]; ok {
			return "%" + strconv.Itoa(number)
		}
		return name
	})
}

// withVariables writes every name as its variable, since the scripts also capture those of types.
func (o output) withVariables() output {
	lines := make([]string, len(o.lines))
	for i, line := range o.lines {
		lines[i] = valuePattern.ReplaceAllStringFunc(line, variableOf)
	}
	o.header, o.lines = valuePattern.ReplaceAllStringFunc(o.header, variableOf), lines
	return o
}

func withLabelSigil(line string) string {
	if strings.HasSuffix(line, ":") && labelPattern.MatchString(line) {
		return "%" + line
	}
	return line
}

var separators = strings.NewReplacer(".", "_", "-", "_")

// variableOf takes a %name and the variable that the scripts make of it as one.
func variableOf(name string) string {
	if _, err := strconv.Atoi(name[1:]); err == nil {
		return "%TMP" + name[1:]
	}
	return separators.Replace(strings.ToUpper(name))
}
