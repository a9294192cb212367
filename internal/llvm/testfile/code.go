package testfile

import (
	"regexp"
	"slices"
	"strings"
)

// Code is the lines of IR text with comments and the contents of strings blanked,
// so that columns stay. It answers questions about text that need not parse.
type Code []string

// Scan returns the Code of IR text.
func Scan(text string) Code { return blank(splitLines(text)) }

func blank(lines []string) Code {
	var b blanker
	code := make(Code, len(lines))
	for i, line := range lines {
		code[i] = b.blank(line)
	}
	return code
}

// Code is nil unless the test is written in IR. The lines of split-file parts in other languages are empty.
func (f *File) Code() Code { return f.code() }

func (f *File) scanCode() Code {
	switch {
	case !IsIR(f.Path):
		return nil
	case len(f.Parts) == 0:
		return blank(f.Lines())
	}
	code, end := make(Code, len(f.Lines())), len(f.Lines())
	for _, part := range slices.Backward(f.Parts) {
		if IsIR(part.Name) {
			copy(code[part.Offset:], blank(f.Lines()[part.Offset:end]))
		}
		end = part.Offset - 1
	}
	return code
}

// blanker remembers the end of a string or block comment that an earlier line opened.
type blanker struct{ closer string }

func (b *blanker) blank(line string) string {
	var out strings.Builder
	for {
		if b.closer != "" {
			inside, rest, closed := strings.Cut(line, b.closer)
			if !closed {
				return out.String()
			}
			out.WriteString(strings.Repeat(" ", len(inside)))
			out.WriteString(strings.ReplaceAll(b.closer, "*/", "  "))
			line, b.closer = rest, ""
		}
		i := strings.IndexAny(line, `;"/`)
		switch {
		case i < 0:
			return out.String() + line
		case line[i] == ';':
			return out.String() + line[:i]
		case strings.HasPrefix(line[i:], "/*"):
			out.WriteString(line[:i] + "  ")
			line, b.closer = line[i+2:], "*/"
		default:
			out.WriteString(line[:i+1])
			line, b.closer = line[i+1:], strings.TrimPrefix(line[i:i+1], "/")
		}
	}
}

// TypedPointerLines returns the numbers of the lines with a typed pointer. IR has no other use for an asterisk.
func (c Code) TypedPointerLines() []int {
	var lines []int
	for i, line := range c {
		if strings.Index(strings.TrimSpace(line), "*") > 0 {
			lines = append(lines, i+1)
		}
	}
	return lines
}

var targetProperty = regexp.MustCompile(`^[ \t]*target[ \t]+(triple|datalayout)[ \t]*=[ \t]*"([^"]*)"`)

// TripleOf returns the first "target triple" of IR text, or nothing.
func TripleOf(text string) string {
	triple, _ := target(text, "triple")
	return triple
}

// HasDataLayout tells whether IR text has a "target datalayout".
func HasDataLayout(text string) bool {
	_, found := target(text, "datalayout")
	return found
}

func target(text, property string) (value string, found bool) {
	for line := range strings.Lines(text) {
		if !strings.Contains(line, property) {
			continue
		}
		if m := targetProperty.FindStringSubmatch(line); m != nil && m[1] == property {
			return m[2], true
		}
	}
	return "", false
}
