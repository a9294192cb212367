package litrules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/testfile"
)

// directiveSpeller tells a slip in an active directive from prose, and from a prefix that is merely not enabled.
type directiveSpeller struct {
	test *testfile.File
	// uses counts, by prefix, the comments that look like directives, and suffixed those with a suffix.
	uses, suffixed map[string]int
}

func newDirectiveSpeller(f *testfile.File) *directiveSpeller {
	s := &directiveSpeller{test: f, uses: map[string]int{}, suffixed: map[string]int{}}
	for _, c := range f.Comments() {
		if prefix, suffix := testfile.CutSuffix(c.Word); c.HasColon() && !s.test.Enables(prefix) {
			s.uses[prefix]++
			if suffix != "" {
				s.suffixed[prefix]++
			}
		}
	}
	return s
}

func (s *directiveSpeller) isBesideDirective(c testfile.Comment) bool {
	return s.test.IsDirective(c.Line-1) || s.test.IsDirective(c.Line+1)
}

// mend returns the directive that a comment was meant to be, and what follows
// its colon. The word is empty for a COUNT without its number.
func (s *directiveSpeller) mend(c testfile.Comment) (word, rest string, ok bool) {
	if len(s.test.Prefixes) == 0 || s.test.IsDirective(c.Line) || strings.HasPrefix(c.Rest, "{") || isDisabledPrefix(s.test, c.Word) {
		return "", "", false
	}
	if !c.HasColon() {
		return s.mendColon(c)
	}
	if prefix, isCount := strings.CutSuffix(c.Word, "-COUNT"); isCount && s.test.Enables(prefix) {
		return "", c.Rest[1:], true
	}
	if word = s.mendSuffix(c.Word); word == "" {
		word = s.mendPrefix(c)
	}
	return word, c.Rest[1:], word != ""
}

var (
	detachedSuffix = regexp.MustCompile(`^[ \t.\p{Pd}]+(NEXT|SAME|NOT|DAG|LABEL|EMPTY):`)
	outputSyntax   = regexp.MustCompile(`[%@=$]|\[\[|\{\{`)
	sentenceStart  = regexp.MustCompile(`^\s*(if|for|and|or|in|on|to|of|with|a|an|all|no)\s+[a-zA-Z-]+(\s|:|$)`)
)

func (s *directiveSpeller) mendColon(c testfile.Comment) (word, rest string, ok bool) {
	if prefix, m := strings.TrimSuffix(c.Word, "-"), detachedSuffix.FindStringSubmatch(c.Rest); m != nil && s.test.Enables(prefix) {
		return prefix + "-" + m[1], c.Rest[len(m[0]):], true
	}
	prefix, suffix := testfile.CutSuffix(c.Word)
	if !s.test.Enables(prefix) {
		return "", "", false
	}
	rest = brokenColon.ReplaceAllString(c.Rest, "")
	missing := rest == c.Rest
	switch {
	case strings.TrimSpace(rest) == "":
		ok = suffix == "-EMPTY"
	case missing && rest[0] != ' ' && rest[0] != '\t', suffix == "-EMPTY":
	case isProse(rest) || sentenceStart.MatchString(rest) && !outputSyntax.MatchString(rest):
	case suffix != "":
		ok = true
	case missing:
		// A prefix such as X86 also starts sentences.
		isLikely := strings.HasPrefix(prefix, filecheck.DefaultPrefix) || outputSyntax.MatchString(rest)
		ok = isLikely && (s.isBesideDirective(c) || readsAsOutput(rest)) || strings.Contains(rest, "[[") || strings.Contains(rest, "{{")
	default:
		ok = s.isBesideDirective(c) || strings.HasPrefix(prefix, filecheck.DefaultPrefix)
	}
	return c.Word, rest, ok
}

var (
	// outputStart matches how a line of IR or of assembly starts: a value, a label, a directive or a lower-case opcode.
	outputStart = regexp.MustCompile(`^\s*([%@$.!#][\w.{]|[a-z][\w.]*(:$|\s|$))`)
	// outputToken matches what no sentence has: a sigil, a dotted name, a register or type with its number, or a bare return.
	outputToken = regexp.MustCompile(`[%@$]\w|\w[._]\w\w|\b[a-z]\d+\b|^\s*(ret[a-z]?|ret void|blr|bx lr|unreachable)\s*$`)
)

// readsAsOutput tells a line of a compiler's output from the rest of a sentence.
func readsAsOutput(text string) bool {
	return outputStart.MatchString(text) && outputToken.MatchString(text)
}

// wordsNearSuffixes end real prefixes, such as CHECK-SDAG, more often than they are slips.
var wordsNearSuffixes = strings.Fields("SDAG DBG TAG DIAG EXT SEXT ZEXT TEXT SAFE NAME SAVE SME HOT DOT NOP NOTE ROT")

