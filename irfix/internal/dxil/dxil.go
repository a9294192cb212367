// Package dxil is the reference for dxil-data-scalarization, which turns the
// vectors of globals and allocas into arrays.
package dxil

import (
	"fmt"
	"regexp"
	"slices"

	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/irfix/internal/driver"
)

const (
	pass = "dxil-data-scalarization"
	// prProfile is the pass as the change that taught it constant GEPs left it.
	prProfile = "pr150082"
)

// Reference describes the transform.
var Reference = &reference.Reference{
	Name:      pass,
	Aliases:   []string{"dxil"},
	Summary:   "DirectX's replacement of vectors in memory by arrays",
	Profiles:  []string{prProfile, "llvm22"},
	Triple:    "dxil-pc-shadermodel6.3-library",
	Sources:   []string{"/DXILDataScalarization."},
	Test:      "llvm/test/CodeGen/DirectX/bugfix_150050_data_scalarize_const_gep.ll",
	Selected:  func(c lit.Command) (bool, error) { return driver.Opt(c, pass, 1) },
	Transform: transform,
	Prints:    driver.PrintsIR,
}

var opt = driver.Tool{Triples: regexp.MustCompile(`^dxil(v[\d.]+)?(-|$)`)}

// maxLanes bounds the vector elements that one module may spell out, as a splat is short and its array is not.
const maxLanes = 1 << 16

// scalarizer holds what the functions of a module share.
type scalarizer struct {
	*driver.Unit
	atPR bool
	// replaced maps a global to its scalarized twin.
	replaced map[ir.Value]*ir.Global
	// rebuilt maps the spelling of a constant GEP to what replaces it throughout the module.
	rebuilt map[string]ir.Constant
	lanes   int
}

func transform(in reference.Input) (*reference.Output, error) {
	unit, err := driver.Read(in, opt)
	if err != nil {
		return nil, err
	}
	s := &scalarizer{Unit: unit, atPR: in.Profile == prProfile, replaced: map[ir.Value]*ir.Global{}, rebuilt: map[string]ir.Constant{}}
	for _, g := range slices.Clone(unit.Module.Globals) {
		if err := s.replaceGlobal(g); err != nil {
			return nil, err
		}
	}
	for f := range unit.Definitions {
		if err := s.rewriteFunction(f); err != nil {
			unit.Exclude(f, err)
		}
	}
	if s.lanes > maxLanes {
		return nil, fmt.Errorf("%w of %d vector elements", reference.ErrLimit, maxLanes)
	}
	if err := s.removeGlobals(); err != nil {
		return nil, err
	}
	return unit.Output(), nil
}

// scalarized returns t with arrays for its vectors. It does not look into structs.
func scalarized(t *ir.Type) *ir.Type {
	switch {
	case t.IsVector() && !t.Scalable:
		return ir.ArrayType(t.Len, t.Elem)
	case t.Kind == ir.ArrayKind:
		return ir.ArrayType(t.Len, scalarized(t.Elem))
	}
	return t
}

func holdsVectors(t *ir.Type) bool { return !scalarized(t).Equal(t) }

// afford counts lanes against the limit, and tells whether they are within it.
func (s *scalarizer) afford(lanes int) bool {
	s.lanes += min(lanes, maxLanes+1)
	return s.lanes <= maxLanes
}

func (s *scalarizer) replaceGlobal(old *ir.Global) error {
	if old.Kind != ir.Variable || !holdsVectors(old.ValueType) {
		return nil
	}
	twin := &ir.Global{
		Symbol: ir.Symbol{
			Name: old.Name + ".scalarized", Linkage: old.Linkage, AddrSpace: old.AddrSpace,
			ThreadLocal: old.ThreadLocal, UnnamedAddr: old.UnnamedAddr, Align: old.Align,
		},
		ValueType: scalarized(old.ValueType), Constant: old.Constant, ExternallyInitialized: old.ExternallyInitialized,
	}
	if old.Init != nil {
		if twin.Init = s.initializer(old.Init); twin.Init == nil {
			return reference.Unsupportedf("the initializer of %s is a constant expression", "@"+old.Name)
		}
	}
	s.Module.AddBefore(twin, old)
	s.replaced[old] = twin
	return nil
}

// initializer maps a constant element by element. It is nil for one that has no elements to map.
func (s *scalarizer) initializer(c ir.Constant) ir.Constant {
	t := scalarized(c.Type())
	switch c.(type) {
	case *ir.Undef, *ir.Poison:
		return &ir.Undef{Typ: t}
	case *ir.ConstExpr:
		return nil
	}
	if ir.IsZero(c) || !s.afford(t.Len) {
		return ir.Zero(t)
	}
	elems := make([]ir.Constant, t.Len)
	for i := range elems {
		elems[i] = ir.Element(c, i)
		if !c.Type().IsVector() {
			elems[i] = s.initializer(elems[i])
		}
		if elems[i] == nil {
			return nil
		}
	}
	return ir.NewAggregate(t, elems)
}

// removeGlobals erases the replaced globals. LLVM crashes on any use that it failed to redirect.
func (s *scalarizer) removeGlobals() error {
	for _, g := range s.Module.Globals {
		if g.Init != nil {
			g.Init = s.current(g.Init)
		}
		if old := s.findReplaced(g.Init); old != nil {
			return danglingUse(old, g.Name)
		}
	}
	for f := range s.Definitions {
		if old := s.settleConstants(f); old != nil {
			return danglingUse(old, f.Name)
		}
		if err := ir.VerifyFunction(f); err != nil {
			s.Exclude(f, reference.Unsupportedf("the pass leaves it invalid: %s", err))
		}
	}
	for old := range s.replaced {
		s.Module.Remove(old.(*ir.Global))
	}
	return nil
}

// settleConstants brings a function's constants up to date, and returns a replaced global that it still uses.
func (s *scalarizer) settleConstants(f *ir.Function) ir.Constant {
	for inst := range f.Instructions {
		for use := range inst.Uses {
			if c, ok := (*use).(ir.Constant); ok {
				c = s.current(c)
				*use = c
				if old := s.findReplaced(c); old != nil {
					return old
				}
			}
		}
	}
	return nil
}

func (s *scalarizer) findReplaced(c ir.Constant) ir.Constant {
	if s.replaced[c] != nil {
		return c
	}
	for _, part := range ir.Parts(c) {
		if old := s.findReplaced(part); old != nil {
			return old
		}
	}
	return nil
}

func danglingUse(old ir.Constant, user string) error {
	return reference.Unsupportedf("the pass removes %s while %s still uses it, which crashes LLVM 22", "@"+ir.NameOf(old), "@"+user)
}
