package testfile

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/filecheck"
)

// Comment is a line that holds only a comment, cut after its first word, which may be meant as a directive.
type Comment struct {
	Line int
	// Lead is the indentation, the comment marker and the blanks after it.
	Lead       string
	Word, Rest string
}

// Comments returns the comment lines that start with a word, whatever the test's language.
func (f *File) Comments() []Comment { return f.comments() }

func (f *File) scanComments() []Comment {
	comments := make([]Comment, 0, f.mostDirectives())
	// A .test file may have no comment marker at all.
	unmarked := strings.HasPrefix(f.Text, "RUN:") || strings.Contains(f.Text, "\nRUN:")
	for i, line := range f.Lines() {
		if c, ok := cutComment(strings.TrimRight(line, "\r"), unmarked); ok {
			c.Line = i + 1
			comments = append(comments, c)
		}
	}
	return comments
}

func cutComment(line string, unmarked bool) (Comment, bool) {
	text := strings.TrimLeft(line, " \t")
	body := strings.TrimLeft(text, ";#/")
	if marker := text[:len(text)-len(body)]; marker == "" || marker == "/" {
		var ok bool
		if body, ok = cutAnyPrefix(text, "/*", "!", "@ "); !ok && !unmarked {
			return Comment{}, false
		}
	}
	body = strings.TrimLeft(body, " \t")
	rest := strings.TrimLeftFunc(body, func(r rune) bool {
		return r == '-' || r == '_' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
	})
	return Comment{Lead: line[:len(line)-len(body)], Word: body[:len(body)-len(rest)], Rest: rest}, rest != body
}

func cutAnyPrefix(text string, prefixes ...string) (string, bool) {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(text, prefix); ok {
			return rest, true
		}
	}
	return text, false
}

// HasColon reports whether the word ends as a directive's name does.
func (c Comment) HasColon() bool {
	return strings.HasPrefix(strings.TrimPrefix(c.Rest, "{LITERAL}"), ":")
}

var suffixes = filecheck.Suffixes()

// CutSuffix splits a word such as AVX-NEXT or AVX-COUNT-2 into its prefix and a
// suffix that FileCheck knows, hyphen included. The suffix may be empty.
func CutSuffix(word string) (prefix, suffix string) {
	if counted := strings.TrimRight(word, "0123456789"); counted != word {
		if prefix, ok := strings.CutSuffix(counted, "-COUNT-"); ok {
			return prefix, word[len(prefix):]
		}
	}
	i := strings.LastIndexByte(word, '-')
	if i > 0 && slices.Contains(suffixes, word[i+1:]) {
		return word[:i], word[i:]
	}
	return word, ""
}
