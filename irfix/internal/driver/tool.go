package driver

import (
	"cmp"
	"fmt"
	"regexp"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/reference"
)

// Tool is how the release of opt or llc that a profile stands for reads and prints a module.
type Tool struct {
	// Triples matches the targets that are modelled. Nil matches any, and none.
	Triples *regexp.Regexp
	// Release is the LLVM version, or 0 for the newest.
	Release int
	// Layout stands in for a missing data layout, where the release's differs from LLVM 22's.
	Layout string
	// IsLlc says that the target's data layout replaces the module's.
	IsLlc bool
}

// The releases that changed how a module is read.
const (
	opaquePointersSince = 15
	inferredLayoutSince = 18
)

func (t Tool) isBefore(release int) bool { return t.Release != 0 && t.Release < release }

var (
	tripleLine = regexp.MustCompile(`(?m)^[ \t]*target[ \t]+triple[ \t]*=[ \t]*"([^"]*)"`)
	layoutLine = regexp.MustCompile(`(?m)^[ \t]*target[ \t]+datalayout`)
)

func (t Tool) parse(in reference.Input) (*ir.Module, error) {
	options := ir.Options{Triple: in.Triple, TypedPointers: t.isBefore(opaquePointersSince)}
	if written := tripleLine.FindStringSubmatch(in.Text); written != nil {
		in.DefaultTriple = written[1]
	} else {
		options.Triple = cmp.Or(in.Triple, in.DefaultTriple)
	}
	triple := cmp.Or(in.Triple, in.DefaultTriple)
	if t.Triples != nil && !t.Triples.MatchString(triple) {
		return nil, reference.Unsupportedf("the reference does not model the target %s", cmp.Or(triple, "native"))
	}
	hasLayout := layoutLine.MatchString(in.Text)
	if t.IsLlc {
		options.DataLayout, _ = ir.DefaultDataLayout(triple)
	} else if !hasLayout {
		options.DataLayout = t.Layout
	}
	m, err := ir.Parse(in.Text, options)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", reference.ErrUnreadable, err)
	}
	if !hasLayout && t.isBefore(inferredLayoutSince) {
		m.Layout = ir.NewModule().Layout
	}
	return m, nil
}
