package filecheck

import (
	"cmp"
	"math/big"
	"strings"
)

// Example writes an input that the file is likely to accept, for tests whose tool is not installed.
func (f *File) Example() string {
	var out strings.Builder
	vars := f.newMatcher("").vars
	for _, d := range f.Directives {
		if d.Kind == Not {
			continue
		}
		for range min(d.Count, 1000) {
			if d.Kind == Same {
				out.WriteString(" ")
			} else {
				out.WriteString("\n")
			}
			for i := range d.Parts {
				out.WriteString(d.Parts[i].example(vars, out.Len()))
			}
		}
	}
	return out.String() + "\n"
}

func (part *Part) example(vars variables, seed int) string {
	var text string
	if part.regex != nil {
		text = part.regex.example(seed)
	} else {
		text, _ = vars.valueOf(part)
	}
	if part.Kind == Definition {
		vars.texts[part.Name] = text
	} else if part.Kind == Numeric && part.Name != "" {
		value, _ := new(big.Int).SetString(strings.TrimPrefix(text, "0x"), part.numeric.format.base())
		vars.numbers[part.Name] = cmp.Or(value, new(big.Int))
	}
	return text
}

func (n *node) example(seed int) string {
	var out strings.Builder
	for i := range min(n.max, max(n.min, 2)) {
		switch n.op {
		case opSet:
			out.WriteByte(n.set.example(seed >> i))
		case opChoice:
			out.WriteString(n.children[seed%len(n.children)].example(seed))
		case opSequence:
			for _, child := range n.children {
				out.WriteString(child.example(seed))
			}
		}
	}
	return out.String()
}

func (s *byteSet) example(seed int) byte {
	if digit := byte('1' + seed%9); s.has(digit) {
		return digit
	}
	for c := byte(' '); c != 0; c++ {
		if s.has(c) {
			return c
		}
	}
	return '\t'
}
