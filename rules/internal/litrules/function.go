package litrules

import (
	"slices"
	"sort"
	"strings"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/testfile"
)

// functionNames returns the names of the test's functions, as a set.
func functionNames(f *testfile.File) map[string]bool {
	names := map[string]bool{}
	for _, function := range f.Functions() {
		names[function.Name] = true
	}
	return names
}

// newFunctions returns the functions that the change adds whole, or at the base removes whole.
func (p *pass) newFunctions() []testfile.Function {
	touched := slices.DeleteFunc(slices.Clone(p.test.Functions()), func(f testfile.Function) bool { return !p.Changed.Has(f.Line) })
	if len(touched) == 0 || p.base() == nil {
		return touched
	}
	old := functionNames(p.base())
	return slices.DeleteFunc(touched, func(f testfile.Function) bool {
		// A renamed function keeps its body. A diff may pair a new one's last lines with an old one's.
		return old[f.Name] || f.EndLine > f.Line && !p.Changed.Has(f.Line+1)
	})
}

// reportFirstFunction reports one function for all. At the base it reports each, as any may have moved.
func (p *pass) reportFirstFunction(functions []testfile.Function, format string, args ...any) {
	for _, f := range functions {
		p.ReportLines(f.Line, f.Line, format, args...).About("", f.Name)
		if !p.AtBase {
			return
		}
	}
}

// commentStart returns the first line of the comments above a line, past blank lines.
func (p *pass) commentStart(line int) int {
	for line > 1 {
		if above := strings.TrimSpace(p.Lines[line-2]); above != "" && above[0] != ';' && above[0] != '#' {
			break
		}
		line--
	}
	return line
}

// generatorIsOff returns a test of whether a line lies between UTC_ARGS: --disable and --enable.
func generatorIsOff(f *testfile.File) func(line int) bool {
	switches := slices.DeleteFunc(slices.Clone(f.Comments()), func(c testfile.Comment) bool {
		return c.Word != "UTC_ARGS" || !mentionsAny(c.Rest, "--disable", "--enable")
	})
	return func(line int) bool {
		i := sort.Search(len(switches), func(i int) bool { return switches[i].Line > line })
		return i > 0 && strings.Contains(switches[i-1].Rest, "--disable")
	}
}

// looksGenerated tells a script's checks of a function, which follow it line by line, from a person's.
func looksGenerated(directives []filecheck.Directive) bool {
	has := func(kinds ...filecheck.Kind) bool {
		return slices.ContainsFunc(directives, func(d filecheck.Directive) bool { return slices.Contains(kinds, d.Kind) })
	}
	return has(filecheck.Next) && !has(filecheck.Not, filecheck.Dag)
}
