// Package ctordtor is the reference for amdgpu-lower-ctor-dtor, which adds the
// kernels that call a module's global constructors and destructors.
package ctordtor

import (
	"regexp"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/irfix/internal/driver"
)

const pass = "amdgpu-lower-ctor-dtor"

// Reference describes the transform.
var Reference = &reference.Reference{
	Name:     pass,
	Aliases:  []string{"ctor-dtor"},
	Summary:  "AMDGPU's kernels that call global constructors and destructors",
	Profiles: []string{"llvm17", "llvm18", "llvm19", "llvm22"},
	Triple:   "amdgcn-amd-amdhsa",
	Sources:  []string{"/AMDGPUCtorDtorLowering."},
	Test:     "llvm/test/CodeGen/AMDGPU/lower-ctor-dtor.ll",
	// The pass is idempotent, so one run stands for two.
	Selected:  func(c lit.Command) (bool, error) { return driver.Opt(c, pass, 2) },
	Transform: transform,
	Prints:    driver.PrintsIR,
}

// profile is what differs between releases.
type profile struct {
	release int
	layout  string
	// finiBackwards calls destructors from the last to the first.
	finiBackwards bool
	// constantGuard compares the array's two ends in a constant expression.
	constantGuard bool
	// exactCount flags the arithmetic that counts the destructors.
	exactCount bool
}

const layoutBefore20 = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128-" +
	"p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-" +
	"n32:64-S32-A5-G1-ni:7:8:9"

var profiles = map[string]profile{
	"llvm17": {release: 17, constantGuard: true},
	"llvm18": {release: 18, layout: layoutBefore20, finiBackwards: true, constantGuard: true},
	"llvm19": {release: 19, layout: layoutBefore20, finiBackwards: true},
	"llvm22": {release: 22, finiBackwards: true, exactCount: true},
}

var triples = regexp.MustCompile(`^(amdgcn|amdgpu[\d.a-z]*)(-|$)`)

func transform(in reference.Input) (*reference.Output, error) {
	p := profiles[in.Profile]
	unit, err := driver.Read(in, driver.Tool{Triples: triples, Release: p.release, Layout: p.layout})
	if err != nil {
		return nil, err
	}
	for _, k := range []kind{constructors, destructors} {
		if err := lower(unit, k, p); err != nil {
			return nil, err
		}
	}
	output := unit.Output()
	otherwise := output.Excuse
	output.Excuse = func(d *filecheck.Directive, line reference.Line) finding.Text {
		switch {
		case unit.TypedSource:
			return driver.TooOld
		case fromArrayEnd.MatchString(d.Text):
			return "it counts back from the array's end, as no profile does"
		}
		return otherwise(d, line)
	}
	return output, nil
}

// fromArrayEnd matches how trees later than LLVM 22 address the last destructor.
var fromArrayEnd = regexp.MustCompile(`@__fini_array_end, i\d+ -`)

// kind is one of the two lists: the global that holds it, and the word in its symbols' names.
type kind struct{ list, word string }

var (
	constructors = kind{"llvm.global_ctors", "init"}
	destructors  = kind{"llvm.global_dtors", "fini"}
)

func lower(unit *driver.Unit, k kind, p profile) error {
	m, name := unit.Module, "amdgcn.device."+k.word
	list := m.Global(k.list)
	if list == nil || m.Function(name) != nil {
		return nil
	}
	entries, ok := list.Init.(*ir.ConstAggregate)
	if !ok {
		return nil
	}
	kernel := ir.NewFunction(name, ir.FunctionType(ir.Void))
	kernel.Linkage, kernel.CallConv = "weak_odr", "amdgpu_kernel"
	defaults, err := defaultAttributes(m)
	if err != nil {
		return err
	}
	kernel.Attrs = defaults.With(ir.StringAttribute("amdgpu-flat-work-group-size", "1,1")).With(ir.StringAttribute("device-"+k.word, ""))
	m.Add(kernel)
	start, end := arrayBound(m, "__"+k.word+"_array_start"), arrayBound(m, "__"+k.word+"_array_end")
	if start.Type().AddrSpace != globalSpace || end.Type().AddrSpace != globalSpace {
		return reference.Unsupported("the array's bounds are declared in another address space")
	}
	if k == destructors && p.finiBackwards {
		walkBackwards(kernel, start, end, p)
	} else {
		walkForwards(kernel, start, end, p)
	}
	if k == destructors {
		checkDestructors(unit, kernel, list, entries, p)
	}
	return appendToUsed(m, kernel)
}

func checkDestructors(unit *driver.Unit, kernel *ir.Function, list *ir.Global, entries *ir.ConstAggregate, p profile) {
	const functionField = 1
	isCalled := func(entry ir.Constant) bool { return !ir.IsZero(ir.Element(entry, functionField)) }
	switch {
	case p.finiBackwards && !slices.ContainsFunc(entries.Elems, isCalled):
		unit.Violate(kernel, list.Pos, "This list holds only null functions, so `.fini_array` is empty, yet the fini kernel "+
			"addresses its element -1 with `inbounds` and branches on the poison that results. "+
			"Test for an empty array before computing its last element.")
	case !p.finiBackwards && len(entries.Elems) > 1:
		unit.Violate(kernel, list.Pos, "The fini kernel calls these destructors from the first to the last. "+
			"`.fini_array` must be walked backwards.")
	}
}

// arrayBound returns the linker's symbol for one end of the array, declaring it if need be.
func arrayBound(m *ir.Module, name string) ir.Constant {
	if g := m.Global(name); g != nil && g.Kind == ir.Variable {
		return g
	}
	g := &ir.Global{Symbol: ir.Symbol{Name: name, AddrSpace: globalSpace}, ValueType: ir.ArrayType(0, globalPointer), Constant: true}
	m.Add(g)
	return g
}

// appendToUsed recreates llvm.used as the last global, with the kernel at its end.
func appendToUsed(m *ir.Module, kernel *ir.Function) error {
	var members []ir.Constant
	if old := m.Global("llvm.used"); old != nil {
		if old.ValueType.Kind != ir.ArrayKind || !old.ValueType.Elem.Equal(ir.Ptr) {
			return reference.Unsupported("`@llvm.used` is not an array of `ptr`")
		}
		for _, member := range ir.Parts(old.Init) {
			if !slices.ContainsFunc(members, func(known ir.Constant) bool { return ir.SameValue(known, member) }) {
				members = append(members, member)
			}
		}
		m.Remove(old)
	}
	members = append(members, kernel)
	listType := ir.ArrayType(len(members), ir.Ptr)
	m.Add(&ir.Global{
		Symbol:    ir.Symbol{Name: "llvm.used", Linkage: "appending", Section: "llvm.metadata", AddrSpace: m.Layout.GlobalsAddrSpace},
		ValueType: listType, Init: ir.NewAggregate(listType, members),
	})
	return nil
}
