package litrules

import (
	"slices"
	"sort"
	"strings"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
)

// functionNames returns the names of the test's functions, as a set.
func (f *litFile) functionNames() map[string]bool {
	names := map[string]bool{}
	for _, function := range f.functions() {
		names[function.Name] = true
	}
	return names
}

// newFunctions returns the functions that the change adds whole, or at the base removes whole.
func (p *pass) newFunctions() []lit.Function {
	touched := slices.DeleteFunc(slices.Clone(p.functions()), func(f lit.Function) bool { return !p.Changed.Has(f.Line) })
	if len(touched) == 0 || p.base() == nil {
		return touched
	}
	old := p.base().functionNames()
	return slices.DeleteFunc(touched, func(f lit.Function) bool {
		// A renamed function keeps its body. A diff may pair a new one's last lines with an old one's.
		return old[f.Name] || f.EndLine > f.Line && !p.Changed.Has(f.Line+1)
	})
}

// reportFirstFunction reports one function for all. At the base it reports each, as any may have moved.
func (p *pass) reportFirstFunction(functions []lit.Function, format string, args ...any) {
	for _, f := range functions {
		p.ReportLines(f.Line, f.Line, format, args...).About("", f.Name)
		if !p.AtBase {
			return
		}
	}
}

// directivesIn returns the active directives from one line to another.
func (f *litFile) directivesIn(first, last int) []filecheck.Directive {
	all := f.directives()
	from := func(line int) int { return sort.Search(len(all), func(i int) bool { return all[i].Line >= line }) }
	return all[from(first):from(last+1)]
}

func (f *litFile) isDirective(line int) bool { return len(f.directivesIn(line, line)) > 0 }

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
func (f *litFile) generatorIsOff() func(line int) bool {
	switches := slices.DeleteFunc(slices.Clone(f.comments()), func(c lit.Comment) bool {
		return c.Word != "UTC_ARGS" || !mentionsAny(c.Rest, "--disable", "--enable")
	})
	return func(line int) bool {
		i := sort.Search(len(switches), func(i int) bool { return switches[i].Line > line })
		return i > 0 && strings.Contains(switches[i-1].Rest, "--disable")
	}
}

// isWhollyGenerated tells whether an update script was asked to check all of every function.
func (f *litFile) isWhollyGenerated() bool {
	generator, ok := f.test.Generator()
	return ok && !generator.Has("function", "filter", "filter-out", "filter-out-after", "disable")
}

// looksGenerated tells a script's checks of a function, which follow it line by line, from a person's.
func looksGenerated(directives []filecheck.Directive) bool {
	has := func(kinds ...filecheck.Kind) bool {
		return slices.ContainsFunc(directives, func(d filecheck.Directive) bool { return slices.Contains(kinds, d.Kind) })
	}
	return has(filecheck.Next) && !has(filecheck.Not, filecheck.Dag)
}
