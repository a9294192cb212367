package syntax

import (
	"regexp"
	"strings"
)

// Excerpt is a run of lines cut from a file, such as one side of a hunk.
type Excerpt struct {
	// First and Last count from 1.
	First, Last int
	// Heading is the line that git names as the hunk's function, if any.
	Heading string
}

// Complete makes a source that holds only excerpts, with blank lines between,
// fit to parse. It opens and closes functions and blocks on the blank lines, and
// blanks the statements that an excerpt cuts through, unless keep wants one of
// their lines. Line numbers stay as they are.
func Complete(source string, excerpts []Excerpt, keep func(line int) bool) string {
	// The added line gives the last excerpt a place to close on.
	lines := append(strings.Split(strings.TrimSuffix(source, "\n"), "\n"), "")
	for _, e := range excerpts {
		if e.First < 1 || e.Last < e.First || e.Last >= len(lines) {
			continue
		}
		body := lines[e.First-1 : e.Last]
		blankCutStatements(body, func(i int) bool { return keep(e.First + i) })
		opening, closing := brackets(body, e.Heading)
		if e.First > 1 {
			lines[e.First-2] += opening
		}
		lines[e.Last] = closing + lines[e.Last]
	}
	return strings.Join(lines, "\n") + "\n"
}

var (
	endsStatement = regexp.MustCompile(`[;{}]\s*(//.*)?$`)
	wholeHeading  = regexp.MustCompile(`^[^(){}]*\([^(){}]*\)[\w\s]*\{$`)
)

func blankCutStatements(lines []string, keep func(int) bool) {
	for i := len(lines) - 1; i >= 0 && !keep(i) && !endsStatement.MatchString(lines[i]); i-- {
		lines[i] = ""
	}
	for i := 0; i < len(lines) && !keep(i); i++ {
		if !endsStatement.MatchString(lines[i]) {
			continue
		}
		// An unopened parenthesis shows that the first statement began above the excerpt.
		if start := strings.Join(lines[:i+1], "\n"); strings.Count(start, ")") > strings.Count(start, "(") {
			clear(lines[:i])
			lines[i] = ""
			if strings.Count(start, "{") > strings.Count(start, "}") {
				lines[i] = " if (unseen) {"
			}
		}
		return
	}
}

// brackets returns the text that must come before and after lines to balance them.
func brackets(lines []string, heading string) (opening, closing string) {
	source := strings.Join(lines, "\n")
	s := scan(source, newConfiguration())
	if len(s.tokens) == 0 {
		return "", ""
	}
	startsLine := func(token Span) bool { return token.Start == 0 || source[token.Start-1] == '\n' }
	depth, unopened, endsFunction := 0, 0, false
	for _, token := range s.tokens {
		switch char := source[token.Start]; {
		case char == '{':
			depth++
		case char == '}' && depth > 0:
			depth--
		case char == '}' && startsLine(token):
			endsFunction = true
		case char == '}':
			unopened++
		}
	}
	if inFunction := endsFunction || !startsLine(s.tokens[0]); inFunction {
		if !wholeHeading.MatchString(heading) {
			heading = "void unseen() {"
		}
		opening = heading + strings.Repeat(" if (unseen) {", unopened)
		if first := s.tokens[0]; source[first.Start:first.End] == "else" {
			opening += " if (unseen) {}"
		}
		if !endsFunction {
			depth++
		}
	}
	return opening, strings.Repeat("}", depth)
}
