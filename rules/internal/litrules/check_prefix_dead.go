package litrules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/rules/internal/engine"
)

var checkPrefixDead = &rule{
	ID: "check-prefix-dead", Group: engine.Tests, Severity: finding.Error,
	Doc: engine.Doc{
		Title: "Directives of a prefix that no RUN line enables",
		Why: "FileCheck skips a prefix that it is not given, and naming any prefix turns off the default `CHECK`. " +
			"Such lines look like coverage and check nothing. Enable the prefix, or delete the lines.",
		Silent: "Prefixes switched off on purpose, such as `FIXME-CHECK` or one named in a disabled RUN line, " +
			"and tests in which a substitution or a script may supply prefixes.",
		Bad:  "; RUN: llc < %s | FileCheck %s --check-prefix=SSE\n; CHECK-LABEL: f:\n; SSE: addps",
		Good: "; RUN: llc < %s | FileCheck %s --check-prefixes=CHECK,SSE\n; CHECK-LABEL: f:\n; SSE: addps",
	},
	Run: onWholeTests(func(p *pass) {
		if len(p.test.Checks) == 0 || p.mayHideFileCheck() {
			return
		}
		prefixes, lines := p.inactivePrefixes()
		if len(prefixes) == 0 || p.isNamedByAnotherTest() {
			return
		}
		disabled := p.prefixesOfDisabledRuns()
		for _, prefix := range prefixes {
			if !disabled[prefix] {
				p.reportDeadPrefix(prefix, lines[prefix])
			}
		}
		// One edit of a RUN line may orphan many prefixes.
		p.keepFirstInline(func(r *engine.Remark) string { return strconv.Itoa(r.Line) })
	}),
}

// inactivePrefixes returns the words that are written like prefixes and never enabled, with their lines.
func (p *pass) inactivePrefixes() (prefixes []string, lines map[string][]int) {
	speller := newDirectiveSpeller(p.test)
	lines = map[string][]int{}
	for _, c := range p.test.Comments() {
		prefix, _ := testfile.CutSuffix(c.Word)
		if !c.HasColon() || p.test.Enables(prefix) || p.test.IsDirective(c.Line) || isDisabledPrefix(p.test, c.Word) {
			continue
		}
		looksLikePrefix := speller.suffixed[prefix] > 0 && strings.ContainsAny(prefix, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") ||
			(strings.HasPrefix(prefix, filecheck.DefaultPrefix) || p.stemOf(prefix) != "") && !isProse(c.Rest) && strings.TrimSpace(c.Rest) != ":"
		if !looksLikePrefix && !p.wasActive(prefix) {
			continue
		}
		_, _, isTypo := speller.mend(c)
		if (isTypo || isSlip(prefix, filecheck.DefaultPrefix) && isUnderToDo(p.test, c)) && !p.wasActive(prefix) {
			continue
		}
		if inner, _ := testfile.CutSuffix(prefix); !p.test.Enables(inner) {
			prefix = inner
		}
		if lines[prefix] == nil {
			prefixes = append(prefixes, prefix)
		}
		lines[prefix] = append(lines[prefix], c.Line)
	}
	return prefixes, lines
}

// stemOf returns the enabled prefix that a word extends by a hyphen and capitals, as SSE-LAST does SSE, or nothing.
func (p *pass) stemOf(word string) string {
	if i := strings.LastIndexByte(word, '-'); i > 0 && p.test.Enables(word[:i]) && strings.ToUpper(word[i:]) == word[i:] {
		return word[:i]
	}
	return ""
}

func (p *pass) wasActive(prefix string) bool { return p.base() != nil && p.base().Enables(prefix) }

var (
	fileCheckCall = regexp.MustCompile(`FileCheck\b.*%s|%s.*\bFileCheck\b`)
	prefixOption  = regexp.MustCompile(`prefix(?:es)?[= ]+([\w,-]+)`)
)

// prefixesOfDisabledRuns returns the prefixes of the FileCheck commands that stand in comments, which lit does not run.
func (p *pass) prefixesOfDisabledRuns() map[string]bool {
	prefixes := map[string]bool{}
	for _, c := range p.test.Comments() {
		if strings.Contains(p.Lines[c.Line-1], "RUN:") || !strings.Contains(c.Rest, "FileCheck") && !strings.Contains(c.Rest, "prefix") {
			continue
		}
		options := prefixOption.FindAllStringSubmatch(c.Rest, -1)
		if len(options) == 0 && fileCheckCall.MatchString(c.Rest) {
			prefixes[filecheck.DefaultPrefix] = true
		}
		for _, option := range options {
			for prefix := range strings.SplitSeq(option[1], ",") {
				prefixes[prefix] = true
			}
		}
	}
	return prefixes
}

// inventedSuffixes are words that people take for a suffix, rather than for the end of a prefix.
var inventedSuffixes = strings.Fields("LAST FIRST NONE NO ANY ALL ONLY LINE END BEGIN START PREV NEW REGEX EXACT LITERAL CONT AFTER BEFORE")

func (p *pass) reportDeadPrefix(prefix string, lines []int) {
	these := finding.Textf("its %d directives are", len(lines))
	if len(lines) == 1 {
		these = "its directive is"
	}
	line := lines[max(0, slices.IndexFunc(lines, p.Changed.Has))]
	if inner, suffix := testfile.CutSuffix(prefix); suffix != "" {
		p.ReportLines(line, line, "FileCheck cannot combine %s with another suffix: it takes %s for a prefix that is not enabled, so %s never checked. Give %s one suffix.",
			suffix, prefix, these, inner).About("", prefix)
		return
	}
	if stem := p.stemOf(prefix); stem != "" && !p.wasActive(prefix) && slices.Contains(inventedSuffixes, prefix[len(stem)+1:]) {
		p.ReportLines(line, line, "FileCheck has no suffix %s: it takes %s for a prefix that is not enabled, so %s never checked. Write %s, or use one of its suffixes, such as `-NEXT` or `-DAG`.",
			prefix[len(stem):], prefix, these, stem+":").About("", prefix)
		return
	}
	if !p.wasActive(prefix) {
		why := finding.Text("")
		if prefix == filecheck.DefaultPrefix {
			why = " (naming any prefix turns the default off)"
		}
		p.ReportLines(line, line, "No RUN line enables the prefix %s%s, so %s never checked. Add it to `--check-prefixes`, or delete what uses it.",
			prefix, why, these).About("", prefix)
		return
	}
	if run := p.firstChangedRun(); run != nil && !p.Changed.Has(line) {
		line = run.Line
	}
	p.ReportLines(line, line, "After this change no RUN line enables the prefix %s, so %s no longer checked, from line %d on. Enable it again, or delete what uses it.",
		prefix, these, lines[0]).About("", prefix).EvenOnOldLines()
}
