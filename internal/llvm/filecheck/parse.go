// Package filecheck reads CHECK lines and matches them as LLVM 22's FileCheck does.
//
// ParseArgs reads a command line, Parse a check file, and File.Match gives a
// verdict for each CHECK-LABEL block. Scan lists directives without judging them.
package filecheck

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// File is a parsed check file. It is safe for concurrent use.
type File struct {
	// Directives is in the order of the file.
	Directives []*Directive

	options      Options
	implicitNots []*Directive
	defined      variables
}

// SyntaxError is a directive that FileCheck rejects.
type SyntaxError struct {
	Line int
	Err  error
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *SyntaxError) Unwrap() error { return e.Err }

// ExitStatus returns FileCheck's, which is 2 for every such error but one.
func (e *SyntaxError) ExitStatus() int {
	if errors.Is(e.Err, errStrayBracket) {
		return 1
	}
	return 2
}

// ErrUnusedPrefix is returned for an active prefix that no directive uses.
var ErrUnusedPrefix = errors.New("no check strings found with prefix")

// Parse reads the directives that the options enable, and fails where FileCheck would.
func Parse(text string, o Options) (*File, error) {
	if err := o.ValidatePrefixes(); err != nil {
		return nil, err
	}
	f := &File{options: o, defined: variables{texts: map[string]string{}, numbers: map[string]*big.Int{}}}
	p := newPatternParser(o.IgnoreCase)
	if err := f.readCommandLine(p); err != nil {
		return nil, err
	}
	anchored := false
	for d, err := range Scan(text, o) {
		if err == nil {
			err = p.parse(&d)
		}
		if err == nil && !anchored && (d.Kind == Next || d.Kind == Same || d.Kind == Empty) {
			err = fmt.Errorf("found %s without a previous %s line", d.Name(), d.Prefix)
		}
		if err != nil {
			return nil, &SyntaxError{Line: d.Line, Err: err}
		}
		anchored = anchored || d.Kind != Dag && d.Kind != Not
		f.Directives = append(f.Directives, &d)
	}
	if err := f.checkPrefixesUsed(); err != nil {
		return nil, err
	}
	return f, nil
}

func (f *File) readCommandLine(p *patternParser) error {
	for _, define := range f.options.Defines {
		if err := p.define(define, f.defined); err != nil {
			return fmt.Errorf("-D%s: %w", define, err)
		}
	}
	for _, pattern := range f.options.ImplicitNots {
		if !f.options.StrictWhitespace || !f.options.MatchFullLines {
			pattern = strings.TrimRight(pattern, blanks)
		}
		d := &Directive{Prefix: "IMPLICIT-CHECK", Kind: Not, Count: 1, Text: pattern}
		if err := p.parse(d); err != nil {
			return fmt.Errorf("--implicit-check-not=%s: %w", pattern, err)
		}
		f.implicitNots = append(f.implicitNots, d)
	}
	return nil
}

func (f *File) checkPrefixesUsed() error {
	if len(f.implicitNots) > 0 && len(f.options.Prefixes) == 0 {
		return nil
	}
	used := map[string]bool{}
	for _, d := range f.Directives {
		used[d.Prefix] = true
	}
	unused := slices.DeleteFunc(slices.Clone(f.options.ActivePrefixes()), func(p string) bool { return used[p] })
	if len(used) == 0 || len(unused) > 0 && !f.options.AllowUnusedPrefixes {
		return fmt.Errorf("%w %s", ErrUnusedPrefix, strings.Join(unused, ", "))
	}
	return nil
}
