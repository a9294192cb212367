package llvmir

import (
	"cmp"
	"slices"

	"reviewbot/internal/refine"
)

var terminators = []string{
	"ret", "br", "switch", "indirectbr", "invoke", "callbr", "resume", "unreachable", "catchswitch", "catchret", "cleanupret",
}

// checkedBlock is the lines of one block, from its label if it has one.
type checkedBlock struct {
	label string
	lines []line
	// successors are labels. Only a whole block, one with its terminator, has any.
	successors []string
	whole      bool
}

func (d *draft) splitBlocks(labels map[string]string) []*checkedBlock {
	var blocks []*checkedBlock
	for _, l := range d.body {
		if l.isLabel() {
			blocks = append(blocks, &checkedBlock{label: l.at(0).text})
		} else if len(blocks) == 0 {
			blocks = append(blocks, &checkedBlock{label: implicitEntry})
		}
		b := blocks[len(blocks)-1]
		b.lines = append(b.lines, l)
		b.whole = b.whole || l.at(0).is(terminators...) || l.definesValue() && l.at(2).is(terminators...)
		for i, t := range l.tokens {
			if t.kind == block && l.at(i-1).is("label") {
				b.successors = append(b.successors, cmp.Or(labels[t.text], t.text))
			}
		}
	}
	return blocks
}

// closeCut makes a function of a body that stops short: it keeps the blocks that checked
// branches reach, and ends every other path in [refine.Unchecked]. It fails if not one block is whole.
func (d *draft) closeCut(labels map[string]string) bool {
	blocks := d.splitBlocks(labels)
	if !blocks[0].whole {
		return false
	}
	byLabel := map[string]*checkedBlock{}
	for _, b := range blocks {
		byLabel[b.label] = b
	}
	isUnshown := func(label string) bool { return byLabel[label] == nil }
	if !slices.ContainsFunc(blocks, func(b *checkedBlock) bool { return !b.whole || slices.ContainsFunc(b.successors, isUnshown) }) {
		return true
	}
	reached := d.reach(blocks[0], byLabel)
	isShownEdge := func(from string) bool {
		from = cmp.Or(labels[from], from)
		return reached[from] && !isUnshown(from) && byLabel[from].whole
	}
	last := d.body[len(d.body)-1].number
	d.body = nil
	for _, b := range blocks {
		if !reached[b.label] {
			continue
		}
		for _, l := range b.lines {
			d.body = append(d.body, withIncoming(l, isShownEdge))
		}
		if !b.whole {
			d.appendUnchecked(b.lines[len(b.lines)-1].number)
		}
	}
	for _, label := range d.unshown {
		d.body = append(d.body, line{last, []token{{kind: block, text: label}, {text: ":"}}})
		d.appendUnchecked(last)
	}
	return true
}

// reach returns the labels that checked branches lead to, and notes those without lines.
func (d *draft) reach(entry *checkedBlock, byLabel map[string]*checkedBlock) map[string]bool {
	reached := map[string]bool{}
	for pending := []string{entry.label}; len(pending) > 0; pending = pending[1:] {
		label := pending[0]
		switch b := byLabel[label]; {
		case reached[label]:
		case b == nil:
			d.unshown = append(d.unshown, label)
		default:
			pending = append(pending, b.successors...)
		}
		reached[label] = true
	}
	return reached
}

func (d *draft) appendUnchecked(number int) {
	d.body = append(d.body, tokenize(number, "call void @"+refine.Unchecked+"()"), tokenize(number, "unreachable"))
}

// withIncoming returns a line, with only some of its incoming values if it is a phi.
func withIncoming(l line, keep func(from string) bool) line {
	if !l.definesValue() || !l.at(2).is("phi") {
		return l
	}
	kept, incoming := line{number: l.number}, 0
	for i := 0; i < len(l.tokens); i++ {
		end := l.closing(i)
		isIncoming := l.at(i).is("[") && l.at(end-1).kind == block
		isSeparator := l.at(i).is(",") && l.at(i+1).is("[")
		switch {
		case !isIncoming && !isSeparator:
			end = max(end, i)
			kept.tokens = append(kept.tokens, l.tokens[i:end+1]...)
		case isIncoming && keep(l.at(end-1).text):
			if incoming > 0 {
				kept.tokens = append(kept.tokens, token{text: ","})
			}
			incoming++
			kept.tokens = append(kept.tokens, l.tokens[i:end+1]...)
		}
		i = end
	}
	return kept
}
