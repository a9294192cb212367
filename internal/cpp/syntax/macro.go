package syntax

import (
	"regexp"
	"strings"
)

// attributeMacro matches the macros that stand where an attribute would.
// Left in place, `class LLVM_ABI X {}` parses as a function, without an error.
var attributeMacro = regexp.MustCompile(`^(?:` +
	`\w+_(?:ABI|ABI_FOR_TEST|ABI_FRIEND|ABI_NOT_EXPORTED|EXPORT_TEMPLATE|NODISCARD|DUMP_METHOD)|` +
	`(?:LLVM|CLANG|MLIR|LLDB|LLD)_(?:\w*_)?(?:EXPORT|EXPORTED|API|VISIBILITY|VISIBILITY_NAMESPACE|EMPTYBASE)|` +
	`LLVM_(?:ATTRIBUTE_\w+|DECLARE_\w+|NO_\w+|GSL_\w+|DEPRECATED|PREFERRED_TYPE|READONLY|READNONE|` +
	`LIFETIME_BOUND|ALWAYS_EXPORT|THREAD_LOCAL|REQUIRE_CONSTANT_INITIALIZATION|MOVABLE_POLYMORPHIC_TYPE|` +
	`LVALUE_FUNCTION|CTOR_NODISCARD\w*|PACKED|PACKED_START|PACKED_END|SUPPRESS_\w+|EXTENSION)|` +
	`__attribute__|__declspec|__restrict|VKAPI_\w+|WINAPI|NTAPI|NTSYSAPI|CALLBACK|__cdecl|__stdcall)$`)

// macros rewrites, in the masked copy, the macros that tree-sitter cannot parse.
type macros struct {
	*scanner
	closer  map[int]int // the token that closes each ( and [
	debug   map[int]bool
	defined map[string]bool // the macros with parameters that this file defines
}

// rewriteMacros returns the offsets at which a block stands for LLVM_DEBUG.
func (s *scanner) rewriteMacros() map[int]bool {
	m := macros{scanner: s, closer: map[int]int{}, debug: map[int]bool{}, defined: map[string]bool{}}
	for _, d := range s.file.Directives {
		if name, _, ok := strings.Cut(d.Argument, "("); ok && d.Name == "define" {
			m.defined[name] = true
		}
	}
	var open []int
	for i := range s.tokens {
		switch m.text(i) {
		case "(", "[":
			open = append(open, i)
		case ")", "]":
			if last := len(open) - 1; last >= 0 {
				m.closer[open[last]], open = i, open[:last]
			}
		}
	}
	previous := ";"
	for i := 0; i < len(s.tokens); i++ {
		if last, blanked := m.rewrite(i, previous); blanked {
			m.blankTokens(i, last)
			i = last
		} else {
			i = m.respell(i)
			previous = m.text(i)
		}
	}
	return m.debug
}

// rewrite handles token i, and reports whether the tokens up to last are to be blanked.
func (m macros) rewrite(i int, previous string) (last int, blanked bool) {
	word := m.text(i)
	if word == "offsetof" && m.text(i+1) == "(" && m.closer[i+1] > i+2 {
		m.blankTokens(i+2, m.closer[i+1]-1) // Its arguments are a type and a member.
		m.masked[m.tokens[i].Start] = '_'
		return i, false
	}
	isAttribute := word == "[" && m.text(i+1) == "["
	if !isAttribute && !isMacroName(word) && !m.defined[word] {
		return i, false
	}
	last = i
	if isAttribute {
		last = max(i, m.closer[i])
	} else if m.text(i+1) == "(" {
		last = max(i, m.closer[i+1])
	}
	switch {
	case strings.HasSuffix(word, "_ABI") && strings.ContainsAny(m.text(i+1), "=,;:()&|"), m.reads(i-2, ":", ":") && last == i:
		return i, false // a constant or a function, such as EF_MIPS_ABI
	case isAttribute || attributeMacro.MatchString(word):
		m.file.attributes = append(m.file.attributes, Span{m.tokens[i].Start, m.tokens[last].End})
		return last, true
	case strings.HasSuffix(m.text(i-1), `"`) || strings.HasPrefix(m.text(last+1), `"`):
		return last, true // a piece of a string
	case last == i:
		return i, m.isAloneOnLine(i) && m.standsAlone(previous, last) || m.standsForSpecifier(i)
	case word == "LLVM_MARK_AS_BITMASK_ENUM":
		m.blankTokens(i+1, last) // It stands for an enumerator.
		return i, false
	case strings.HasSuffix(word, "_DEBUG") || word == "DEBUG" || word == "DEBUG_WITH_TYPE":
		m.debugToBlock(i, last)
		return i, false
	}
	if strings.HasPrefix(word, "INITIALIZE_PASS") || m.standsAlone(previous, last) || strings.HasPrefix(word, "CASE") && m.reads(last+1, "{") {
		return last, true
	}
	if next := m.text(last + 1); next != "" && isWordByte(next[0]) && m.isOneOf(last+2, ",", ")", ";") {
		m.blankTokens(i+1, last) // It stands for the type of the name after it.
	} else if m.takesOtherThanExpressions(i+1, last) {
		m.blankTokens(i+2, last-1)
	}
	return i, false
}

