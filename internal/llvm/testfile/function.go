package testfile

import (
	"regexp"
	"strings"
)

// Function is a function that a test defines in IR or MIR.
type Function struct {
	Name string
	// Line is that of "define" or "name:", and EndLine that of its closing brace or "...".
	Line, EndLine int
	// Discardable is set for a linkage that lets a pass delete the function.
	Discardable bool
}

// Functions returns the functions of a test written in IR, or else its machine functions.
func (f *File) Functions() []Function { return f.functions() }

func (f *File) scanFunctions() []Function {
	if f.Code() == nil {
		return machineFunctions(f.Lines())
	}
	return definitions(f.Lines(), f.Code())
}

// Definition returns the lines of a function in IR, each up to its comment.
func (f *File) Definition(function Function) []string {
	var lines []string
	for i := function.Line - 1; i < min(function.EndLine, len(f.Code())); i++ {
		lines = append(lines, f.Lines()[i][:len(f.Code()[i])])
	}
	return lines
}

var (
	definePattern      = regexp.MustCompile(`^\s*define\b[^@]*@("[^"]*"|[-\w.$]+)`)
	discardablePattern = regexp.MustCompile(`\b(internal|private|linkonce|linkonce_odr|available_externally)\s`)
	machineNamePattern = regexp.MustCompile(`^name:\s+['"]?([^\s'"]+)`)
)

func definitions(lines []string, code Code) []Function {
	var functions []Function
	open, depth := false, 0
	for i, line := range code {
		if strings.Contains(line, "define") {
			if at := definePattern.FindStringSubmatchIndex(line); at != nil {
				name := strings.Trim(lines[i][at[2]:at[3]], `"`)
				functions = append(functions, Function{Name: name, Line: i + 1, Discardable: discardablePattern.MatchString(line[:at[2]])})
				open, depth = true, 0
			}
		}
		if open {
			functions[len(functions)-1].EndLine = i + 1
			depth += strings.Count(line, "{") - strings.Count(line, "}")
			open = depth > 0 || !strings.HasSuffix(strings.TrimSpace(line), "}")
		}
	}
	return functions
}

func machineFunctions(lines []string) []Function {
	var functions []Function
	open := false
	for i, line := range lines {
		if m := machineNamePattern.FindStringSubmatch(line); m != nil {
			functions, open = append(functions, Function{Name: m[1], Line: i + 1}), true
		}
		if open {
			functions[len(functions)-1].EndLine = i + 1
			open = !strings.HasPrefix(line, "...") && !strings.HasPrefix(line, "---")
		}
	}
	return functions
}
