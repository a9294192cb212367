package rules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lit"
)

var checkDirectiveTypo = &Rule{
	ID: "check-directive-typo", Group: Tests, Severity: Error,
	Doc: Doc{
		Title: "A misspelt directive, which checks nothing",
		Why: "FileCheck and lit take a directive with a missing colon, or a slip in its prefix or suffix, for an ordinary comment. " +
			"The test passes whatever the output is. Mend the spelling, and run the test again, as the revived line may fail.",
		Silent: "Prose, other active prefixes, prefixes that differ only in digits, `COM:` lines, and the slips that FileCheck rejects itself.",
		Bad:    "; CHECK-NEXT ret void\n; CHEKC-NOT: call",
		Good:   "; CHECK-NEXT: ret void\n; CHECK-NOT: call",
	},
	test: func(p *testPass) {
		if p.file.Partial {
			return
		}
		speller := p.newDirectiveSpeller()
		for _, c := range p.comments() {
			if !p.changed.Has(c.Line) {
				continue
			}
			if word, rest, ok := mendKeyword(c); ok {
				p.reportTypo(c, "lit", word, rest)
			} else if word, rest, ok := speller.mend(c); ok {
				p.reportTypo(c, "FileCheck", word, rest)
			}
		}
	},
}

func (p *testPass) reportTypo(c lit.Comment, reader finding.Text, word, rest string) {
	if word == "" {
		p.reportLines(c.Line, c.Line, "%s has no count, so FileCheck ignores this line. Give one, as in %s.", c.Word, c.Word+"-2:")
		return
	}
	written := c.Word + strings.TrimSuffix(c.Rest, rest)
	p.reportLines(c.Line, c.Line, "%s ignores this line, as it reads %s as a plain comment. Write %s, and run the test again: the revived line may fail.",
		reader, written, word+":").suggest(c.Lead + word + ":" + rest)
}

var (
	// brokenColon matches what stands in place of a directive's colon.
	brokenColon = regexp.MustCompile(`^(?:[ \t]+:|;)`)
	litCommand  = regexp.MustCompile(`%[st]\b`)
	litFeatures = regexp.MustCompile(`^\s*(asserts|[\w-]+-registered-target)\s*(,|$)`)
)

// mendKeyword returns the lit keyword that a comment was meant to be, and what follows its colon.
func mendKeyword(c lit.Comment) (word, rest string, ok bool) {
	switch {
	case c.Word == "REQUIRE" && c.HasColon():
		return "REQUIRES", c.Rest[1:], !isProse(c.Rest)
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
