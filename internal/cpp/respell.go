package cpp

import (
	"slices"
	"strings"
)

// respell edits, in the masked copy, valid C++ that the grammar lacks. No rule
// reads what is lost. It returns the last token that it dealt with.
func (s *scanner) respell(i int) int {
	switch word := s.text(i); word {
	case "=":
		if last, ok := s.bracedDefaultArgument(i + 1); ok {
			s.blankTokens(i+1, last)
			s.masked[s.tokens[last].Start] = '0'
			return last
		}
		if s.reads(i+1, "delete", ";") {
			s.blankTokens(i, i+1)
		}
	case "*":
		s.respellStar(i)
	case "extern":
		if s.reads(i+1, "template") {
			return s.blankStatement(i)
		}
	case "enum":
		if s.reads(i+1, ":") && s.reads(i+3, "{") {
			s.blankTokens(i+1, i+2)
		}
	case "operator":
		isStatement := (s.reads(i-1, ";") || s.reads(i-1, "{")) && slices.Contains([]string{"+", "-", "="}, s.text(i+1))
		if isStatement || s.reads(i-1, ".") || s.reads(i-2, "-", ">") || s.reads(i-1, "return") || s.reads(i-2, "return", "&") {
			s.operatorToName(i)
		}
	case "unsigned":
		if s.reads(i+1, "(") {
			s.masked[s.tokens[i].Start] = '_' // a functional cast
		}
	default:
		if strings.HasPrefix(word, "PRI") && strings.HasSuffix(s.text(i-1), `"`) {
			s.blankTokens(i, i)
		}
	}
	return i
}

// bracedDefaultArgument returns the end of a list that starts at token first, if parentheses hold it.
func (s *scanner) bracedDefaultArgument(first int) (last int, ok bool) {
	const longestParameters = 200
	if !s.reads(first, "{") {
		return 0, false
	}
	for i, depth := first, 0; i < first+longestParameters && !s.reads(i, ";"); i++ {
		switch s.text(i) {
		case "{", "(":
			depth++
		case "}", ")":
			if depth--; depth < 0 {
				return last, s.reads(i, ")")
			}
			if depth == 0 && last == 0 {
				last = i
			}
		}
	}
	return 0, false
}

func (s *scanner) respellStar(i int) {
	switch {
	case s.reads(i+1, "=") && !s.adjoins(i) && !s.reads(i-1, "operator"):
		s.blankTokens(i, i) // an unnamed parameter with a default
	case s.reads(i-2, "-", ">"), s.reads(i-1, ".") && !isDigit(s.text(i-2)):
		s.blankTokens(i, i) // a call through a pointer to a member
	case i > 2 && s.reads(i-2, ":", ":"):
		s.blankTokens(i-3, i-1) // the class of a pointer to a member
	}
}

// blankStatement blanks the tokens from first to the next semicolon, which it returns.
func (s *scanner) blankStatement(first int) int {
	last := first
	for last < len(s.tokens)-1 && !s.reads(last, ";") {
		last++
	}
	s.blankTokens(first, last)
	return last
}

// reads reports whether the tokens from i on are those given.
func (s *scanner) reads(i int, tokens ...string) bool {
	for j, token := range tokens {
		if s.text(i+j) != token {
			return false
		}
	}
	return true
}

// operatorToName makes a plain name of an operator that is called by name.
func (s *scanner) operatorToName(i int) {
	const longestOperator = 3
	for last := i + 1; last <= i+longestOperator; last++ {
		if s.text(last+1) == "(" {
			s.blankTokens(i+1, last)
			s.masked[s.tokens[i].Start] = '_'
			return
		}
	}
}

// adjoins reports whether no space follows token i.
func (s *scanner) adjoins(i int) bool { return s.tokens[i].End == s.tokens[i+1].Start }

func (s *scanner) blankTokens(first, last int) {
	blank(s.masked, Span{s.tokens[first].Start, s.tokens[last].End})
}

func isDigit(token string) bool { return token != "" && '0' <= token[0] && token[0] <= '9' }
