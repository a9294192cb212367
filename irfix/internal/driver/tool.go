package driver

import (
	"cmp"
	"fmt"
	"regexp"

	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/release"
	"reviewbot/internal/llvm/testfile"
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

func (t Tool) parse(in reference.Input) (*ir.Module, error) {
	options := ir.Options{Triple: in.Triple, TypedPointers: !release.OpaquePointers.In(t.Release)}
	if written := testfile.TripleOf(in.Text); written != "" {
		in.DefaultTriple = written
	} else {
		options.Triple = cmp.Or(in.Triple, in.DefaultTriple)
	}
	triple := cmp.Or(in.Triple, in.DefaultTriple)
	if t.Triples != nil && !t.Triples.MatchString(triple) {
		return nil, reference.Unsupportedf("the reference does not model the target %s", cmp.Or(triple, "native"))
	}
	hasLayout := testfile.HasDataLayout(in.Text)
	if t.IsLlc {
		options.DataLayout, _ = ir.DefaultDataLayout(triple)
	} else if !hasLayout {
		options.DataLayout = t.Layout
	}
	m, err := ir.Parse(in.Text, options)
	if err == nil && len(m.Faults) > 0 {
		err = m.Faults[0]
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", reference.ErrUnreadable, err)
	}
	if !hasLayout && !release.InferredLayout.In(t.Release) {
		m.Layout = ir.NewModule().Layout
	}
	return m, nil
}
