package digest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	valuePattern    = regexp.MustCompile(`%(?:[-\w.$]+|"[^"]*")`)
	physicalPattern = regexp.MustCompile(`\$\w+`)
	labelPattern    = regexp.MustCompile(`^[-\w.$]+:$`)

	// Each of these keeps a register's width or bank, and drops which one it is.
	registerClasses = []struct {
		pattern *regexp.Regexp
		class   string
	}{
		{regexp.MustCompile(`[%$](r[a-d]x|r[sd]i|rbp|r\d+)\b`), "reg64"},
		{regexp.MustCompile(`[%$](e[a-d]x|e[sd]i|ebp|r\d+d)\b`), "reg32"},
		{regexp.MustCompile(`[%$]([a-d]x|[sd]i|bp|r\d+w)\b`), "reg16"},
		{regexp.MustCompile(`[%$]([a-d]l|[sd]il|bpl|r\d+b)\b`), "reg8"},
		{regexp.MustCompile(`([\s,(\[{$%])(f?)[ast]\d+\b`), "${1}${2}s"},
		{regexp.MustCompile(`([\s,(\[{$%|-])([bdfhkpqrvwxz]|[xyz]?mm|[vx]r|vs|cr|rd|rs)\d+\b`), "$1$2"},
		{regexp.MustCompile(`\b([sva])\[\d+:\d+\]`), "$1[]"},
		{regexp.MustCompile(`([sva]gpr|BB|LCPI)[\d_]+`), "$1"},
	}
)

// sameButForNames tells whether two outputs differ only in names. Parameters keep
// their identity, so that swapped operands are not taken for a renaming.
func sameButForNames(a, b output, aParameters, bParameters []string) bool {
	if len(a.lines) != len(b.lines) {
		return false
	}
	// The script's versions withNames the same signature in different ways.
	if a.hasSignature() != b.hasSignature() {
		a.header, b.header = "", ""
	}
	aNames, bNames := numberingOf(aParameters), numberingOf(bParameters)
	same := func(aLine, bLine string) bool {
		return a.language == assembly && aLine == bLine || aNames.strip(a.language, aLine) == bNames.strip(b.language, bLine)
	}
	return same(a.header, b.header) && slices.EqualFunc(a.lines, b.lines, same)
}

func (o output) hasSignature() bool { return o.language == ir && strings.Contains(o.header, ")") }

// strip replaces a line's names by their numbers, and its registers by their classes.
func (n numbering) strip(in language, line string) string {
	switch in {
	case assembly:
		return withoutRegisters(line)
	case machineIR:
		line = physicalPattern.ReplaceAllStringFunc(line, withoutRegisters)
	case ir:
		if strings.HasSuffix(line, ":") && labelPattern.MatchString(line) {
			line = "%" + line
		}
	}
	return valuePattern.ReplaceAllStringFunc(line, n.of)
}

func withoutRegisters(line string) string {
	for _, r := range registerClasses {
		line = r.pattern.ReplaceAllString(line, r.class)
	}
	return line
}

// numbering names values by their first appearance.
type numbering map[string]int

func numberingOf(parameters []string) numbering {
	n := numbering{}
	for _, parameter := range parameters {
		n.of(parameter)
	}
	return n
}

var separators = strings.NewReplacer(".", "_", "-", "_")

// of takes a %name and the variable that the scripts make of it as one value.
func (n numbering) of(name string) string {
	key := separators.Replace(strings.ToUpper(name[1:]))
	if _, err := strconv.Atoi(key); err == nil {
		key = "TMP" + key
	}
	if _, seen := n[key]; !seen {
		n[key] = len(n)
	}
	return "%" + strconv.Itoa(n[key])
}
