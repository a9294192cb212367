// Package testfile is the model of one version of a regression test: its RUN lines and what they
// have opt do, its functions, its CHECK lines, and the script that generated them. It runs nothing.
package testfile

import (
	"path"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
)

// File is a test in any language. What is costly is worked out once, when first
// asked for. It is safe for concurrent use, and callers must not change what it returns.
type File struct {
	Path, Text string
	*lit.Test
	// Checks are the FileCheck commands, in order.
	Checks []lit.Check
	// Prefixes are, sorted, those that any of the Checks enables.
	Prefixes []string

	lines      func() []string
	code       func() Code
	functions  func() []Function
	comments   func() []Comment
	directives func() []filecheck.Directive
	triples    cache[string, string]
	checkFiles cache[string, checkFile]
}

// Parse never fails. The path tells the language.
func Parse(path, text string) *File {
	f := &File{Path: path, Text: text, Test: lit.Parse(text)}
	f.Checks = f.Test.Checks()
	for _, check := range f.Checks {
		f.Prefixes = append(f.Prefixes, check.Options.ActivePrefixes()...)
	}
	slices.Sort(f.Prefixes)
	f.Prefixes = slices.Compact(f.Prefixes)
	f.lines = sync.OnceValue(func() []string { return splitLines(text) })
	f.code = sync.OnceValue(f.scanCode)
	f.functions = sync.OnceValue(f.scanFunctions)
	f.comments = sync.OnceValue(f.scanComments)
	f.directives = sync.OnceValue(f.scanDirectives)
	return f
}

// IsIR tells whether a test or one of its parts is written in LLVM IR.
func IsIR(file string) bool { return path.Ext(file) == ".ll" }

// Lines returns the lines without their ends. Line n is at n-1.
func (f *File) Lines() []string { return f.lines() }

func splitLines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// Triple returns the target of a file that a RUN line names. It is unknown unless the file is this test or a part of it.
func (f *File) Triple(input string) (triple string, known bool) {
	part, known := f.Part(input)
	return f.triples.get(input, func() string { return TripleOf(part.Text) }), known
}

// cache computes each key's value once.
type cache[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]V
}

func (c *cache[K, V]) get(key K, compute func() V) V {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	value, known := c.values[key]
	if !known {
		if c.values == nil {
			c.values = map[K]V{}
		}
		value = compute()
		c.values[key] = value
	}
	return value
}
