// Package lit reads a regression test's RUN lines and conditions as LLVM's lit
// does, in a file of any language. It runs nothing.
//
// Parse gives the RUN lines as commands. Test.Checks lists the FileCheck
// commands among them, each with the chain of tools whose output it reads.
package lit

import (
	"regexp"
	"strings"
)

// Test is what lit reads in one file.
type Test struct {
	// Runs is in the order of the file. A RUN line with %if gives one for each branch that holds a command.
	Runs                         []Run
	Requires, Unsupported, XFail []Condition
	// Parts holds the files that a split-file command makes of this one.
	Parts []Part

	text      string
	splitDirs []string
}

// Run is a RUN line with its continuations.
type Run struct {
	// Line and EndLine count from 1.
	Line, EndLine int
	// Text is the command line, with DEFINE and %if expanded. Other substitutions, such as %s, stay.
	Text string
	// Conditions holds the %if conditions under which Text runs; an %else gives "!(condition)".
	Conditions []string
	// Pipelines holds what "&&", "||" and ";" separate.
	Pipelines []Pipeline
	// NotModelled says why the line is not understood, in which case it has no Pipelines.
	NotModelled string
}

// Pipeline is commands joined by "|".
type Pipeline []Command

// Condition is one comma-separated item of a REQUIRES, UNSUPPORTED or XFAIL line.
type Condition struct {
	Line int
	// Text is a boolean expression over features, or "*".
	Text string
}

// Parse never fails: what it does not understand is in a Run's NotModelled.
func Parse(text string) *Test {
	t := &Test{text: text}
	var e expander
	for _, s := range statements(text) {
		switch s.keyword {
		case "RUN:":
			t.Runs = append(t.Runs, e.runs(s)...)
		case "DEFINE:", "REDEFINE:":
			e.defined.define(s.text)
		case "REQUIRES:":
			t.Requires = append(t.Requires, s.conditions()...)
		case "UNSUPPORTED:":
			t.Unsupported = append(t.Unsupported, s.conditions()...)
		case "XFAIL:":
			t.XFail = append(t.XFail, s.conditions()...)
		}
	}
	t.split()
	return t
}

// statement is a keyword's line, joined with its continuations.
type statement struct {
	keyword       string
	text          string
	line, endLine int
	unfinished    bool
}

// lit takes a keyword anywhere in a line, even at the end of a longer word.
var keywordPattern = regexp.MustCompile(`RUN:|REDEFINE:|DEFINE:|REQUIRES:|UNSUPPORTED:|XFAIL:|END\.`)

// cutKeyword returns a line's first lit keyword and what follows it.
func cutKeyword(line string) (keyword, rest string) {
	// Most lines of a large test hold none, and these searches are far quicker than the regexp.
	for _, hint := range [...]string{"RUN:", "FINE:", "RES:", "TED:", "XFAIL:", "END."} {
		if !strings.Contains(line, hint) {
			continue
		}
		if at := keywordPattern.FindStringIndex(line); at != nil {
			return line[at[0]:at[1]], strings.TrimSpace(line[at[1]:])
		}
	}
	return "", ""
}

func statements(text string) []statement {
	var all []statement
	var pieces [][]string
	open := map[string]int{}
	number := 0
	for line := range strings.Lines(text) {
		number++
		keyword, rest := cutKeyword(line)
		if keyword == "END." && rest == "" {
			break
		}
		if keyword == "" {
			continue
		}
		i, continues := open[keyword]
		if !continues {
			i = len(all)
			all, pieces = append(all, statement{keyword: keyword, line: number}), append(pieces, nil)
		}
		rest, all[i].unfinished = strings.CutSuffix(expandLineNumbers(rest, number), `\`)
		all[i].endLine, pieces[i] = number, append(pieces[i], strings.TrimSpace(rest))
		open[keyword] = i
		if !all[i].unfinished {
			delete(open, keyword)
		}
	}
	for i := range all {
		all[i].text = strings.Join(pieces[i], " ")
	}
	return all
}

func (s statement) conditions() []Condition {
	var conditions []Condition
	for item := range strings.SplitSeq(s.text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			conditions = append(conditions, Condition{Line: s.line, Text: item})
		}
	}
	return conditions
}
