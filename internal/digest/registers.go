package digest

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	wordPattern = regexp.MustCompile(`\bbb\.\d+|\w+`)
	// symbolPattern has the kind and number of a block or temporary label, less the function's number.
	symbolPattern = regexp.MustCompile(`^(?:L?(BB)\d+_|(bb)\.|L?(tmp|pcrel_hi|func_begin|func_end))(\d+)$`)
	// tablePattern has the function's number in a constant pool's or jump table's name.
	tablePattern = regexp.MustCompile(`(CPI|JTI)\d+_`)
)

// register is a register, or a label.
type register struct{ bank, name string }

// renaming pairs the registers and labels of two outputs, one to one.
type renaming struct{ forward, backward map[register]register }

func (r renaming) pair(from, to register) bool {
	if known, seen := r.forward[from]; seen {
		return known == to
	}
	if _, taken := r.backward[to]; taken {
		return false
	}
	r.forward[from], r.backward[to] = to, from
	return from.bank == to.bank
}

// sameRegisters tells whether two outputs in assembly differ only by a one-to-one renaming
// of labels and of registers that the ABI leaves free. With no ABI, only labels may differ.
func sameRegisters(a, b output, convention *abi, before, after *function) bool {
	r := renaming{map[register]register{}, map[register]register{}}
	symbols := sync.OnceValue(func() []string { return slices.Concat(before.symbols(), after.symbols()) })
	sameWord := func(x, y string) bool {
		from, fromPart, ok := convention.read(x)
		to, toPart, _ := convention.read(y)
		// A global may be named like a register or a label.
		if x != y && (slices.Contains(symbols(), x) || slices.Contains(symbols(), y)) {
			return false
		}
		return !ok && x == y || ok && fromPart == toPart && r.pair(from, to)
	}
	sameLine := func(x, y string) bool {
		x, y = tablePattern.ReplaceAllString(x, "$1"), tablePattern.ReplaceAllString(y, "$1")
		return slices.Equal(wordPattern.Split(x, -1), wordPattern.Split(y, -1)) &&
			slices.EqualFunc(wordPattern.FindAllString(x, -1), wordPattern.FindAllString(y, -1), sameWord)
	}
	if !slices.EqualFunc(a.lines, b.lines, sameLine) {
		return false
	}
	var free []string
	for from, to := range r.forward {
		if from == to || strings.HasPrefix(from.bank, labelBank) {
			continue
		}
		if free == nil {
			free = convention.free(b, []signature{before.signature(), after.signature()})
		}
		if !slices.Contains(free, from.name) || !slices.Contains(free, to.name) {
			return false
		}
	}
	return true
}

const labelBank = "label "

// read returns the register or label that a word names, and which part of the register it is.
func (a *abi) read(word string) (r register, part string, ok bool) {
	if symbol := symbolPattern.FindStringSubmatch(word); symbol != nil {
		return register{labelBank + strings.ToLower(symbol[1]+symbol[2]+symbol[3]), symbol[4]}, symbol[2], true
	}
	if a == nil {
		return register{}, "", false
	}
	view, ok := a.views[word]
	return view.register, view.part, ok
}
