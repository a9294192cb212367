// Package typos holds the rule that reads comments, in C++ and in tests alike.
package typos

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/golangci/misspell"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/cpprules"
	"reviewbot/rules/internal/engine"
	"reviewbot/rules/internal/litrules"
)

// Language lists the rule.
var Language = engine.NewLanguage(engine.Reader[*engine.Pass]{Reads: hasComments, Open: engine.OpenText}, commentTypo)

func hasComments(file string) bool {
	return cpprules.Language.Reads(file) || litrules.Language.Reads(file)
}

var commentTypo = &engine.Rule[*engine.Pass]{
	ID:       "comment-typo",
	Group:    engine.Comments,
	Severity: finding.Nit,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Misspelt word in a comment",
		Why:   "The word is on the `misspell` library's list of common mistakes. This reads C++ and test comments.",
		Silent: "Identifiers, code spans, URLs, CHECK and RUN lines, words that the file's code uses too, and British " +
			"against American spelling.",
		Bad:  "// Swapping could inadvertantly change the type.",
		Good: "// Swapping could inadvertently change the type.",
	},
	Run: func(p *engine.Pass) {
		if cpprules.Language.Reads(p.Path) {
			reportTypos(p, syntax.Comments(p.Text))
		} else {
			reportTypos(p, testComments(p.Path, p.Text))
		}
	},
}

// corrections maps each misspelling to its word. The library's own replacer takes longer to build than a review.
var corrections = sync.OnceValue(func() map[string]string {
	words := make(map[string]string, len(misspell.DictMain)/2)
	for i := 0; i < len(misspell.DictMain); i += 2 {
		words[misspell.DictMain[i]] = misspell.DictMain[i+1]
	}
	return words
})

var (
	// toolLine matches a comment that lit, FileCheck or a -verify option reads.
	toolLine = regexp.MustCompile(`^[\s;#/*!]*[A-Z][A-Z0-9_][\w-]*(\{\w+\})?:|\{\{|expected-\w`)
	noteLine = regexp.MustCompile(`^[\s;#/*!]*(NOTE|TODO|FIXME|COM|XXX):`)
	// proseToken splits a comment into quoted code and runs of other characters.
	proseToken = regexp.MustCompile("`[^`]*`|\"[^\"]*\"|[\\\\@][pca] \\S+|\\S+")
	nameInCode = regexp.MustCompile(`[%@.>:]\w+|\w+(?:\(| =|;)`)
	plainWord  = regexp.MustCompile(`^[(/*;#]*([A-Za-z][a-z]+)[.,:;!?)]*(\*/)?$`)
)

// reportTypos reports each changed line of the comments that has misspelt words.
func reportTypos(p *engine.Pass, comments []syntax.Span) {
	names := sync.OnceValue(func() map[string]bool { return misspeltNames(p.Text) })
	line, lineStart := 1, 0
	for _, comment := range comments {
		for at := comment.Start; at < comment.End; {
			for ; at > lineStart+len(p.Lines[line-1]); line++ {
				lineStart += len(p.Lines[line-1]) + 1
			}
			end := min(comment.End, lineStart+len(p.Lines[line-1]))
			if p.Changed.Has(line) {
				reportTyposOn(p, line, at-lineStart, end-lineStart, names)
			}
			at = end + 1
		}
	}
}

func reportTyposOn(p *engine.Pass, line, from, to int, names func() map[string]bool) {
	text := p.Lines[line-1]
	if toolLine.MatchString(text[from:to]) && !noteLine.MatchString(text[from:to]) {
		return
	}
	var wrong, right []string
	fixed := proseToken.ReplaceAllStringFunc(text[from:to], func(token string) string {
		word, correction := misspelling(token)
		if correction == "" || names()[word] {
			return token
		}
		wrong, right = append(wrong, word), append(right, correction)
		return strings.Replace(token, word, correction, 1)
	})
	if len(wrong) > 0 {
		p.ReportLines(line, line, "%s is a misspelling of %s.", quoteAll(wrong), quoteAll(right)).
			Suggest(text[:from]+fixed+text[to:]).About("", wrong[0])
	}
}

func quoteAll(words []string) finding.Text { return finding.Code(strings.Join(words, ", ")) }

func misspelling(token string) (word, correction string) {
	word = strings.ToLower(strings.Trim(token, "(/*;#.,:!?)"))
	if correction = corrections()[word]; correction == "" || !plainWord.MatchString(token) {
		return "", ""
	}
	if spelled := plainWord.FindStringSubmatch(token)[1]; spelled != word {
		return spelled, strings.ToUpper(correction[:1]) + correction[1:]
	}
	return word, correction
}

// misspeltNames returns the misspelt words that a text also writes as code does.
func misspeltNames(text string) map[string]bool {
	names := map[string]bool{}
	for _, name := range nameInCode.FindAllString(text, -1) {
		if name = strings.Trim(name, "%@.>:( =;"); corrections()[strings.ToLower(name)] != "" {
			names[name] = true
		}
	}
	return names
}

// commentMarkers holds what starts a comment in each language of tests.
var commentMarkers = map[string][]string{
	".ll": {";"}, ".mir": {"#", ";"}, ".test": {"#", ";"}, ".yaml": {"#"}, ".py": {"#"}, ".s": {"# ", "//", ";"},
	".c": {"//"}, ".cl": {"//"}, ".cu": {"//"}, ".hlsl": {"//"}, ".m": {"//"}, ".mm": {"//"}, ".mlir": {"//"}, ".td": {"//"},
}

// testComments returns the line comments of a test that do not start inside a string.
func testComments(file, text string) []syntax.Span {
	var comments []syntax.Span
	lineStart := 0
	for line := range strings.SplitSeq(text, "\n") {
		for _, marker := range commentMarkers[path.Ext(file)] {
			if i := strings.Index(line, marker); i >= 0 && strings.Count(line[:i], `"`)%2 == 0 {
				comments = append(comments, syntax.Span{Start: lineStart + i, End: lineStart + len(line)})
				break
			}
		}
		lineStart += len(line) + 1
	}
	return comments
}
