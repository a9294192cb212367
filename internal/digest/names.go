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
	// The script's versions spell the same signature in different ways.
	if a.hasSignature() != b.hasSignature() {
		a.header, b.header = "", ""
	}
	return slices.Equal(a.withoutNames(aParameters), b.withoutNames(bParameters))
}

func (o output) hasSignature() bool { return o.language == ir && strings.Contains(o.header, ")") }

func (o output) withoutNames(parameters []string) []string {
	numbers := numbering{}
	for _, parameter := range parameters {
		numbers.of(parameter)
	}
	lines := append([]string{o.header}, o.lines...)
	for i, line := range lines {
		if o.language == ir && labelPattern.MatchString(line) {
			line = "%" + line
		}
		if o.language != assembly {
			line = valuePattern.ReplaceAllStringFunc(line, numbers.of)
		}
		switch o.language {
		case assembly:
			line = withoutRegisters(line)
		case machineIR:
			line = physicalPattern.ReplaceAllStringFunc(line, withoutRegisters)
		}
		lines[i] = line
	}
	return lines
}

func withoutRegisters(line string) string {
	for _, r := range registerClasses {
		line = r.pattern.ReplaceAllString(line, r.class)
	}
	return line
}

// numbering names values by their first appearance.
type numbering map[string]int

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
