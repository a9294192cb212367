package finding

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text is one line of our own prose, in which everything that came from a
// change stands in a Markdown code span. It is safe to post and to print.
type Text string

// Problem is an error in our own words, which a message need not quote.
type Problem string

func (p Problem) Error() string { return string(p) }

// maxQuoted keeps a message readable when the source it quotes is long.
const maxQuoted = 200

// Textf formats a message. Text, Problems and numbers go in as they are. Strings,
// errors and Stringers may hold a user's text, so each becomes a code span: write %s
// without backticks around it.
func Textf(format string, args ...any) Text {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case Text, Problem, int, int32, int64, uint, uint32, uint64, float64:
			safe[i] = arg
		default:
			safe[i] = Code(fmt.Sprint(arg))
		}
	}
	return Text(fmt.Sprintf(format, safe...))
}

// Code quotes text as a code span, on one line and shortened if long.
func Code(text string) Text {
	runes := []rune(Printable(strings.Join(strings.Fields(text), " ")))
	if len(runes) > maxQuoted {
		runes = append(runes[:maxQuoted], '…')
	}
	text = string(runes)
	if text == "" || strings.HasPrefix(text, "`") || strings.HasSuffix(text, "`") {
		text = " " + text + " "
	}
	fence := Fence(text, 1)
	return Text(fence + text + fence)
}

// Fence returns at least n backticks, and more than any run of them in text.
func Fence(text string, n int) string {
	run := 0
	for i := range len(text) {
		if text[i] != '`' {
			run = 0
			continue
		}
		run++
		n = max(n, run+1)
	}
	return strings.Repeat("`", n)
}

// Printable spells out the bytes that a terminal would obey or that reorder
// what a reader sees. Tabs and newlines stay.
func Printable(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		char := text[:size]
		text = text[size:]
		invalid := r == utf8.RuneError && size == 1
		if invalid || unicode.Is(unicode.Bidi_Control, r) || unicode.IsControl(r) && r != '\t' && r != '\n' {
			char = strings.Trim(strconv.QuoteToASCII(char), `"`)
		}
		b.WriteString(char)
	}
	return b.String()
}

// List quotes names, separated by commas. Past limit, it gives the number left out.
func List(names []string, limit int) Text {
	var quoted []string
	for _, name := range names[:min(limit, len(names))] {
		quoted = append(quoted, string(Code(name)))
	}
	list := Text(strings.Join(quoted, ", "))
	if len(names) > limit {
		return Textf("%s and %d more", list, len(names)-limit)
	}
	return list
}

// Count writes a number with its noun, in the plural where that is needed.
func Count(n int, noun Text) Text {
	if n == 1 {
		return "1 " + noun
	}
	return Textf("%d %ss", n, noun)
}
