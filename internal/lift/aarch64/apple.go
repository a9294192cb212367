package aarch64

import (
	"regexp"
	"strconv"
	"strings"

	"reviewbot/internal/lift/machine"
)

var (
	bareVector = regexp.MustCompile(`\bv\d+\b`)
	// bareElement has the size of its destination in "mov b0, v1[3]".
	bareElement = regexp.MustCompile(`^v\d+\[`)
)

// fromAppleSyntax rewrites "saddl.8h v0, v1, v2" as "saddl v0.8h, v1.8b, v2.8b". relations is [row.lanes].
func fromAppleSyntax(in *machine.Instruction, name, arrangement, relations string) *machine.Instruction {
	laneBits, lanes, ok := parseArrangement(arrangement)
	if !ok {
		in.Malformed()
	}
	usual := &machine.Instruction{Line: in.Line, Mnemonic: name}
	for i, operand := range in.Operands {
		width, total := laneBits, laneBits*lanes
		switch relation := (relations + "=====")[min(i, 4)]; {
		case lanes == 0: // the suffix is that of an element
		case relation == 'h' && strings.HasSuffix(name, "2"), relation == 'p':
			width /= 2
		case relation == 'h':
			width, total = width/2, total/2
		case relation == 'd':
			width, total = 2*width, 128
		case relation == 'q':
			width /= 4
		case i > 0 && operand[:min(1, len(operand))] == "{":
			total = 128 // a table
		}
		suffix := sizeLetter(width)
		if !strings.HasSuffix(operand, "]") {
			suffix = strconv.Itoa(total/max(width, 8)) + suffix
		} else if strings.Contains(relations, "q") {
			suffix = "4b"
		}
		usual.Operands = append(usual.Operands, bareVector.ReplaceAllString(operand, "${0}."+suffix))
	}
	return usual
}
