package lit

import (
	"path"
	"regexp"
	"strings"
)

// Code returns the lines of a test written in LLVM IR, with comments and the
// contents of strings blanked, so that columns stay. It needs no valid IR.
// The lines of split-file parts in other languages are empty.
func (t *Test) Code() []string {
	lines := strings.Split(strings.TrimSuffix(t.text, "\n"), "\n")
	var b blanker
	parts, isIR := t.Parts, len(t.Parts) == 0
	for i, line := range lines {
		if len(parts) > 0 && parts[0].Offset == i+1 {
			isIR, parts, b, line = path.Ext(parts[0].Name) == ".ll", parts[1:], blanker{}, ""
		}
		if lines[i] = ""; isIR {
			lines[i] = b.blank(line)
		}
	}
	return lines
}

// blanker remembers the end of a string or block comment that an earlier line opened.
type blanker struct{ closer string }

func (b *blanker) blank(line string) string {
	var out strings.Builder
	for {
		if b.closer != "" {
			inside, rest, closed := strings.Cut(line, b.closer)
			if !closed {
				return out.String()
			}
			out.WriteString(strings.Repeat(" ", len(inside)))
			out.WriteString(strings.ReplaceAll(b.closer, "*/", "  "))
			line, b.closer = rest, ""
		}
		i := strings.IndexAny(line, `;"/`)
		switch {
		case i < 0:
			return out.String() + line
		case line[i] == ';':
			return out.String() + line[:i]
		case strings.HasPrefix(line[i:], "/*"):
			out.WriteString(line[:i] + "  ")
			line, b.closer = line[i+2:], "*/"
		default:
			out.WriteString(line[:i+1])
			line, b.closer = line[i+1:], strings.TrimPrefix(line[i:i+1], "/")
		}
	}
}

// Function is a function that a test defines in IR or MIR.
type Function struct {
	Name string
	// Line is that of "define" or "name:", and EndLine that of its closing brace or "...".
	Line, EndLine int
	// Discardable is set for a linkage that lets a pass delete the function.
	Discardable bool
}

var (
	definePattern      = regexp.MustCompile(`^\s*define\b[^@]*@("[^"]*"|[-\w.$]+)`)
	discardablePattern = regexp.MustCompile(`\b(internal|private|linkonce|linkonce_odr|available_externally)\s`)
	machineNamePattern = regexp.MustCompile(`^name:\s+['"]?([^\s'"]+)`)
)

// Functions returns the functions of a test written in LLVM IR, given its Code.
func (t *Test) Functions(code []string) []Function {
	var functions []Function
	open, depth, number := false, 0, 0
	for line := range strings.Lines(t.text) {
		blanked := code[number]
		number++
		if strings.Contains(blanked, "define") {
			if at := definePattern.FindStringSubmatchIndex(blanked); at != nil {
				name := strings.Trim(line[at[2]:at[3]], `"`)
				functions = append(functions, Function{Name: name, Line: number, Discardable: discardablePattern.MatchString(blanked[:at[2]])})
				open, depth = true, 0
			}
		}
		if open {
			functions[len(functions)-1].EndLine = number
			depth += strings.Count(blanked, "{") - strings.Count(blanked, "}")
			open = depth > 0 || !strings.HasSuffix(strings.TrimSpace(blanked), "}")
		}
	}
	return functions
}

// MachineFunctions returns the functions of a test written in MIR.
func (t *Test) MachineFunctions() []Function {
	var functions []Function
	open, number := false, 0
	for line := range strings.Lines(t.text) {
		number++
		if m := machineNamePattern.FindStringSubmatch(line); m != nil {
			functions, open = append(functions, Function{Name: m[1], Line: number}), true
		}
		if open {
			functions[len(functions)-1].EndLine = number
			open = !strings.HasPrefix(line, "...") && !strings.HasPrefix(line, "---")
		}
	}
	return functions
}
