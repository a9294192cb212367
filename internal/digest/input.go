package digest

import (
	"regexp"
	"slices"
	"strings"
)

// input returns a function of an IR test in the form of an output. It is empty for any other.
func (v *version) input(f *function) output {
	if v.extension != ".ll" || f.source.Line == 0 {
		return output{}
	}
	in := output{language: ir}
	for _, line := range v.lines[f.source.Line-1 : f.source.EndLine] {
		line, _, _ = strings.Cut(line, ";")
		line = strings.Join(strings.Fields(line), " ")
		if !strings.HasSuffix(in.header, "{") {
			in.header += line
		} else if line != "" && line != "}" {
			in.lines = append(in.lines, line)
		}
	}
	return in
}

func (v *version) parameters(f *function) []string {
	_, list, _ := strings.Cut(v.input(f).header, "@")
	return valuePattern.FindAllString(list, -1)
}

// The printer gives every access an alignment, where the input may leave it out.
var alignmentPattern = regexp.MustCompile(`, align \d+`)

// isUntransformed tells whether every prefix expects the function to come out as it went in.
func (v *version) isUntransformed(f *function) bool {
	in, parameters := v.input(f), v.parameters(f)
	if len(f.bodies) == 0 || len(in.lines) == 0 {
		return false
	}
	for _, body := range f.bodies {
		out := readOutput(body)
		out.lines = slices.DeleteFunc(out.lines, func(line string) bool { return line == "}" })
		if out.language != ir || len(out.lines) != len(in.lines) {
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
		if !sameButForNames(given, out, parameters, parameters) {
			return false
		}
	}
	return true
}
