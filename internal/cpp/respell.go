package cpp

import "strings"

// respell edits, in the masked copy, valid C++ that the grammar lacks. No rule
// reads what is lost. It returns the last token that it dealt with.
func (m macros) respell(i int) int {
	switch word, next := m.text(i), m.text(i+1); {
	case word == "=" && next == "{" && m.text(i+2) == "}" && (m.text(i+3) == "," || m.text(i+3) == ")"):
		m.blankTokens(i+1, i+2) // a default argument
		m.masked[m.tokens[i+2].Start] = '0'
	case word == "=" && next == "delete" && m.text(i+2) == ";":
		m.blankTokens(i, i+1)
	case word == "extern" && next == "template":
		last := i
		for last < len(m.tokens)-1 && m.text(last) != ";" {
			last++
		}
		m.blankTokens(i, last)
		return last
	case word == "enum" && next == ":" && m.text(i+3) == "{":
		m.blankTokens(i+1, i+2)
	case word == "*" && next == "=" && !m.adjoins(i) && m.text(i-1) != "operator":
		m.blankTokens(i, i) // an unnamed parameter with a default
	case next == "*" && m.adjoins(i) && (word == "." && m.text(i+2) != "" && !isDigit(m.text(i-1)) || word == ">" && m.text(i-1) == "-"):
		m.blankTokens(i+1, i+1) // a call through a pointer to a member
	case word == ":" && next == ":" && m.text(i+2) == "*" && i > 0:
		m.blankTokens(i-1, i+1) // a pointer to a member
	case word == "operator" && (m.text(i-1) == "." || m.text(i-1) == ">" && m.text(i-2) == "-" || m.text(i-1) == "return" || m.text(i-1) == "&" && m.text(i-2) == "return"):
		m.operatorToName(i)
	case strings.HasPrefix(word, "PRI") && strings.HasSuffix(m.text(i-1), `"`):
		m.blankTokens(i, i)
	}
	return i
}

// operatorToName makes a plain name of an operator that is called by name.
func (m macros) operatorToName(i int) {
	const longestOperator = 3
	for last := i + 1; last <= i+longestOperator; last++ {
		if m.text(last+1) == "(" {
			m.blankTokens(i+1, last)
			m.masked[m.tokens[i].Start] = '_'
			return
		}
	}
}

// adjoins reports whether no space follows token i.
func (m macros) adjoins(i int) bool { return m.tokens[i].End == m.tokens[i+1].Start }

func (m macros) blankTokens(first, last int) {
	blank(m.masked, Span{m.tokens[first].Start, m.tokens[last].End})
}

func isDigit(token string) bool { return token != "" && '0' <= token[0] && token[0] <= '9' }
