package aarch64

import (
	"cmp"
	"math/bits"
	"strconv"
	"strings"

	"reviewbot/internal/lift/machine"
)

// cpu is the machine at one instruction. Its methods take the number of an operand.
type cpu struct {
	*machine.Builder
	*machine.Instruction
	// anyNaN says that the instruction stands for an intrinsic, which like all IR may make any NaN.
	anyNaN bool
}

func (c cpu) has(i int) bool { return i < len(c.Operands) }

// parseGeneral gives no register for wzr and xzr.
func parseGeneral(text string) (r machine.Register, width int, ok bool) {
	if text == "sp" {
		return stackPointer, 64, true
	}
	if len(text) < 2 || text[0] != 'w' && text[0] != 'x' {
		return r, 0, false
	}
	width = map[byte]int{'w': 32, 'x': 64}[text[0]]
	if n, err := strconv.Atoi(text[1:]); err == nil && n >= 0 && n <= 30 {
		return general(n), width, true
	}
	return r, width, text[1:] == "zr"
}

func (c cpu) isGeneral(i int) bool {
	_, _, ok := parseGeneral(c.Operand(i))
	return ok
}

func (c cpu) read(text string) value {
	r, width, ok := parseGeneral(text)
	switch {
	case !ok:
		c.Malformed()
	case r.Name == "":
		return c.Zero(width)
	}
	return c.Read(r).Low(width)
}

func (c cpu) write(text string, v value) {
	r, width, ok := parseGeneral(text)
	if !ok || v.Bits() != width {
		c.Malformed()
	}
	if r.Name != "" {
		c.Write(r, v.PadTo(64))
	}
}

// x reads a general register, set writes the first operand, and width is that of the first operand.
func (c cpu) x(i int) value { return c.read(c.Operand(i)) }

func (c cpu) set(v value) { c.write(c.Operand(0), v) }

func (c cpu) width() int {
	_, width, _ := parseGeneral(c.Operand(0))
	return width
}

func (c cpu) immediate(i int) int64 { return c.Integer(strings.TrimPrefix(c.Operand(i), "#")) }

// count reads an immediate that is a number of bits, up to a limit.
func (c cpu) count(i, most int) int {
	n := c.immediate(i)
	if n < 0 || n > int64(most) {
		c.Malformed()
	}
	return int(n)
}

// flexible reads the last operands, from i on: a register, an immediate or a relocation, and any shift or extension of it.
func (c cpu) flexible(i, width int) value {
	c.Operand(i)
	return c.modified(c.Operands[i:], width)
}

var shifts = map[string]operator{
	"lsl": value.Shl, "lsr": value.LShr, "asr": value.AShr, "ror": value.RotateRight,
	"msl": func(x, n value) value { return x.Not().Shl(n).Not() },
}

func (c cpu) modified(parts []string, width int) value {
	var v value
	if number, ok := strings.CutPrefix(parts[0], "#"); ok {
		v = c.Int(width, c.Integer(number))
	} else if _, _, ok := parseGeneral(parts[0]); ok {
		v = c.read(parts[0])
	} else {
		v = c.relocated(parts[0], true)
	}
	kind, amount := "lsl", ""
	if len(parts) > 1 {
		kind, amount, _ = strings.Cut(parts[1], " #")
	}
	if len(kind) == 4 && kind[1:3] == "xt" {
		from := map[byte]int{'b': 8, 'h': 16, 'w': 32, 'x': 64}[kind[3]]
		v, kind = v.Low(min(max(from, 8), width, v.Bits())).Extend(width, kind[0] == 's'), "lsl"
	}
	if shifts[kind] == nil || len(parts) > 2 || v.Bits() != width {
		c.Malformed()
	}
	return shifts[kind](v, v.Const(c.Integer(cmp.Or(amount, "0"))))
}

