package machine

import (
	"strconv"
	"strings"
)

// Line is a line of assembly. Where a CHECK line has a pattern, the text keeps it as {{…}}.
type Line struct {
	Number int
	Text   string
}

// Instruction is a line of assembly, split up.
type Instruction struct {
	Line     int
	Mnemonic string
	// Operands were separated by commas outside all brackets.
	Operands []string
	// Comment is without its marker.
	Comment string
	// labels stand before it. The last instruction of a function may have nothing else.
	labels []string
}

func (in *Instruction) String() string {
	return strings.TrimSpace(in.Mnemonic + " " + strings.Join(in.Operands, ", "))
}

// Unknown refuses an instruction that the target has no row for.
func (in *Instruction) Unknown() { Refuse("the instruction %s is not modelled", in.Mnemonic) }

// Malformed refuses an instruction for its operands.
func (in *Instruction) Malformed() {
	if strings.Contains(in.String(), "{{") {
		Refuse("a pattern hides an operand of %s", in.Mnemonic)
	}
	Refuse("this form of %s is not modelled", in.Mnemonic)
}

// Operand returns the text of an operand that must be there.
func (in *Instruction) Operand(i int) string {
	if i < 0 || i >= len(in.Operands) {
		in.Malformed()
	}
	return in.Operands[i]
}

// Integer reads a number in an operand.
func (in *Instruction) Integer(text string) int64 {
	n, ok := ParseInteger(text)
	if !ok {
		in.Malformed()
	}
	return n
}

// ParseInteger reads a signed or unsigned number of up to 64 bits, in any base that assemblers take.
func ParseInteger(text string) (int64, bool) {
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return n, true
	}
	n, err := strconv.ParseUint(text, 0, 64)
	return int64(n), err == nil
}

// silentDirectives leave the instructions as they are.
var silentDirectives = []string{
	".cfi_*", ".seh_*", ".cv_*", ".p2align", ".align", ".loc", ".file", ".option", ".loh", ".type", ".size", ".globl", ".arch*",
}

// parse reads the body of a function.
func (t *Target) parse(lines []Line) []*Instruction {
	var code []*Instruction
	var labels []string
	for _, line := range lines {
		text, comment := t.cutComment(line.Text)
		first, rest := cutWord(text)
		if label, ok := strings.CutSuffix(first, ":"); ok {
			labels = append(labels, label)
			first, rest = cutWord(rest)
		}
		if first != "" && (first[0] != '.' || !matchesAny(first, silentDirectives)) {
			code = append(code, &Instruction{line.Number, first, SplitOperands(rest), comment, labels})
			labels = nil
		}
	}
	return append(code, &Instruction{Line: lines[len(lines)-1].Number, labels: labels})
}

func (t *Target) cutComment(line string) (text, comment string) {
	for i := 0; i < len(line); i++ {
		if strings.HasPrefix(line[i:], "{{") {
			i += max(0, strings.Index(line[i:], "}}"))
		}
		for _, marker := range t.Comments {
			if rest, ok := strings.CutPrefix(line[i:], marker); ok {
				return line[:i], strings.TrimSpace(strings.TrimPrefix(rest, marker))
			}
		}
	}
	return line, ""
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// SplitOperands cuts a text at the commas outside all brackets.
func SplitOperands(text string) []string {
	if text == "" {
		return nil
	}
	var operands []string
	depth, start := 0, 0
	for i, c := range text {
		switch {
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == ',' && depth == 0:
			operands, start = append(operands, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return append(operands, strings.TrimSpace(text[start:]))
}
