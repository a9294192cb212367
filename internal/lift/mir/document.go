package mir

import "strings"

// Line is a line of Machine IR, with its number in the file that it came from.
type Line struct {
	Number int
	Text   string
}

// Function is the text of a machine function.
type Function struct {
	Name string
	// Body holds block headers and instructions.
	Body []Line
}

// File is a test in Machine IR, or what llc prints for one.
type File struct {
	// IR is the module that the file embeds, if any.
	IR        string
	Functions []Function
}

// Split finds the embedded module and the functions of a file. It reads only their YAML
// keys at the left margin, since a YAML parser would lose the numbers of the bodies' lines.
func Split(text string) File {
	var file File
	var module strings.Builder
	key, number := "", 0
	for line := range strings.Lines(text) {
		number++
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "" || trimmed[0] == '#':
		case strings.HasPrefix(line, "---"):
			key = strings.Join(strings.Fields(line), "")
		case line[0] != ' ' && line[0] != '\t':
			var value string
			if key, value, _ = strings.Cut(trimmed, ":"); key == "name" {
				file.Functions = append(file.Functions, Function{Name: unquote(value)})
			}
		case key == "---|":
			module.WriteString(line)
		case key == "body" && len(file.Functions) > 0:
			f := &file.Functions[len(file.Functions)-1]
			f.Body = append(f.Body, Line{number, trimmed})
		}
	}
	file.IR = module.String()
	return file
}

func unquote(name string) string { return strings.Trim(strings.TrimSpace(name), `'"`) }
