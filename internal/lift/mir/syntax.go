package mir

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/lift/machine"
)

// block is a machine basic block.
type block struct {
	// label is the block's number. It is empty where CHECK lines leave out the header of the only block.
	label        string
	line         int
	instructions []*instruction
	// endsFunction says that the block lists no successors, so does not fall through.
	endsFunction bool
}

// instruction is "defs = flags OPCODE uses :: accesses".
type instruction struct {
	line     int
	opcode   string
	flags    []string
	defs     []operand
	uses     []operand
	accesses []string
}

// operand is a register, or any other operand as it is written.
type operand struct {
	// text has no flags, class or type if the operand is a register.
	text string
	// typ is the low-level type written after a register, if any.
	typ string
	// written says that the instruction defines the register, and undef that its value does not matter.
	written, undef bool
}

func (o operand) isPhysical() bool { return strings.HasPrefix(o.text, "$") }

// isVirtual excludes blocks, stack objects and subregisters, whose names have a dot.
func (o operand) isVirtual() bool {
	return strings.HasPrefix(o.text, "%") && !strings.Contains(o.text, ".")
}

var blockHeader = regexp.MustCompile(`^bb\.(\d+)\b.*:$`)

func parseBody(lines []Line) []*block {
	var blocks []*block
	for _, line := range lines {
		text := withoutComments(line.Text)
		if text == "" || strings.HasPrefix(text, "liveins:") {
			continue
		}
		if strings.HasPrefix(text, "bb.") {
			header := blockHeader.FindStringSubmatch(text)
			if header == nil {
				machine.Refuse("%s cannot be read", text)
			}
			blocks = append(blocks, &block{label: header[1], line: line.Number})
			continue
		}
		if blocks == nil {
			blocks = []*block{{line: line.Number}}
		}
		b := blocks[len(blocks)-1]
		if successors, ok := strings.CutPrefix(text, "successors:"); ok {
			b.endsFunction = successors == ""
		} else {
			b.instructions = append(b.instructions, parseInstruction(line.Number, text))
		}
	}
	if blocks == nil {
		machine.Refuse("the function has no instructions")
	}
	return blocks
}

func withoutComments(text string) string {
	text, _, _ = strings.Cut(text, ";")
	for {
		before, comment, _ := strings.Cut(text, "/*")
		_, after, closed := strings.Cut(comment, "*/")
		if !closed {
			return strings.TrimSpace(text)
		}
		text = before + after
	}
}

func parseInstruction(line int, text string) *instruction {
	in := &instruction{line: line}
	rest, accesses, _ := strings.Cut(text, "::")
	for _, access := range splitList(accesses, ',') {
		in.accesses = append(in.accesses, strings.TrimSuffix(strings.TrimPrefix(access, "("), ")"))
	}
	if sides := splitList(rest, '='); len(sides) == 2 {
		in.defs, rest = parseOperands(sides[0]), sides[1]
	}
	for in.opcode == "" {
		var word string
		switch word, rest, _ = strings.Cut(strings.TrimSpace(rest), " "); {
		case word == "":
			machine.Refuse("%s cannot be read", text)
		case word == strings.ToLower(word):
			in.flags = append(in.flags, word)
		default:
			in.opcode = word
		}
	}
	in.uses = slices.DeleteFunc(parseOperands(rest), func(o operand) bool {
		return strings.HasPrefix(o.text, "debug-") || strings.HasPrefix(o.text, "pcsections ")
	})
	return in
}

func parseOperands(text string) []operand {
	var operands []operand
	for _, item := range splitList(text, ',') {
		operands = append(operands, parseOperand(item))
	}
	return operands
}

func parseOperand(text string) operand {
	var o operand
	for o.text == "" && text != "" {
		switch word, rest, _ := strings.Cut(text, " "); word {
		case "def", "implicit-def":
			o.written, text = true, rest
		case "undef":
			o.undef, text = true, rest
		case "", "implicit", "killed", "dead", "renamable", "internal", "early-clobber", "debug-use":
			text = rest
		default:
			o.text = text
		}
	}
	if strings.HasPrefix(o.text, "%") {
		name, typ, _ := strings.Cut(o.text, "(")
		name, _, _ = strings.Cut(name, ":")
		o.text, o.typ = strings.TrimSpace(name), strings.TrimSuffix(typ, ")")
	}
	return o
}

// splitList cuts text at each separator that is outside brackets and quotes.
func splitList(text string, separator byte) []string {
	var items []string
	var quote byte
	depth, start := 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '`':
			quote = c
		case c == '(' || c == '<':
			depth++
		case c == ')' || c == '>':
			depth--
		case c == separator && depth == 0:
			items, start = append(items, strings.TrimSpace(text[start:i])), i+1
		}
	}
	if last := strings.TrimSpace(text[start:]); last != "" {
		items = append(items, last)
	}
	return items
}

// argument returns what an operand such as intpred(eq) has in its parentheses.
func (o operand) argument(keyword string) string {
	inner, ok := strings.CutPrefix(o.text, keyword+"(")
	if !ok {
		machine.Refuse("%s stands where %s is expected", o.text, keyword)
	}
	return strings.TrimSuffix(inner, ")")
}
