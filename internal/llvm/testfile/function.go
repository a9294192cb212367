package testfile

import (
	"regexp"
	"slices"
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

// WithoutComments returns the lines from first to last of a test in IR or MIR, each up to its comment.
func (f *File) WithoutComments(first, last int) []string {
	lines := slices.Clone(f.Lines()[first-1 : min(last, len(f.Lines()))])
	for i, line := range lines {
		if f.Code() != nil {
			lines[i] = line[:len(f.Code()[first-1+i])]
		} else {
			lines[i] = strings.TrimRight(strings.TrimSuffix(line, CommentOf(line)), ";#")
		}
	}
	return lines
}

// CommentOf returns what follows the comment marker on a line of IR or MIR, or nothing.
func CommentOf(line string) string {
	if comment, isYAML := strings.CutPrefix(strings.TrimLeft(line, " \t"), "#"); isYAML && !strings.HasPrefix(comment, "dbg_") {
		return comment
	}
	_, comment, _ := strings.Cut(line, ";")
	return comment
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
