package digest

import (
	"regexp"
	"slices"
	"strings"
)

// maxHeader ends a signature that never opens its body.
const maxHeader = 1 << 14

// input returns a function of an IR test in the form of an output. It is empty for any other.
func (f *function) input() output {
	in := output{language: irText}
	for _, line := range f.source {
		line = strings.Join(strings.Fields(line), " ")
		if !strings.HasSuffix(in.header, "{") && len(in.header) < maxHeader {
			in.header += line
		} else if line != "" && line != "}" {
			in.lines = append(in.lines, line)
		}
	}
	return in
}

func (f *function) parameters() []string {
	_, list, _ := strings.Cut(f.input().header, "@")
	return valuePattern.FindAllString(list, -1)
}

var globalPattern = regexp.MustCompile(`@(?:[-\w.$]+|"[^"]*")`)

// symbols returns the words in the names of the globals that the function mentions.
func (f *function) symbols() []string {
	globals := globalPattern.FindAllString(strings.Join(f.source, "\n"), -1)
	return wordPattern.FindAllString(strings.Join(globals, " "), -1)
}

// The printer gives every access an alignment, where the input may leave it out.
var alignmentPattern = regexp.MustCompile(`, align \d+`)

// isUntransformed tells whether every prefix expects the function to come out as it went in.
func (f *function) isUntransformed() bool {
	in, parameters := f.input(), f.parameters()
	if len(f.bodies) == 0 || len(in.lines) == 0 {
		return false
	}
	for _, body := range f.bodies {
		out := readOutput(body)
		out.lines = slices.DeleteFunc(out.lines, func(line string) bool { return line == "}" })
		if out.language != irText || len(out.lines) != len(in.lines) {
			return false
		}
		for i, line := range in.lines {
			if !alignmentPattern.MatchString(line) {
				out.lines[i] = alignmentPattern.ReplaceAllString(out.lines[i], "")
			}
		}
		// Older checks leave out what comes before the name.
		given := in
		if strings.HasPrefix(out.header, "define @") {
			_, rest, _ := strings.Cut(in.header, "@")
			given.header = "define @" + rest
		}
		if !sameValues(given.withVariables(), out.withVariables(), parameters, parameters) {
			return false
		}
	}
	return true
}
