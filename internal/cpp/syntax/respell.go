package syntax

import (
	"regexp"
	"slices"
	"strings"
)

// respell edits, in the masked copy, valid C++ that the grammar lacks. No rule
// reads what is lost. It returns the last token that it dealt with.
func (s *scanner) respell(i int) int {
	switch s.text(i) {
	case "=":
		return s.respellDefault(i)
	case "*":
		s.respellStar(i)
	case ",":
		s.respellComma(i)
	case "for":
		s.respellLoopCondition(i)
	case "[":
		s.respellCaptures(i)
	case "delete":
		if s.reads(i+1, "[", "]", "(") {
			s.blankTokens(i+1, i+2)
		}
	case "operator":
		s.respellOperator(i)
	case "typename":
		if s.reads(i+2, ":", ":") || s.reads(i+2, "<") {
			s.blankTokens(i, i)
		}
	case "unsigned":
		if s.reads(i+1, "(") {
			s.masked[s.tokens[i].Start] = '_' // a functional cast
		}
	case "&":
		if s.reads(i-2, "const") && s.reads(i+2, "(") && s.isOneOf(i+4, ".", "-") {
			s.blankTokens(i, i) // a reference that is initialised in parentheses
		}
	case "using", "extern", "template", "friend", "enum", ":":
		return s.respellDeclaration(i)
	}
	return i
}

var isIntegerType = regexp.MustCompile(`^(unsigned|int|bool|char|short|long|u?int\d+_t|size_t)$`)

func (s *scanner) respellDeclaration(i int) int {
	switch {
	case s.reads(i, "extern", "template"), s.reads(i, "template") && !s.reads(i+1, "<") && s.isOneOf(i-1, "", ";", "{", "}", ")"):
		return s.blankStatement(i) // an explicit instantiation
	case s.reads(i, ":") && isIntegerType.MatchString(s.text(i-1)) && !s.reads(i+1, ":") && s.isOneOf(i-2, ";", "{", "}", ")"):
		return s.blankStatement(i - 1) // an unnamed bit-field
	case s.reads(i, "friend") && s.reads(s.next(i, ";", "{"), ";") && !s.reads(i-1, ">"):
		return s.blankStatement(i)
	case s.reads(i, "friend") && s.reads(i-1, "inline"):
		s.blankTokens(i-1, i)
	case s.reads(i, "using") && s.reads(s.next(i, "operator", ";"), "operator"):
		return s.blankStatement(i)
	case s.reads(i, "enum", ":"):
		s.blankTokens(i+1, max(i+1, s.next(i, "{")-1))
	}
	return i
}

func (s *scanner) respellDefault(i int) int {
	if last, ok := s.bracedDefaultArgument(i + 1); ok {
		s.blankTokens(i+1, last)
		s.masked[s.tokens[last].Start] = '0'
		return last
	}
	if s.reads(i+1, "delete", ";") {
		s.blankTokens(i, i+1)
	}
	return i
}

// respellLoopCondition makes an assignment of a declaration in the condition of a for.
func (s *scanner) respellLoopCondition(i int) {
	// The header of a range-for closes before any semicolon.
	semicolon := s.next(i+1, "(", ")", ";")
	for depth := 0; s.isOneOf(semicolon, "(", ")"); semicolon = s.next(semicolon+1, "(", ")", ";") {
		depth += strings.Count(s.text(semicolon), "(") - strings.Count(s.text(semicolon), ")")
		if depth <= 0 || semicolon == len(s.tokens)-1 {
			return
		}
	}
	equals := s.next(semicolon+1, "=", ";", "(", "<", ">", "!", "[", ".")
	isDeclared := s.isOneOf(equals-2, "*", "&") || equals == semicolon+3
	if s.reads(semicolon, ";") && s.reads(equals, "=") && !s.reads(equals+1, "=") && equals > semicolon+2 && isDeclared && isWordByte(s.text(equals - 1)[0]) {
		s.blankTokens(semicolon+1, equals-2)
	}
}

