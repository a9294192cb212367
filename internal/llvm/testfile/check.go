package testfile

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
)

// Enables tells whether any FileCheck command enables a prefix.
func (f *File) Enables(prefix string) bool {
	_, found := slices.BinarySearch(f.Prefixes, prefix)
	return found
}

// Directives returns the well-formed directives of all the Prefixes, without their Parts.
func (f *File) Directives() []filecheck.Directive { return f.directives() }

func (f *File) scanDirectives() []filecheck.Directive {
	if len(f.Prefixes) == 0 {
		return nil
	}
	directives := make([]filecheck.Directive, 0, f.mostDirectives())
	scan := func(prefixes []string) {
		for d, err := range filecheck.Scan(f.Text, filecheck.Options{Prefixes: prefixes}) {
			if err == nil {
				directives = append(directives, d)
			}
		}
	}
	scan(f.Prefixes)
	// What one RUN line's prefix hides, another RUN line may read.
	if others := slices.DeleteFunc(slices.Clone(f.Prefixes), f.MayHideSuffix); len(others) < len(f.Prefixes) {
		scan(others)
		slices.SortStableFunc(directives, func(a, b filecheck.Directive) int { return a.Line - b.Line })
		directives = slices.CompactFunc(directives, func(a, b filecheck.Directive) bool { return a.Line == b.Line })
	}
	return directives
}

// MayHideSuffix tells whether a prefix is another one with the start of a suffix, as CHECK-NO is.
// FileCheck takes the longest prefix that fits, and so passes over CHECK-NOT.
func (f *File) MayHideSuffix(prefix string) bool {
	i := strings.LastIndexByte(prefix, '-')
	return i > 0 && f.Enables(prefix[:i]) && slices.ContainsFunc(append(filecheck.Suffixes(), "COUNT-"), func(suffix string) bool {
		return suffix != prefix[i+1:] && strings.HasPrefix(suffix, prefix[i+1:])
	})
}

// mostDirectives sizes a list at once, since growing one would be most of a large test's memory.
func (f *File) mostDirectives() int {
	return min(strings.Count(f.Text, "\n")+1, strings.Count(f.Text, ":"))
}

// DirectivesIn returns the Directives from one line to another.
func (f *File) DirectivesIn(first, last int) []filecheck.Directive {
	all := f.Directives()
	from := func(line int) int { return sort.Search(len(all), func(i int) bool { return all[i].Line >= line }) }
	return all[from(first):from(last+1)]
}

// IsDirective tells whether a line holds one of the Directives.
func (f *File) IsDirective(line int) bool { return len(f.DirectivesIn(line, line)) > 0 }

type checkFile struct {
	file *filecheck.File
	err  error
}

// CheckFile returns the CHECK lines that a FileCheck command reads, and the part of the
// test that holds them. The command may come from another version of the test.
func (f *File) CheckFile(check lit.Check) (*filecheck.File, lit.Part, error) {
	part, ok := f.Part(check.Options.CheckFile)
	if !ok {
		return nil, part, fmt.Errorf("the test has no part %s", check.Options.CheckFile)
	}
	parsed := f.checkFiles.get(fmt.Sprintf("%#v", check.Options), func() (parsed checkFile) {
		parsed.file, parsed.err = filecheck.Parse(part.Text, check.Options)
		return parsed
	})
	return parsed.file, part, parsed.err
}

// FirstNotUnderstood returns the first RUN line whose commands, or FileCheck's arguments, could not be read, and why.
func (f *File) FirstNotUnderstood() (run *lit.Run, reason string) {
	if i := slices.IndexFunc(f.Runs, func(run lit.Run) bool { return run.NotModelled != "" }); i >= 0 {
		return &f.Runs[i], f.Runs[i].NotModelled
	}
	if i := slices.IndexFunc(f.Checks, func(check lit.Check) bool { return check.Err != nil }); i >= 0 {
		return f.Checks[i].Run, "FileCheck: " + f.Checks[i].Err.Error()
	}
	return nil, ""
}

// WhyUnjudgeable is empty if the test should pass, and a FileCheck command checks
// what known commands make of this file against CHECK lines in this file.
func (f *File) WhyUnjudgeable(check lit.Check) finding.Text {
	commands := append(slices.Clip(check.Chain), check.Command)
	_, ownInput := f.Part(check.Source)
	_, ownChecks := f.Part(check.Options.CheckFile)
	switch {
	case len(f.XFail) > 0:
		return "the test is marked XFAIL"
	case check.Err != nil:
		return finding.Textf("FileCheck's arguments are not understood: %s", check.Err)
	case slices.ContainsFunc(commands, func(c lit.Command) bool { return c.Not }):
		return "the RUN line expects a command to fail"
	case slices.ContainsFunc(commands, lit.Command.Opaque):
		return "the RUN line uses a substitution that a lit configuration defines"
	case len(check.Chain) == 0 || !ownInput:
		return "the checked text is not made from this file"
	case !ownChecks:
		return "the CHECK lines are in another file"
	}
	return ""
}
