// Package digest sums up what a change does to a test's generated CHECK lines,
// so that the one function that got worse stands out from the regenerated rest.
package digest

import (
	"cmp"
	"slices"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/report"
)

// Test compares two versions of a test. A version that does not exist is
// empty. The result IsEmpty for a file whose checks no script generates.
func Test(file, baseText, headText string) report.TestDigest {
	d := report.TestDigest{
		Path: file, Changed: []report.OutputChange{},
		Renamed: []string{}, RemovedFunctions: []string{}, RemovedRuns: []string{}, Untransformed: []string{},
	}
	base, head := read(file, baseText), read(file, headText)
	if !base.generated && !head.generated {
		return d
	}
	base.index()
	head.index()
	// Checks written by hand leave instructions out, so their counts would mislead.
	if base.generated && head.generated {
		compareBodies(&d, base, head)
	}
	for _, name := range base.names {
		if head.functions[name] == nil {
			d.RemovedFunctions = append(d.RemovedFunctions, name)
		}
	}
	for _, name := range head.names {
		if head.generated && base.functions[name] == nil && head.functions[name].isUntransformed() {
			d.Untransformed = append(d.Untransformed, name)
		}
	}
	d.RemovedRuns = append(d.RemovedRuns, removedRuns(base.Test, head.Test)...)
	return d
}

// version is the test before or after the change, with its functions by name.
type version struct {
	*testfile.File
	generated bool

	names     []string
	functions map[string]*function
}

// function is known by its definition, by its checks, or by both.
type function struct {
	// source holds the lines of a definition in IR, without their comments.
	source []string
	bodies []testfile.Body
}

func read(file, text string) *version {
	v := &version{File: testfile.Parse(file, text), functions: map[string]*function{}}
	_, v.generated = v.Generator()
	return v
}

func (v *version) index() {
	for _, defined := range v.Functions() {
		f := v.function(defined.Name)
		if testfile.IsIR(v.Path) {
			f.source = v.WithoutComments(defined.Line, defined.EndLine)
		}
	}
	for _, body := range v.Bodies() {
		if f := v.function(body.Function); len(f.bodies) < maxBodies {
			f.bodies = append(f.bodies, body)
		}
	}
}

// maxBodies is far above the number of prefixes that check one function in a real test.
const maxBodies = 256

func (v *version) function(name string) *function {
	if v.functions[name] == nil {
		v.names, v.functions[name] = append(v.names, name), &function{}
	}
	return v.functions[name]
}

func compareBodies(d *report.TestDigest, base, head *version) {
	earlier := followRuns(base.Checks, head.Checks)
	for _, name := range head.names {
		before, after := base.functions[name], head.functions[name]
		if before == nil {
			continue
		}
		changes, renamed := compareFunction(before, after, earlier, head.abiOf)
		d.Changed = append(d.Changed, changes...)
		if renamed && len(changes) == 0 {
			d.Renamed = append(d.Renamed, name)
		}
	}
	slices.SortStableFunc(d.Changed, func(a, b report.OutputChange) int { return cmp.Compare(b.After-b.Before, a.After-a.Before) })
}

func compareFunction(before, after *function, earlier history, abiOf func(prefix string) *abi) (changes []report.OutputChange, renamed bool) {
	for old, body := range pairs(before.bodies, after.bodies, earlier) {
		if slices.EqualFunc(old.Directives, body.Directives, func(a, b filecheck.Directive) bool { return a.Text == b.Text }) {
			continue
		}
		was, is := readOutput(old), readOutput(body)
		if was.language != is.language || is.language == analysis {
			continue
		}
		if slices.Equal(was.scrubbed, is.scrubbed) && (is.language == assembly && sameRegisters(was, is, abiOf(body.Prefix), before, after) ||
			is.language != assembly && sameValues(was, is, before.parameters(), after.parameters())) {
			renamed = true
			continue
		}
		added := is.costs().beyond(was.costs())
		change := report.OutputChange{
			Function: body.Function, Prefix: body.Prefix, Line: body.Directives[0].Line,
			Before: was.instructions(), After: is.instructions(),
			NewSpills: added.spills, NewBranches: added.branches, NewCalls: added.callees,
		}
		if !slices.ContainsFunc(changes, func(c report.OutputChange) bool { return c.Line == change.Line && c.Before == change.Before }) {
			changes = append(changes, change)
		}
	}
	return changes, renamed
}
