package driver

import (
	"cmp"
	"fmt"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/testfile"
)

// Editing a block takes time in proportion to its length, so functions have a limit of their own.
const (
	maxModuleBytes  = 4 << 20
	maxInstructions = 5000
)

// TooOld is the reason not to refute a test that has a TypedSource.
const TooOld finding.Text = "a test with typed pointers is older than every profile"

// Unit is a module under transformation, with what is known about its functions.
type Unit struct {
	Module *ir.Module
	// TypedSource says that the input has typed pointers.
	TypedSource bool
	Violations  []reference.Violation

	release            int
	unmodelled, doubts map[*ir.Function]finding.Text
}

// Read parses and verifies the input. A function that fails is marked as not modelled.
func Read(in reference.Input, tool Tool) (*Unit, error) {
	if len(in.Text) > maxModuleBytes {
		return nil, fmt.Errorf("%w of %d MiB", reference.ErrLimit, maxModuleBytes>>20)
	}
	m, err := tool.parse(in)
	if err != nil {
		return nil, err
	}
	u := &Unit{
		Module: m, TypedSource: len(testfile.Scan(in.Text).TypedPointerLines()) > 0, release: tool.Release,
		unmodelled: map[*ir.Function]finding.Text{}, doubts: map[*ir.Function]finding.Text{},
	}
	for _, f := range m.Functions {
		if in.CPU != "" && !f.Attrs.Has("target-cpu") {
			f.Attrs = f.Attrs.With(ir.StringAttribute("target-cpu", in.CPU))
		}
		if err := u.admit(f); err != nil {
			return nil, err
		}
	}
	return u, nil
}

func (u *Unit) admit(f *ir.Function) error {
	if f.Err != nil {
		u.Exclude(f, reference.Unsupportedf("it cannot be read: %s", f.Err))
		return nil
	}
	size := 0
	for inst := range f.Instructions {
		size++
		if len(inst.UnknownFlags) > 0 {
			u.Exclude(f, reference.Unsupportedf("the flag %s is not known", inst.UnknownFlags[0]))
		}
	}
	if size > maxInstructions {
		return fmt.Errorf("%w of %d instructions in a function", reference.ErrLimit, maxInstructions)
	}
	if err := ir.VerifyFunction(f); err != nil {
		u.Exclude(f, reference.Unsupportedf("it does not verify: %s", err))
	}
	return nil
}

// Definitions yields the functions that have a body and are modelled so far.
func (u *Unit) Definitions(yield func(*ir.Function) bool) {
	for _, f := range u.Module.Functions {
		if len(f.Blocks) > 0 && u.unmodelled[f] == "" && !yield(f) {
			return
		}
	}
}

// Exclude marks a function as not modelled. The first reason stands.
func (u *Unit) Exclude(f *ir.Function, reason error) {
	u.unmodelled[f] = cmp.Or(u.unmodelled[f], reference.Reason(reason))
}

// Doubt marks a function whose output may confirm CHECK lines, but not refute them.
func (u *Unit) Doubt(f *ir.Function, reason finding.Text) { u.doubts[f] = cmp.Or(u.doubts[f], reason) }

// DoubtAll is Doubt for every function.
func (u *Unit) DoubtAll(reason finding.Text) {
	for _, f := range u.Module.Functions {
		u.Doubt(f, reason)
	}
}

// Violate records a broken invariant, on a line of the input.
func (u *Unit) Violate(f *ir.Function, at ir.Pos, message finding.Text) {
	u.Violations = append(u.Violations, reference.Violation{Function: f.Name, Line: at.Line, Message: message})
}

// Describe returns what is known of a function that stands on the given lines of the output.
func (u *Unit) Describe(f *ir.Function, first, last int) reference.Function {
	return reference.Function{Name: f.Name, First: first, Last: last, Unmodelled: u.unmodelled[f], Doubt: u.doubts[f]}
}
