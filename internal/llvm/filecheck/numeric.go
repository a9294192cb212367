package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// numeric is a [[#…]] block. Without a value it matches any number of its format.
type numeric struct {
	format numberFormat
	value  *expression
}

// declaration is a numeric variable's first appearance.
type declaration struct {
	format numberFormat
	line   int
}

// numberFormat is a specifier such as %#.8x. The zero value is "none given".
type numberFormat struct {
	verb      byte
	precision int
	alternate bool
}

var (
	unsigned      = numberFormat{verb: 'u'}
	legacyLine    = regexp.MustCompile(`^@LINE([+-][0-9]+)?$`)
	formatPattern = regexp.MustCompile(`^%(?:\.([0-9]{1,3}))?([udxX]?)$|^%#(?:\.([0-9]{1,3}))?([xX])$`)
)

func (p *patternParser) numericBlock(body string) (Part, error) {
	format, body, err := cutFormat(body)
	if err != nil {
		return Part{}, err
	}
	name, source, defines := strings.Cut(body, ":")
	if !defines {
		name, source = "", body
	}
	source, constrained := strings.CutPrefix(strings.Trim(source, blanks), "==")
	n := &numeric{}
	part := Part{Kind: Numeric, Name: strings.Trim(name, blanks), Text: strings.Trim(source, blanks), numeric: n}
	if part.Text != "" || constrained {
		if n.value, err = p.parseExpression(part.Text); err != nil {
			return part, err
		}
	}
	if n.format, err = chooseFormat(format, n.value); err != nil {
		return part, err
	}
	if defines {
		if err := p.declare(part.Name, n.format); err != nil {
			return part, err
		}
	}
	if n.value == nil {
		part.regex, err = p.regex(n.format.wildcard())
	}
	return part, err
}

func cutFormat(body string) (format numberFormat, rest string, err error) {
	spec, rest, ok := strings.Cut(body, ",")
	if !ok || strings.Contains(spec, "(") {
		return format, body, nil
	}
	m := formatPattern.FindStringSubmatch(strings.Trim(spec, blanks))
	if m == nil {
		return format, "", fmt.Errorf("invalid number format %q", spec)
	}
	format.precision, _ = strconv.Atoi(m[1] + m[3]) // No digits is a precision of 0.
	format.alternate = m[4] != ""
	if verb := m[2] + m[4]; verb != "" {
		format.verb = verb[0]
	}
	return format, rest, nil
}

func chooseFormat(explicit numberFormat, value *expression) (numberFormat, error) {
	if explicit.verb != 0 {
		return explicit, nil
	}
	implied, err := value.impliedFormat()
	return cmp.Or(implied, numberFormat{verb: 'u', precision: explicit.precision}), err
}

func (p *patternParser) declare(name string, format numberFormat) error {
	earlier, declared := p.numbers[name]
	switch {
	case !isVariableName(name):
		return fmt.Errorf("invalid variable name %q", name)
	case p.texts[name]:
		return fmt.Errorf("a string variable named %s already exists", name)
	case !declared:
		p.numbers[name] = declaration{format: format, line: p.line}
	case earlier.format != format:
		return fmt.Errorf("%s had another format before", name)
	}
	p.groups++
	return nil
}

func (f numberFormat) base() int {
	if f.verb == 'x' || f.verb == 'X' {
		return 16
	}
	return 10
}

func (f numberFormat) wildcard() string {
	lead, letters := "", ""
	switch f.verb {
	case 'd':
		lead = "-?"
	case 'x':
		letters = "a-f"
	case 'X':
		letters = "A-F"
	}
	if f.alternate {
		lead = "0x"
	}
	if f.precision == 0 {
		return lead + "[0-9" + letters + "]+"
	}
	return fmt.Sprintf("%s([1-9%s][0-9%[2]s]*)?[0-9%[2]s]{%d}", lead, letters, f.precision)
}

func (f numberFormat) print(value *big.Int) (string, error) {
	digits, negative := strings.CutPrefix(value.Text(f.base()), "-")
	lead := ""
	switch {
	case negative && f.verb != 'd':
		return "", fmt.Errorf("-%s does not fit an unsigned format", digits)
	case negative:
		lead = "-"
	case f.alternate:
		lead = "0x"
	}
	if f.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return lead + strings.Repeat("0", max(0, f.precision-len(digits))) + digits, nil
}

func (f numberFormat) read(text string) (*big.Int, error) {
	if f.alternate {
		text = text[len("0x"):]
	}
	return readNumber(text, f.base())
}

func readNumber(text string, base int) (*big.Int, error) {
	if len(text) > maxNumberBits {
		return nil, errHugeNumber
	}
	value, ok := new(big.Int).SetString(text, base)
	if !ok {
		return nil, errors.New("invalid number " + strconv.Quote(text))
	}
	return value, nil
}
