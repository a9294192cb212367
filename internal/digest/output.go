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
	for _, d := range body.Directives {
		text := withNames(d)
		if d.Kind == filecheck.Same {
			lines[len(lines)-1] += text
		} else if text != "" || len(lines) == 0 {
			lines = append(lines, text)
		}
	}
	return output{language: languageOf(body.Directives[0].Text), header: lines[0], lines: lines[1:]}
}

// withNames drops regexes, which in generated checks stand for what the script scrubbed.
func withNames(d filecheck.Directive) string {
	if !strings.Contains(d.Text, "[[") && !strings.Contains(d.Text, "{{") {
		return d.Text
	}
	parts, err := d.Pattern()
	if err != nil {
		return d.Text
	}
	var text strings.Builder
	for _, part := range parts {
		switch part.Kind {
		case filecheck.Literal:
			text.WriteString(part.Text)
		case filecheck.Definition, filecheck.Use:
			text.WriteString("%" + part.Name)
			if strings.HasSuffix(part.Text, ":") {
				text.WriteString(":")
			}
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(text.String(), "%%", "%"))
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
