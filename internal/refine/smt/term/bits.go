package term

import (
	"fmt"
	"strings"
)

const (
	extractHead = "(_ extract "
	extendHead  = "(_ sign_extend "
)

func (t *Term) isIndexed(head string) bool {
	return t.kind == operation && strings.HasPrefix(t.head, head)
}

// Extract returns width bits, from bit low upwards.
func (t *Term) Extract(low, width int) *Term {
	switch {
	case width == t.width:
		return t
	case t.isConst():
		return t.b.Const(t.value.Field(low, width))
	case t.isIndexed(extractHead):
		return t.args[0].Extract(t.low+low, width)
	case t.isIndexed(extendHead):
		narrow := t.args[0]
		low = min(low, narrow.width-1)
		return narrow.Extract(low, min(width, narrow.width-low)).Resize(width, true)
	case t.is("concat"):
		upper, lower := t.args[0], t.args[1]
		switch split := lower.width; {
		case low >= split:
			return upper.Extract(low-split, width)
		case low+width <= split:
			return lower.Extract(low, width)
		default:
			return upper.Extract(0, low+width-split).Concat(lower.Extract(low, split-low))
		}
	}
	head := fmt.Sprintf("%s%d %d)", extractHead, low+width-1, low)
	return t.b.intern(Term{kind: operation, head: head, width: width, low: low, args: []*Term{t}})
}

// Concat puts t above lower. Parts of one value that meet again are joined.
func (t *Term) Concat(lower *Term) *Term {
	if t.is("concat") {
		return t.args[0].Concat(t.args[1].Concat(lower))
	}
	if joined := join(t, lower); joined != nil {
		return joined
	}
	if lower.is("concat") {
		if joined := join(t, lower.args[0]); joined != nil {
			return joined.Concat(lower.args[1])
		}
	}
	return t.b.operate("concat", t.width+lower.width, t, lower)
}

// join is nil unless two neighbours make one constant or one extraction.
func join(upper, lower *Term) *Term {
	width := upper.width + lower.width
	switch {
	case upper.isConst() && lower.isConst():
		return upper.b.Const(upper.value.Resize(width, false).Shl(lower.width).Or(lower.value.Resize(width, false)))
	case upper.isIndexed(extractHead) && lower.isIndexed(extractHead) && upper.args[0] == lower.args[0] && upper.low == lower.low+lower.width:
		return lower.args[0].Extract(lower.low, width)
	}
	return nil
}

// Resize truncates or extends.
func (t *Term) Resize(width int, signed bool) *Term {
	switch {
	case width <= t.width:
		return t.Extract(0, width)
	case t.isConst():
		return t.b.Const(t.value.Resize(width, signed))
	case !signed:
		return t.b.Int(width-t.width, 0).Concat(t)
	case t.isIndexed(extendHead):
		return t.args[0].Resize(width, true)
	}
	return t.b.operate(fmt.Sprintf("%s%d)", extendHead, width-t.width), width, t)
}

// Fits reports whether truncating to a width keeps the number.
func (t *Term) Fits(width int, signed bool) *Term {
	if width >= t.width {
		return t.b.True
	}
	if !signed {
		return t.Extract(width, t.width-width).IsZero()
	}
	return t.Resize(width, true).Resize(t.width, true).Eq(t)
}
