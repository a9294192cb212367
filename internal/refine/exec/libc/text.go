package libc

import (
	"math"
	"math/big"
	"regexp"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/num"
)

// textLibrary holds the functions that read whole strings, and that LLVM folds where those are constant.
func textLibrary() map[string]function {
	toInteger := define("np", ir.Read, func(c *stringCall) { c.parseInteger(10, true, false) })
	table := map[string]function{
		"strstr":  define("ppp", ir.Read, func(c *stringCall) { c.giveMatch(strings.Index(c.text(0), c.text(1))) }),
		"strpbrk": define("ppp", ir.Read, (*stringCall).findAny),
		"strspn":  define("zpp", ir.Read, func(c *stringCall) { n, _ := c.span(true); c.giveCount(n) }),
		"strcspn": define("zpp", ir.Read, func(c *stringCall) { n, _ := c.span(false); c.giveCount(n) }),
		"strncat": define("pppz", ir.ReadWrite, (*stringCall).appendSome),
		"strlcpy": define("zppz", ir.ReadWrite, func(c *stringCall) { c.put(c.text(1), c.count(2)) }),
		"sprintf": define("ipp.", ir.ReadWrite, func(c *stringCall) { c.put(c.format(1), unbounded) }),
		"snprintf": define("ipzp.", ir.ReadWrite, func(c *stringCall) {
			if c.number(c.Args[1][0]).Clamp(math.MaxInt64) > math.MaxInt32 {
				c.m.Side.MayBeUndefined() // POSIX has it fail
			}
			c.put(c.format(2), c.count(1))
		}),
		"atoi": toInteger, "atol": toInteger, "atoll": toInteger,
	}
	for name, signed := range map[string]bool{"strtol": true, "strtoll": true, "strtoul": false, "strtoull": false} {
		table[name] = define("nppi", ir.ReadWrite, func(c *stringCall) { c.parseInteger(c.count(2), signed, true) })
	}
	return table
}

func (c *stringCall) text(argument int) string {
	var text []byte
	for {
		b := c.byteAt(argument, len(text))
		if b.IsZero() {
			return string(text)
		}
		text = append(text, byte(b.Uint64()))
	}
}

// giveMatch returns a pointer into the first argument, or null for -1.
func (c *stringCall) giveMatch(offset int) {
	if offset < 0 {
		c.giveCount(0)
	} else {
		c.givePointer(offset)
	}
}

// span counts the leading bytes of the first argument that are, or are not, in the second.
func (c *stringCall) span(inSet bool) (n int, whole bool) {
	text, set := c.text(0), c.text(1)
	for n < len(text) && strings.IndexByte(set, text[n]) >= 0 == inSet {
		n++
	}
	return n, n == len(text)
}

func (c *stringCall) findAny() {
	n, whole := c.span(false)
	if whole {
		n = -1
	}
	c.giveMatch(n)
}

func (c *stringCall) appendSome() {
	end, length := c.length(0, unbounded), c.length(1, c.count(2))
	c.copyBytes(end, length, length+1)
	c.givePointer(0)
}

// put writes as much of a text as fits in size bytes with its terminator, and returns its whole length.
func (c *stringCall) put(text string, size int) {
	c.giveCount(len(text))
	if size == 0 {
		return
	}
	cells := make([]memory.Cell, min(len(text), size-1)+1)
	for i := range len(cells) - 1 {
		cells[i].Bits = text[i]
	}
	to, offset := c.m.Locate(c.writing, c.Args[0][0], len(cells))
	for _, other := range c.Args[1:] {
		if other[0].Object == to.ID {
			c.m.Side.MayBeUndefined() // what is read may overlap what is written
		}
	}
	c.m.Write(cells, to, offset)
}

// format knows the conversions that LLVM folds.
func (c *stringCall) format(argument int) string {
	var out strings.Builder
	for rest := c.text(argument); ; {
		literal, after, found := strings.Cut(rest, "%")
		out.WriteString(literal)
		if !found {
			return out.String()
		}
		conversion := after[:min(len(after), 1)]
		rest = after[len(conversion):]
		if conversion == "%" {
			out.WriteByte('%')
			continue
		}
		argument++
		switch t := c.typeOf(argument); {
		case conversion == "s" && t.IsPointer():
			out.WriteString(c.text(argument))
		case conversion == "c" && t.IsInt():
			out.WriteByte(byte(c.number(c.Args[argument][0]).Uint64()))
		case (conversion == "d" || conversion == "i") && t.IsInt() && t.Bits == 32:
			out.WriteString(c.number(c.Args[argument][0]).String())
		default:
			c.m.SkipInput()
		}
	}
}

// typeOf is void for an argument that is missing.
func (c *stringCall) typeOf(argument int) *ir.Type {
	if argument < len(c.Operands) {
		return c.ArgType(argument)
	}
	return ir.Void
}

var integerPrefix = regexp.MustCompile(`^[ \t\n\v\f\r]*([-+]?)(0[xXbB])?([0-9a-zA-Z]*)`)

// parseInteger is strtol and its kin, for a number that fits. With hasEnd, the second argument may receive where it ends.
func (c *stringCall) parseInteger(base int, signed, hasEnd bool) {
	match := integerPrefix.FindStringSubmatch(c.text(0))
	sign, prefix, digits := match[1], strings.ToLower(match[2]), strings.ToLower(match[3])
	switch {
	case prefix == "0x" && (base == 0 || base == 16):
		base = 16
	case prefix != "", base == 1, base > 36:
		c.m.SkipInput()
	case base == 0 && strings.HasPrefix(digits, "0"):
		base = 8
	case base == 0:
		base = 10
	}
	rest := strings.TrimLeft(digits, "0123456789abcdefghijklmnopqrstuvwxyz"[:base])
	n, ok := new(big.Int).SetString(sign+digits[:len(digits)-len(rest)], base)
	width := c.Dst[0].Width()
	if !ok || n.BitLen() > width || signed && num.FromBig(width, n).Big(true).Cmp(n) != 0 {
		c.m.SkipInput()
	}
	c.Dst[0] = lane.Of(num.FromBig(width, n))
	if hasEnd && !c.number(c.Args[1][0]).IsZero() {
		end := lane.Advanced(c.Args[0][0], uint64(len(match[0])-len(rest)))
		c.m.Storer(c.m.NewAccess(c.Instruction, c.ArgType(1), ir.Write, c.m.Layout.ABIAlign(c.ArgType(0))), c.ArgType(0))([]lane.Lane{end}, c.Args[1][0])
	}
}
