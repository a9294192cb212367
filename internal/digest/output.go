package digest

import (
	"regexp"
	"strings"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/testfile"
)

type language int

const (
	assembly language = iota
	irText
	machineIR
	analysis
)

// output is the text that a function's checks describe, with each variable written as a %name.
type output struct {
	language language
	// header is the label and what is on its line.
	header string
	lines  []string
	// scrubbed holds the regexes that were dropped from lines.
	scrubbed []regex
}

// regex stands, in generated checks, for what the script scrubbed from an operand.
type regex struct {
	line, operand int
	text          string
}

func languageOf(label string) language {
	switch {
	case strings.HasPrefix(label, "name: "):
		return machineIR
	case strings.HasSuffix(label, "'"):
		return analysis
	case strings.HasPrefix(label, "define ") || strings.HasPrefix(label, "@"):
		return irText
	}
	return assembly
}

func readOutput(body testfile.Body) output {
	lines := make([]string, 0, len(body.Directives))
	var scrubbed []regex
	for _, d := range body.Directives {
		text, regexes := withNames(d, len(lines))
		if d.Kind == filecheck.Same {
			lines[len(lines)-1] += text
		} else if text != "" || len(lines) == 0 {
			lines = append(lines, text)
		}
		if text != "" && len(lines) > 1 {
			scrubbed = append(scrubbed, regexes...)
		}
	}
	return output{language: languageOf(body.Directives[0].Text), header: lines[0], lines: lines[1:], scrubbed: scrubbed}
}

// withNames returns a directive's text and its regexes apart.
func withNames(d filecheck.Directive, line int) (string, []regex) {
	if !strings.Contains(d.Text, "[[") && !strings.Contains(d.Text, "{{") {
		return d.Text, nil
	}
	parts, err := d.Pattern()
	if err != nil {
		return d.Text, nil
	}
	var text strings.Builder
	var regexes []regex
	for _, part := range parts {
		switch part.Kind {
		case filecheck.Literal:
			text.WriteString(part.Text)
		case filecheck.Definition, filecheck.Use:
			text.WriteString("%" + part.Name)
			if strings.HasSuffix(part.Text, ":") {
				text.WriteString(":")
			}
		default:
			regexes = append(regexes, regex{line, strings.Count(text.String(), ","), part.Text})
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(text.String(), "%%", "%")), regexes
}

// notInstruction matches labels, comments, directives, and the further lines of one instruction.
var notInstruction = map[language]*regexp.Regexp{
	irText:    regexp.MustCompile(`^([;#\]}]|\S+:( ;.*)?$|i\d+ \S+, label |to label |cleanup$|catch |filter )`),
	machineIR: regexp.MustCompile(`^([;}]|bb\.\d|[\w-]+:|- |(frame-\w+ )?CFI_INSTRUCTION|DBG_)`),
	assembly:  regexp.MustCompile(`^([.#;@!{}*]|//|\S+:( .*)?$)`),
}

func (o output) instructions() int {
	count := 0
	for _, line := range o.lines {
		if !notInstruction[o.language].MatchString(line) {
			count++
		}
	}
	return count
}
