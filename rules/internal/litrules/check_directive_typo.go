package litrules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/rules/internal/engine"
)

var checkDirectiveTypo = &rule{
	ID: "check-directive-typo", Group: engine.Tests, Severity: finding.Error,
	Doc: engine.Doc{
		Title: "A misspelt directive, which checks nothing",
		Why: "FileCheck and lit take a directive with a missing colon, or a slip in its prefix or suffix, for an ordinary comment. " +
			"FileCheck does the same with `CHECK-NOT` while a prefix such as `CHECK-NO` is enabled. " +
			"The test passes whatever the output is. Mend the spelling, and run the test again, as the revived line may fail.",
		Silent: "Prose, other active prefixes, prefixes that differ only in digits, `COM:` lines, and the slips that FileCheck rejects itself.",
		Bad:    "; CHECK-NEXT ret void\n; CHEKC-NOT: call",
		Good:   "; CHECK-NEXT: ret void\n; CHECK-NOT: call",
	},
	Run: func(p *pass) {
		if p.File.Partial {
			return
		}
		p.reportHiddenSuffixes()
		speller := newDirectiveSpeller(p.test)
		var row []directiveTypo
		for _, c := range p.test.Comments() {
			typo, ok := speller.typoIn(c)
			if !ok || !p.Changed.Has(c.Line) {
				continue
			}
			if len(row) > 0 && (row[len(row)-1].Line != c.Line-1 || row[0].written() != typo.written()) {
				p.reportDirectiveTypos(row)
				row = nil
			}
			row = append(row, typo)
		}
		if len(row) > 0 {
			p.reportDirectiveTypos(row)
		}
	},
}

// directiveTypo is a comment that was meant to be a directive.
type directiveTypo struct {
	testfile.Comment
	// meant is the directive's name, or empty for a COUNT without its number. pattern follows its colon.
	meant, pattern string
	reader         finding.Text
}

func (t directiveTypo) written() string { return t.Word + strings.TrimSuffix(t.Rest, t.pattern) }

func (s *directiveSpeller) typoIn(c testfile.Comment) (directiveTypo, bool) {
	if meant, pattern, ok := mendKeyword(c); ok {
		return directiveTypo{c, meant, pattern, "lit"}, true
	}
	meant, pattern, ok := s.mend(c)
	return directiveTypo{c, meant, pattern, "FileCheck"}, ok
}

// reportDirectiveTypos reports the same slip on lines in a row as one.
func (p *pass) reportDirectiveTypos(row []directiveTypo) {
	first, last := row[0], row[len(row)-1]
	these := finding.Text("this line")
	if len(row) > 1 {
		these = finding.Textf("these %d lines", len(row))
	}
	if first.meant == "" {
		p.ReportLines(first.Line, last.Line, "%s has no count, so FileCheck ignores %s. Give one, as in %s.", first.Word, these, first.Word+"-2:")
		return
	}
	var mended []string
	for _, typo := range row {
		mended = append(mended, typo.Lead+typo.meant+":"+typo.pattern)
	}
	p.ReportLines(first.Line, last.Line, "%s ignores %s, as it reads %s as a plain comment. Write %s, and run the test again: what is revived may fail.",
		first.reader, these, first.written(), first.meant+":").Suggest(strings.Join(mended, "\n"))
}

var (
	// brokenColon matches what stands in place of a directive's colon.
	brokenColon = regexp.MustCompile(`^(?:[ \t]+:|[;：])`)
	litCommand  = regexp.MustCompile(`%[st]\b`)
	litFeatures = regexp.MustCompile(`^\s*(asserts|[\w-]+-registered-target)\s*(,|$)`)
)

// mendKeyword returns the lit keyword that a comment was meant to be, and what follows its colon.
func mendKeyword(c testfile.Comment) (word, rest string, ok bool) {
	switch {
	case c.Word == "REQUIRE" && c.HasColon():
		return "REQUIRES", c.Rest[1:], !isProse(c.Rest)
	case c.Word == "REQUIRED" && c.HasColon():
		return "REQUIRES", c.Rest[1:], litFeatures.MatchString(c.Rest[1:])
	case c.HasColon() || c.Word != "RUN" && c.Word != "REQUIRES" || strings.Contains(c.Rest, "RUN:"):
		return "", "", false
	}
	rest = brokenColon.ReplaceAllString(c.Rest, "")
	if c.Word == "RUN" {
		return c.Word, rest, strings.HasPrefix(rest, " ") && litCommand.MatchString(rest) && !isProse(rest)
	}
	return c.Word, rest, litFeatures.MatchString(rest)
}

// proseWords are common in sentences, and in no compiler's output.
var proseWords = strings.Fields(`the is are was be been has have does doesn't don't should would can can't cannot will must
	we this that these those it its which when whether because but only also here below above line lines
	directive directives prefix prefixes check checks`)

func isProse(text string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool {
		return slices.Contains(proseWords, strings.TrimRight(word, ".,"))
	})
}
