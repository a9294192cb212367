package testenv

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// ReviewedCode returns the C++ before and after one of the shared changes,
// named by its number. The review holds bare hunks, so each is completed into a function.
func ReviewedCode(tb testing.TB, number string) (before, after string) {
	tb.Helper()
	reviews, _ := filepath.Glob(filepath.Join(Shared(tb, "changes"), number+"-*", "review.txt"))
	if len(reviews) != 1 {
		tb.Fatalf("%d changes have the number %s", len(reviews), number)
	}
	for _, h := range cutHunks(ReadFile(tb, reviews[0])) {
		before += h.complete('+')
		after += h.complete('-')
	}
	return before, after
}

type hunk struct {
	// heading is the start of the enclosing function, as git quotes it.
	heading string
	lines   []string
}

var hunkHeader = regexp.MustCompile(`^@@ [^@]* @@ ?(.*)`)

// cutHunks reads unified diffs, and Phabricator's excerpts, which follow a file's name.
func cutHunks(review string) []hunk {
	var hunks []hunk
	review, _, _ = strings.Cut(review, "\ndiff --git a/llvm/test/")
	if _, excerpt, ok := strings.Cut(review, ".cpp\n\nif ("); ok {
		review = "@@ - @@\n if (" + excerpt
	}
	inHunk := false
	for line := range strings.Lines(review) {
		if header := hunkHeader.FindStringSubmatch(line); header != nil {
			hunks, inHunk = append(hunks, hunk{heading: header[1]}), true
		} else if inHunk = inHunk && strings.ContainsAny(line[:1], " +-") && !strings.HasPrefix(line, "----"); inHunk {
			hunks[len(hunks)-1].lines = append(hunks[len(hunks)-1].lines, line)
		}
	}
	return hunks
}

// complete returns one side of the hunk as whole functions: without the broken
// statements at its ends, and with the signature and the braces that it lacks.
func (h hunk) complete(omitted byte) string {
	var lines []string
	for _, line := range h.lines {
		if line[0] != omitted {
			lines = append(lines, line[1:])
		}
	}
	body := strings.Join(wholeStatements(lines), "")
	if startsFunction := unicode.IsLetter(rune(body[0])); !startsFunction {
		signature, _, _ := strings.Cut(cmp.Or(h.heading, "void excerpt("), ")")
		depth, lowest := 0, 0
		firstFunction, _, _ := strings.Cut(body, "\n}\n")
		for _, c := range firstFunction {
			depth += map[rune]int{'{': 1, '}': -1}[c]
			lowest = min(lowest, depth)
		}
		body = strings.TrimSuffix(signature, ",") + ") {\n" + strings.Repeat("{\n", -lowest) + body
	}
	return body + strings.Repeat("}\n", strings.Count(body, "{")-strings.Count(body, "}")) + "\n"
}

func wholeStatements(lines []string) []string {
	endsStatement := func(line string) bool {
		code, _, _ := strings.Cut(line, "//")
		code = strings.TrimSpace(code)
		return code != "" && strings.ContainsAny(code[len(code)-1:], ";{}")
	}
	for !endsStatement(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	first := lines[:slices.IndexFunc(lines, endsStatement)+1]
	text := strings.TrimSpace(strings.Join(first, ""))
	if strings.HasPrefix(text, "else") || strings.Count(text, ")") > strings.Count(text, "(") {
		return lines[len(first):]
	}
	return lines
}