// takesOtherThanExpressions reports whether a macro's argument is a statement, a type or nothing.
func (m macros) takesOtherThanExpressions(opener, closer int) bool {
	for i := opener + 1; i < closer; i++ {
		switch ends := m.isOneOf(i+1, ",", ")"); {
		case m.isOneOf(i, "(", "["):
			i = max(i, m.closer[i])
		case m.reads(i, "{"):
			return false
		case m.isOneOf(i, "return", "for", "if", ";", "const"), ends && (m.isOneOf(i, ",", "*", "&", "float", "double") || isIntegerType.MatchString(m.text(i))):
			return true
		}
	}
	return false
}

// standsForSpecifier reports whether a name is one too many for a declaration, as in `INLINE unsigned f()` or `int API f()`.
func (m macros) standsForSpecifier(i int) bool {
	isWord := func(i int) bool { return m.text(i) != "" && isWordByte(m.text(i)[0]) }
	if !isWord(i+1) || m.isOneOf(i+1, "const", "volatile", "operator", "final") {
		return false
	}
	return isWord(i+2) && !m.reads(i+2, "final") || m.reads(i-1, "void") || isIntegerType.MatchString(m.text(i-1))
}

func (m macros) isAloneOnLine(i int) bool {
	return strings.TrimSpace(m.file.Text(m.file.Lines(m.tokens[i]))) == m.text(i)
}

func isMacroName(word string) bool {
	return strings.HasPrefix(word, "PRI") || len(word) > 3 && (strings.HasPrefix(word, "__") ||
		(word[0] == '_' || 'A' <= word[0] && word[0] <= 'Z') && strings.ToUpper(word) == word)
}

// standsAlone reports whether a macro call is a whole declaration or statement without a semicolon.
func (m macros) standsAlone(previous string, last int) bool {
	if previous != ";" && previous != "{" && previous != "}" && previous != ":" && previous != "," {
		return false
	}
	next := m.text(last + 1)
	return next == "" || next == "}" && previous != "," && (previous != "{" || m.file.Line(m.tokens[last].End) < m.file.Line(m.tokens[last+1].Start)) || isWordByte(next[0]) &&
		strings.Contains(m.file.Source[m.tokens[last].End:m.tokens[last+1].Start], "\n")
}

// debugToBlock turns `LLVM_DEBUG(X);` into `{ X;}`.
func (m macros) debugToBlock(name, closer int) {
	if m.text(closer+1) != ";" {
		return
	}
	opener := name + 1
	for m.text(name) == "DEBUG_WITH_TYPE" && opener < closer-1 && m.text(opener) != "," {
		opener++
	}
	start := m.tokens[name].Start
	blank(m.masked, Span{start, m.tokens[opener].End})
	m.masked[start] = '{'
	m.masked[m.tokens[closer].Start] = ';'
	m.masked[m.tokens[closer+1].Start] = '}'
	m.debug[start] = true
}
