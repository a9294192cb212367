// Package spirv is the reference for where the SPIR-V backend places its
// intrinsics. It inserts them, verifies the result, and derives from that the
// skeleton of opcodes that llc prints.
package spirv

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/irfix/internal/driver"
)

// Reference describes the transform.
var Reference = &reference.Reference{
	Name:      "spirv-emit-intrinsics",
	Aliases:   []string{"emit-intrinsics", "spirv"},
	Summary:   "the placement of SPIR-V's intrinsics, and the skeleton of opcodes that follows",
	Profiles:  []string{reference.PreFix, "pr93552", "llvm22"},
	Triple:    "spirv64-unknown-unknown",
	Sources:   []string{"lib/Target/SPIRV/"},
	Test:      "llvm/test/CodeGen/SPIRV/phi-spvintrinsic-dominate.ll",
	Selected:  selected,
	Transform: transform,
	Prints:    prints,
	Excerpt:   true,
	Caveat:    "structure confirmed",
}

// profile is what differs between releases.
type profile struct {
	// compositesAtPhi is the bug: a PHI's composite operands are built directly before it.
	compositesAtPhi bool
	// namesAll annotates every named value, and not only allocas.
	namesAll bool
	// sortsBlocks puts blocks in reverse post-order.
	sortsBlocks bool
}

var profiles = map[string]profile{
	reference.PreFix: {compositesAtPhi: true, namesAll: true},
	"pr93552":        {namesAll: true},
	"llvm22":         {sortsBlocks: true},
}

// Vulkan's targets restructure the control flow, which is not modelled.
var llc = driver.Tool{Triples: regexp.MustCompile(`^spirv(32|64)(v[\d.]+)?(-(unknown|))*$`), IsLlc: true}

func selected(c lit.Command) (bool, error) {
	if triple, _ := c.Option("mtriple"); c.Tool != "llc" || !strings.HasPrefix(triple, "spirv") {
		return false, nil
	}
	return true, driver.LlcOptions(c)
}

func transform(in reference.Input) (*reference.Output, error) {
	unit, err := driver.Read(in, llc)
	if err != nil {
		return nil, err
	}
	for f := range unit.Definitions {
		if err := checkModelled(f); err != nil {
			unit.Exclude(f, err)
			continue
		}
		emitIntrinsics(f, profiles[in.Profile])
		if err := ir.VerifyFunction(f); err != nil {
			return nil, reference.Unsupportedf("the intrinsics leave %s invalid, so no code is printed: %s", "@"+f.Name, err)
		}
	}
	listing := unit.NewListing()
	for _, f := range unit.Module.Functions {
		if !f.IsDeclaration() {
			listing.Add(f, skeleton(f)...)
		}
	}
	output := listing.Output()
	output.Preamble = unit.Output().Text + "\n; The skeleton of the SPIR-V module:\n"
	return output, nil
}

var skeletonOpcodes = []string{
	"OpFunction", "OpFunctionParameter", "OpLabel", "OpPhi",
	"OpBranch", "OpBranchConditional", "OpReturn", "OpReturnValue", "OpFunctionEnd",
}

// prints accepts a bare opcode of the skeleton, where nothing is said about the lines beside it.
func prints(d *filecheck.Directive) bool {
	return d.Kind != filecheck.Next && d.Kind != filecheck.Same && slices.Contains(skeletonOpcodes, d.Text)
}

// skeleton lists a function's structural opcodes, as comments of IR.
func skeleton(f *ir.Function) []string {
	lines := []string{"; OpFunction"}
	for range f.Params {
		lines = append(lines, ";   OpFunctionParameter")
	}
	for _, block := range f.Blocks {
		lines = append(lines, ";   OpLabel")
		for range block.Phis() {
			lines = append(lines, ";     OpPhi")
		}
		if opcode := terminatorOpcode(block.Terminator()); opcode != "" {
			lines = append(lines, ";     "+opcode)
		}
	}
	return append(lines, "; OpFunctionEnd")
}

func terminatorOpcode(terminator *ir.Instruction) string {
	switch {
	case terminator == nil:
		return ""
	case terminator.Op == ir.OpBr && len(terminator.Operands) == 1:
		return "OpBranch"
	case terminator.Op == ir.OpBr:
		return "OpBranchConditional"
	case terminator.Op == ir.OpRet && len(terminator.Operands) == 0:
		return "OpReturn"
	case terminator.Op == ir.OpRet:
		return "OpReturnValue"
	}
	return ""
}