// respellCaptures makes a plain capture of one that is initialised in parentheses or braces.
func (s *scanner) respellCaptures(i int) {
	if !s.isOneOf(i-1, "=", "(", ",", "return") {
		return
	}
	end, opener, depth := s.next(i, "]"), 0, 0
	for at := i + 1; at < end; at++ {
		switch {
		case s.isOneOf(at, "(", "{"):
			if depth == 0 {
				opener = at
			}
			depth++
		case s.isOneOf(at, ")", "}"):
			depth--
			if depth == 0 && s.isOneOf(opener-2, "[", ",") {
				s.blankTokens(opener, at)
			}
		}
	}
}

// respellComma drops the comma that joins a list to items which an #include supplies.
func (s *scanner) respellComma(i int) {
	leads := s.isOneOf(i-1, "<", "{", "(", ",") && s.directiveFollows(i-1)
	trails := (s.isOneOf(i+1, ">", ")") || s.reads(i-1, ")", ",", "{")) && s.directiveFollows(i)
	if leads || trails {
		s.blankTokens(i, i)
	}
}

func (s *scanner) directiveFollows(i int) bool {
	return s.file.HasDirective(Span{s.tokens[i].End, s.tokens[i+1].Start})
}

// respellOperator makes a plain name of an operator that is called by name.
func (s *scanner) respellOperator(i int) {
	const longestOperator = 3
	isStatement := s.isOneOf(i-1, ";", "{") && s.text(i+1) != "" && !isWordByte(s.text(i + 1)[0])
	if !isStatement && !s.isOneOf(i-1, ".", "return", "!", "=", "?", "(") && !s.reads(i-2, "-", ">") && !s.reads(i-2, "return", "&") {
		return
	}
	if opener := s.next(i+2, "("); opener <= i+longestOperator+1 && s.reads(opener, "(") {
		s.blankTokens(i+1, opener-1)
		s.masked[s.tokens[i].Start] = '_'
	}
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
			depth--
			if depth < 0 {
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
	case s.reads(i+1, "=") && !s.adjoins(i) && !s.reads(i-1, "operator"), (s.reads(i-2, "=") || s.reads(i-6, "=", "typename")) && s.isOneOf(i+1, ">", ","):
		s.blankTokens(i, i) // an unnamed parameter with a default, or a template's default
	case s.reads(i-2, "-", ">", "*", "("):
		s.masked[s.tokens[i].Start] = '_' // a pointer to a member that an expression gives
	case s.reads(i-2, "-", ">"), s.reads(i-3, "-", ">", "*"), s.reads(i-1, ".") && !isDigit(s.text(i-2)):
		s.blankTokens(i, i) // a call through a pointer to a member
	case s.reads(i+1, "[") && !s.reads(i+2, "["), s.reads(i+1, ".", ".", "."), s.reads(i-2, "new") && s.isOneOf(i+1, ")", "(", ";"):
		s.blankTokens(i, i) // new T *[N], or a pack of pointers
	case i > 2 && s.reads(i-2, ":", ":"):
		s.blankTokens(i-3, i-1) // the class of a pointer to a member
		if end := s.next(i, ";"); s.reads(end-2, ")", "const") {
			s.blankTokens(end-1, end-1)
		}
	}
}

// blankStatement blanks the tokens from first to the next semicolon, which it returns.
func (s *scanner) blankStatement(first int) int {
	last := s.next(first, ";")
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

func (s *scanner) isOneOf(i int, tokens ...string) bool { return slices.Contains(tokens, s.text(i)) }

// next returns the first token from i on that is one of those given, or else the last one nearby.
func (s *scanner) next(i int, tokens ...string) int {
	const farthest = 200
	last := min(i+farthest, len(s.tokens)-1)
	for i < last && !s.isOneOf(i, tokens...) {
		i++
	}
	return min(i, last)
}

// adjoins reports whether no space follows token i.
func (s *scanner) adjoins(i int) bool { return s.tokens[i].End == s.tokens[i+1].Start }

func (s *scanner) blankTokens(first, last int) {
	blank(s.masked, Span{s.tokens[first].Start, s.tokens[last].End})
}

func isDigit(token string) bool { return token != "" && '0' <= token[0] && token[0] <= '9' }