func (s *directiveSpeller) mendSuffix(word string) string {
	if s.suffixed[word] > 0 {
		return ""
	}
	for _, prefix := range slices.Backward(s.test.Prefixes) {
		written, ok := strings.CutPrefix(word, prefix)
		if !ok || written == "" || written[0] == '_' {
			continue
		}
		if count, ok := strings.CutPrefix(written, "-COUNT"); ok && count != "" && strings.Trim(count, "0123456789") == "" {
			return prefix + "-COUNT-" + count
		}
		for _, suffix := range filecheck.Suffixes() {
			bare := strings.TrimLeft(written, "-")
			if strings.EqualFold(bare, suffix) || written[0] == '-' && isSlip(bare, suffix) && !slices.Contains(wordsNearSuffixes, bare) {
				return prefix + "-" + suffix
			}
		}
	}
	return ""
}

// mostRepeatedSlips is how often a word may be used and still be taken for a slip, not for a prefix of its own.
const mostRepeatedSlips = 3

func (s *directiveSpeller) mendPrefix(c testfile.Comment) string {
	written, suffix := testfile.CutSuffix(c.Word)
	if s.test.Enables(written) || isDisabledPrefix(s.test, written) || isUnderToDo(s.test, c) {
		return ""
	}
	if upper, upperSuffix := testfile.CutSuffix(strings.ToUpper(c.Word)); s.test.Enables(upper) && len(upper) >= shortestSpeltPrefix {
		// "Check:" and "check:" also start sentences.
		isWord := c.Word[1:] == strings.ToLower(c.Word[1:])
		if upperSuffix != "" || !isWord || s.isBesideDirective(c) && !isProse(c.Rest) && outputSyntax.MatchString(c.Rest) {
			return upper + upperSuffix
		}
		return ""
	}
	meant := slices.DeleteFunc(slices.Clone(s.test.Prefixes), func(prefix string) bool { return !isSlipOfPrefix(written, prefix) })
	if len(meant) != 1 || suffix == "" && (isProse(c.Rest) || strings.TrimSpace(c.Rest) == ":") || s.uses[written] > mostRepeatedSlips {
		return ""
	}
	return meant[0] + suffix
}

const shortestSpeltPrefix = 5

var unseparated = strings.NewReplacer("-", "", "_", "")

// isSlipOfPrefix leaves out variants that tests use on purpose, such as AVX512 beside AVX512F, or CHECK-SI beside CHECK-VI.
func isSlipOfPrefix(written, prefix string) bool {
	if len(prefix) < shortestSpeltPrefix {
		return false
	}
	if max(len(written)-len(prefix), len(prefix)-len(written)) > 1 {
		return false
	}
	if strings.EqualFold(unseparated.Replace(written), unseparated.Replace(prefix)) {
		return strings.ToUpper(written) == written || strings.ContainsAny(written, "-_")
	}
	if !isSlip(written, prefix) {
		return false
	}
	words, meant := strings.Split(written, "-"), strings.Split(prefix, "-")
	if len(words) != len(meant) {
		return false
	}
	for i, word := range words {
		if word != meant[i] {
			return len(meant[i]) >= shortestSpeltPrefix-1 && !strings.ContainsAny(word+meant[i], "0123456789") &&
				(len(word) != len(meant[i]) || len(word) >= shortestSpeltPrefix || isSwap(word, meant[i]))
		}
	}
	return false
}

// isSlip tells whether two words are one edit or one swap apart.
func isSlip(a, b string) bool {
	return max(len(a)-len(b), len(b)-len(a)) <= 1 && (levenshtein.ComputeDistance(a, b) == 1 || isSwap(a, b))
}

func isSwap(a, b string) bool {
	for i := 0; i+1 < len(a) && len(a) == len(b); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

var disablingWord = regexp.MustCompile(`(?i)(^|[-_])(NOTE|TODO|FIXME|COM|X+|XFAIL|DISABLED?|DONT|SKIP|BROKEN)([-_]|$)|^(TODO|FIXME|DONT|DISABLED?|NO)[-_]?CHECK`)

// isDisabledPrefix tells whether its author switched a prefix off on purpose, as in FIXME-CHECK or XCHECK.
func isDisabledPrefix(f *testfile.File, word string) bool {
	if prefix, _ := testfile.CutSuffix(word); f.Enables(prefix) {
		return false
	}
	for _, core := range []string{strings.TrimLeft(word, "Xx_-"), strings.TrimRight(word, "Xx-"), word[1:]} {
		prefix, _ := testfile.CutSuffix(core)
		if strings.Count(strings.ToUpper(word), "X") > strings.Count(strings.ToUpper(core), "X") && (prefix == filecheck.DefaultPrefix || f.Enables(prefix)) {
			return true
		}
	}
	_, suffix := testfile.CutSuffix(strings.TrimSuffix(word, "x"))
	return suffix != "" && strings.HasSuffix(word, "x") || disablingWord.MatchString(word)
}

// isUnderToDo tells whether a TODO heads the comment's row, which may then be misspelt on purpose, as in HECK.
func isUnderToDo(f *testfile.File, c testfile.Comment) bool {
	const longestRow = 50
	comments := f.Comments()
	at, _ := slices.BinarySearchFunc(comments, c.Line, func(c testfile.Comment, line int) int { return c.Line - line })
	for i := at - 1; i >= max(0, at-longestRow) && comments[i].Line == c.Line-(at-i) && !f.IsDirective(comments[i].Line); i-- {
		if comments[i].Word == "TODO" || comments[i].Word == "FIXME" {
			return true
		}
	}
	return false
}
