package cpp

import "strings"

// respell edits, in the masked copy, valid C++ that the grammar lacks. No rule
// reads what is lost. It returns the last token that it dealt with.
func (s *scanner) respell(i int) int {
	switch word, next := s.text(i), s.text(i+1); {
	case word == "=" && next == "{" && s.text(i+2) == "}" && (s.text(i+3) == "," || s.text(i+3) == ")"):
		s.blankTokens(i+1, i+2) // a default argument
		s.masked[s.tokens[i+2].Start] = '0'
	case word == "=" && next == "delete" && s.text(i+2) == ";":
		s.blankTokens(i, i+1)
	case word == "extern" && next == "template":
		last := i
		for last < len(s.tokens)-1 && s.text(last) != ";" {
			last++
		}
		s.blankTokens(i, last)
		return last
	case word == "enum" && next == ":" && s.text(i+3) == "{":
		s.blankTokens(i+1, i+2)
	case word == "*" && next == "=" && !s.adjoins(i) && s.text(i-1) != "operator":
		s.blankTokens(i, i) // an unnamed parameter with a default
	case next == "*" && s.adjoins(i) && (word == "." && s.text(i+2) != "" && !isDigit(s.text(i-1)) || word == ">" && s.text(i-1) == "-"):
		s.blankTokens(i+1, i+1) // a call through a pointer to a member
	case word == ":" && next == ":" && s.text(i+2) == "*" && i > 0:
		s.blankTokens(i-1, i+1) // a pointer to a member
	case word == "operator" && (s.text(i-1) == "." || s.text(i-1) == ">" && s.text(i-2) == "-" || s.text(i-1) == "return" || s.text(i-1) == "&" && s.text(i-2) == "return"):
		s.operatorToName(i)
	case strings.HasPrefix(word, "PRI") && strings.HasSuffix(s.text(i-1), `"`):
		s.blankTokens(i, i)
	}
	return i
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