// relocated reads the page of a symbol, or its offset in that page, as ELF or Mach-O spells it.
func (c cpu) relocated(text string, inPage bool) value {
	symbol, kind := text, ""
	if rest, ok := strings.CutPrefix(text, ":"); ok {
		kind, symbol, _ = strings.Cut(rest, ":")
	} else if name, rest, ok := strings.Cut(text, "@"); ok {
		offset := strings.TrimLeft(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
		kind, symbol = strings.TrimSuffix(rest, offset), name+offset
	}
	var address value
	switch {
	case inPage && (kind == "lo12" || kind == "PAGEOFF"), !inPage && (kind == "" || kind == "PAGE"):
		address = c.Symbol(symbol)
	case inPage && (kind == "got_lo12" || kind == "GOTPAGEOFF"), !inPage && (kind == "got" || kind == "GOTPAGE"):
		address = c.GOT(symbol)
	case kind != "":
		machine.Refuse("the relocation %s is not modelled", kind)
	default:
		c.Malformed()
	}
	if inPage {
		return address.Mask(0xfff)
	}
	return address.Mask(^0xfff)
}

const sizeLetters = "bhsdq"

func sizeLetter(width int) string { return sizeLetters[bits.Len(uint(max(width, 8)-1))-3:][:1] }

// vector is a SIMD operand: s0, v0.4s or v0.s[1].
type vector struct {
	register machine.Register
	// lanes is 0 for a scalar, and for one element.
	laneBits, lanes int
	// index is that of an element, or -1.
	index int
}

func (v vector) bits() int { return v.laneBits * max(v.lanes, 1) }

func parseArrangement(text string) (laneBits, lanes int, ok bool) {
	if text == "" || !strings.Contains(sizeLetters, text[len(text)-1:]) {
		return 0, 0, false
	}
	laneBits = 8 << strings.Index(sizeLetters, text[len(text)-1:])
	lanes, err := strconv.Atoi("0" + text[:len(text)-1])
	return laneBits, lanes, err == nil && lanes <= 16 && lanes*laneBits <= 128
}

func (c cpu) parseVector(text string) vector {
	text, index, isElement := strings.Cut(strings.TrimSuffix(text, "]"), "[")
	name, arrangement, isVector := strings.Cut(text, ".")
	if len(name) < 2 || isVector != (name[0] == 'v') {
		c.Malformed()
	}
	if !isVector {
		arrangement = name[:1]
	}
	n, err := strconv.Atoi(name[1:])
	laneBits, lanes, ok := parseArrangement(arrangement)
	v := vector{simd(n), laneBits, lanes, -1}
	if isElement {
		v.index = int(c.Integer(index))
	}
	if !ok || err != nil || n < 0 || n > 31 || isElement && (v.index < 0 || v.index >= 128/v.bits()) {
		c.Malformed()
	}
	return v
}

func isScalable(operand string) bool {
	operand = strings.TrimLeft(operand, "{ ")
	return len(operand) > 1 && (operand[0] == 'z' || operand[0] == 'p') && operand[1] >= '0' && operand[1] <= '9'
}

func (c cpu) shape(i int) vector { return c.parseVector(c.Operand(i)) }

func (c cpu) readVector(v vector) value {
	whole := c.Read(v.register)
	switch {
	case v.index >= 0:
		return whole.Lanes(v.bits()).Lane(v.index)
	case v.lanes == 0:
		return whole.Low(v.laneBits)
	}
	return whole.Low(v.bits()).Lanes(v.laneBits)
}

// writeVector clears the rest of the register, unless it writes one element.
func (c cpu) writeVector(v vector, x value) {
	switch {
	case x.Bits() != v.bits():
		c.Malformed()
	case v.index >= 0:
		c.Write(v.register, c.Read(v.register).Lanes(v.laneBits).WithLane(v.index, x))
	default:
		c.Write(v.register, x.PadTo(128))
	}
}

// v reads a SIMD operand as integers, and setV writes the first.
func (c cpu) v(i int) value { return c.readVector(c.shape(i)) }

func (c cpu) setV(x value) { c.writeVector(c.shape(0), x) }

// like reads an operand in the type of x. An immediate or an element goes to every lane.
func (c cpu) like(i int, x value) value {
	var y value
	switch text := c.Operand(i); {
	case text == "#0.0":
		return x.Const(0)
	case strings.HasPrefix(text, "#"):
		y = c.flexible(i, x.LaneBits())
	default:
		y = c.v(i)
	}
	if x.Type().IsVector() && !y.Type().IsVector() {
		y = y.Splat(x.Bits() / y.Bits())
	}
	if y.Bits() != x.Bits() {
		c.Malformed()
	}
	return y.As(x.Type())
}

// either reads a register of either kind, and setEither writes one.
func (c cpu) either(i int) value {
	if c.isGeneral(i) {
		return c.x(i)
	}
	return c.v(i)
}

func (c cpu) setEither(i int, x value) {
	if c.isGeneral(i) {
		c.write(c.Operand(i), x)
	} else {
		c.writeVector(c.shape(i), x)
	}
}

func (c cpu) size(i int) int {
	if _, width, ok := parseGeneral(c.Operand(i)); ok {
		return width
	}
	return c.shape(i).bits()
}

// list reads { v0.4s, v1.4s }, or { v0.s, v1.s }[1].
func (c cpu) list(i int) []vector {
	inside, index, ok := strings.Cut(strings.TrimPrefix(c.Operand(i), "{"), "}")
	if !ok {
		c.Malformed()
	}
	var vectors []vector
	for name := range strings.SplitSeq(inside, ",") {
		vectors = append(vectors, c.parseVector(strings.TrimSpace(name)+index))
	}
	return vectors
}
