package syntax

import (
	"bytes"
	"strings"
)

// scanner splits source into tokens. It blanks comments and directives in
// masked, the copy that tree-sitter reads, and records them in the file.
type scanner struct {
	file   *File
	masked []byte
	tokens []Span
	open   []branch // the branches of #if around the current offset
}

// scan reads a source in a configuration.
func scan(source string, c configuration) *scanner {
	s := &scanner{file: &File{Source: source, configuration: c}, masked: []byte(source), open: []branch{{taken: true}}}
	s.scan()
	return s
}

// Comments returns the comments of a source, at a fraction of the cost of parsing it.
func Comments(source string) []Span { return scan(source, newConfiguration()).file.Comments }

func (s *scanner) scan() {
	source := s.file.Source
	directive, lineStart := -1, true
	for at := 0; at < len(source); {
		c := source[at]
		end := at + 1
		switch {
		case c == '\n':
			if directive >= 0 {
				s.directive(Span{directive, at})
			}
			directive, lineStart = -1, true
		case c <= ' ':
		case strings.HasPrefix(source[at:], "\\\n"):
			end++
			blank(s.masked, Span{at, end})
		case strings.HasPrefix(source[at:], "//"), strings.HasPrefix(source[at:], "/*"):
			end = commentEnd(source, at)
			s.file.Comments = append(s.file.Comments, Span{at, end})
			blank(s.masked, Span{at, end})
		case c == '#' && lineStart:
			directive, lineStart = at, false
		default:
			end, lineStart = tokenEnd(source, at), false
			if directive < 0 {
				s.token(Span{at, end})
			}
		}
		at = end
	}
	if directive >= 0 {
		s.directive(Span{directive, len(source)})
	}
	for len(s.open) > 1 {
		s.closeBranch(len(source))
	}
}

func (s *scanner) token(span Span) {
	s.branch().hasCode = true
	if !s.branch().taken {
		blank(s.masked, span)
	} else if len(s.tokens) <= maxTokens {
		s.tokens = append(s.tokens, span)
	}
}

// text returns token i, or nothing if there is none.
func (s *scanner) text(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.file.Source[s.tokens[i].Start:s.tokens[i].End]
}

func commentEnd(source string, at int) int {
	if source[at+1] == '*' {
		return past(source, at+2, "*/")
	}
	for ; at < len(source); at++ {
		if source[at] == '\n' && source[at-1] != '\\' {
			break
		}
	}
	return at
}

// past returns the offset after the next delimiter, or the end of the source.
func past(source string, from int, delimiter string) int {
	if i := strings.Index(source[from:], delimiter); i >= 0 {
		return from + i + len(delimiter)
	}
	return len(source)
}

func tokenEnd(source string, start int) int {
	first := source[start]
	if first == '"' || first == '\'' {
		return quoteEnd(source, start)
	}
	if !isWordByte(first) {
		return start + 1
	}
	isNumber := isDigit(source[start:])
	end := start
	for end < len(source) && (isWordByte(source[end]) || isNumber && source[end] == '\'') {
		end++
	}
	switch source[start:end] {
	case "R", "LR", "uR", "UR", "u8R":
		const longestDelimiter = 16
		head := source[end:min(len(source), end+longestDelimiter+2)]
		if delimiter, _, ok := strings.Cut(head, "("); ok && strings.HasPrefix(delimiter, `"`) {
			return past(source, end, ")"+delimiter[1:]+`"`)
		}
	}
	return end
}

// quoteEnd stops at the end of the line, as an apostrophe in #error is never closed.
func quoteEnd(source string, start int) int {
	for at := start + 1; at < len(source); at++ {
		switch source[at] {
		case '\\':
			at++
		case '\n':
			return at
		case source[start]:
			return at + 1
		}
	}
	return len(source)
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// blank overwrites a span with spaces and keeps its line ends.
func blank(text []byte, span Span) {
	for line := range bytes.SplitSeq(text[span.Start:span.End], []byte{'\n'}) {
		for i := range line {
			line[i] = ' '
		}
	}
}
