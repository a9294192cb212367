package filecheck

import "strings"

const blanks = " \t"

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isLetter(c byte) bool   { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isNameByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }
func isWordByte(c byte) bool { return isNameByte(c) || c == '-' }

func wordLength(s string) int {
	word, _ := cutWhile(s, isWordByte)
	return len(word)
}

func cutWhile(s string, accept func(byte) bool) (head, rest string) {
	i := 0
	for i < len(s) && accept(s[i]) {
		i++
	}
	return s[:i], s[i:]
}

// collapseBlanks makes one space of each run of spaces and tabs.
func collapseBlanks(s string) string {
	if !strings.Contains(s, "  ") && !strings.Contains(s, "\t") {
		return s
	}
	out := make([]byte, 0, len(s))
	inRun := false
	for _, c := range []byte(s) {
		blank := c == ' ' || c == '\t'
		if !blank {
			out = append(out, c)
		} else if !inRun {
			out = append(out, ' ')
		}
		inRun = blank
	}
	return string(out)
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(s string) string {
	out := []byte(s)
	for i, c := range out {
		if isLetter(c) {
			out[i] = c | 0x20
		}
	}
	return string(out)
}

// countLineBreaks counts as FileCheck does, to which a lone carriage return is one too.
func countLineBreaks(s string, atMost int) int {
	count := 0
	for count < atMost {
		i := strings.IndexAny(s, "\n\r")
		if i < 0 {
			break
		}
		if strings.HasPrefix(s[i:], "\n\r") || strings.HasPrefix(s[i:], "\r\n") {
			i++
		}
		s = s[i+1:]
		count++
	}
	return count
}
