package filecheck

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// PartKind tells the pieces of a pattern apart.
type PartKind int

// The kinds of part.
const (
	Literal    PartKind = iota // plain text
	Regex                      // {{regex}}
	Definition                 // [[NAME:regex]]
	Use                        // [[NAME]]
	Numeric                    // [[#%x,NAME:expression]], any piece optional, or [[@LINE+1]]
)

// Part is one piece of a pattern.
type Part struct {
	Kind PartKind
	// Text is the literal text, the regex, or a Numeric's expression, which may be empty.
	Text string
	// Name is the variable that a Use reads, or that a Definition or a Numeric defines.
	Name string

	regex   *node
	numeric *numeric
	// sameLine marks a Use of a variable that its own pattern defines.
	sameLine bool
}

const (
	maxParts = 4096
	// maxBackReference is the last parenthesis that FileCheck can refer to within a line.
	maxBackReference = 20
)

// patternParser holds what one pattern may know of those before it.
type patternParser struct {
	ignoreCase bool
	regexes    map[string]*node
	texts      map[string]bool
	numbers    map[string]declaration

	line   int
	groups int
	// groupOf numbers the current pattern's definitions as its regex would.
	groupOf map[string]int
	scratch []Part
}

func newPatternParser(ignoreCase bool) *patternParser {
	return &patternParser{
		ignoreCase: ignoreCase,
		regexes:    map[string]*node{},
		texts:      map[string]bool{},
		numbers:    map[string]declaration{},
		groupOf:    map[string]int{},
	}
}

// Pattern parses the text of a directive from Scan, as if it were alone in its file.
func (d Directive) Pattern() ([]Part, error) {
	err := newPatternParser(false).parse(&d)
	return d.Parts, err
}

func (p *patternParser) parse(d *Directive) error {
	switch {
	case d.Kind == Empty && d.Text != "":
		return fmt.Errorf("found a pattern after %s", d.Name())
	case d.Kind == Empty:
		return nil
	case d.Text == "":
		return fmt.Errorf("found an empty pattern after %s", d.Name())
	case d.Verbatim:
		d.Parts = []Part{{Text: d.Text}}
		return nil
	}
	p.line, p.groups, p.scratch = d.Line, 0, p.scratch[:0]
	clear(p.groupOf)
	for rest := d.Text; rest != ""; {
		part, after, err := p.part(rest)
		if err != nil {
			return err
		}
		if d.Kind == Label && part.isVariable() {
			return fmt.Errorf("found %s with a variable definition or use", d.Name())
		}
		if len(p.scratch) == maxParts {
			return fmt.Errorf("%w: a pattern of over %d parts", ErrBudget, maxParts)
		}
		p.scratch, rest = append(p.scratch, part), after
	}
	d.Parts = slices.Clone(p.scratch)
	return nil
}

func (part Part) isVariable() bool {
	return part.Kind == Definition || part.Kind == Use || part.Kind == Numeric && part.Text != ""
}

func (p *patternParser) part(text string) (part Part, rest string, err error) {
	switch {
	case strings.HasPrefix(text, "{{"):
		source, rest, ok := strings.Cut(text[2:], "}}")
		if !ok {
			return part, "", errors.New("found {{ with no }}")
		}
		if strings.Contains(text, "|") {
			p.groups++
		}
		regex, err := p.regex(source)
		return Part{Kind: Regex, Text: source, regex: regex}, rest, err
	case strings.HasPrefix(text, "[[") && !strings.HasPrefix(text, "[[["):
		body, rest, err := cutBlock(text[2:])
		if err == nil {
			part, err = p.block(body)
		}
		return part, rest, err
	}
	end := 1
	for end < len(text) && !opensBlock(text[end:]) {
		end++
	}
	return Part{Text: text[:end]}, text[end:], nil
}

func opensBlock(s string) bool {
	return strings.HasPrefix(s, "{{") || strings.HasPrefix(s, "[[") && !strings.HasPrefix(s, "[[[")
}

var errStrayBracket = errors.New("found a stray ] in a variable's regex")

// cutBlock finds the ]] that ends a block, past the brackets of its regex.
func cutBlock(s string) (body, rest string, err error) {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch {
		case depth == 0 && strings.HasPrefix(s[i:], "]]"):
			return s[:i], s[i+2:], nil
		case s[i] == '\\':
			i++
		case s[i] == '[':
			depth++
		case s[i] == ']' && depth == 0:
			return "", "", errStrayBracket
		case s[i] == ']':
			depth--
		}
	}
	return "", "", errors.New("found [[ with no ]]")
}

func (p *patternParser) block(body string) (Part, error) {
	if block, ok := strings.CutPrefix(body, "#"); ok {
		return p.numericBlock(block)
	}
	if legacyLine.MatchString(body) {
		return p.numericBlock(body)
	}
	name, source, defines := strings.Cut(body, ":")
	if !isVariableName(name) {
		return Part{}, fmt.Errorf("invalid variable name %q", name)
	}
	if !defines {
		if p.groupOf[name] > maxBackReference {
			return Part{}, fmt.Errorf("cannot refer back to more than %d variables", maxBackReference)
		}
		return Part{Kind: Use, Name: name, sameLine: p.groupOf[name] > 0}, nil
	}
	if _, taken := p.numbers[name]; taken {
		return Part{}, fmt.Errorf("a numeric variable named %s already exists", name)
	}
	p.groups++
	p.texts[name], p.groupOf[name] = true, p.groups
	part := Part{Kind: Definition, Name: name, Text: source, regex: &node{op: opSequence}}
	if source == "" {
		return part, nil
	}
	var err error
	part.regex, err = p.regex(source)
	return part, err
}

func (p *patternParser) regex(source string) (*node, error) {
	regex := p.regexes[source]
	if regex == nil {
		var err error
		if regex, err = parseRegex(source, p.ignoreCase); err != nil {
			return nil, fmt.Errorf("invalid regex %q: %w", source, err)
		}
		p.regexes[source] = regex
	}
	p.groups += regex.groups
	return regex, nil
}

func isVariableName(s string) bool {
	name, rest := cutWhile(strings.TrimPrefix(s, "$"), isNameByte)
	return name != "" && rest == "" && !isDigit(name[0])
}

// define reads one -D argument into vars.
func (p *patternParser) define(argument string, vars variables) error {
	name, value, ok := strings.Cut(argument, "=")
	if !ok {
		return errors.New("missing equal sign")
	}
	if name, ok := strings.CutPrefix(name, "#"); ok {
		part, err := p.numericBlock(name + ":" + value)
		if err != nil {
			return err
		}
		if part.numeric.value == nil {
			return errors.New("missing expression")
		}
		vars.numbers[part.Name], err = part.numeric.value.evaluate(vars.numbers)
		return err
	}
	if _, taken := p.numbers[name]; taken || !isVariableName(name) {
		return fmt.Errorf("invalid variable name %q", name)
	}
	p.texts[name], vars.texts[name] = true, value
	return nil
}
