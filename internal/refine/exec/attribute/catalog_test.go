package attribute_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

const headers = "/usr/include/llvm-22/llvm/IR/"

// listed returns the first group of each match in one of LLVM's headers.
func listed(t *testing.T, file, pattern string, atLeast int) (names []string) {
	t.Helper()
	if _, err := os.Stat(headers + file); err != nil {
		testenv.Missing(t, "llvm-22-dev")
	}
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(testenv.ReadFile(t, headers+file), -1) {
		names = append(names, match[1])
	}
	if len(names) < atLeast {
		t.Fatalf("found only %d names in %s", len(names), file)
	}
	return names
}

func attributesOfLLVM(t *testing.T) (attrs ir.Attributes) {
	for _, name := range listed(t, "Attributes.td", `def \w+\s*:\s*(?:Enum|Int|Type|ConstantRange\w*)Attr<\s*"([^"]+)"`, 90) {
		attrs = append(attrs, ir.Attribute{Name: name})
	}
	for _, name := range listed(t, "Attributes.td", `def \w+\s*:\s*(?:StrBool|ComplexStr)Attr<\s*"([^"]+)"`, 10) {
		attrs = append(attrs, ir.StringAttribute(name, "true"))
	}
	return attrs
}

func metadataOfLLVM(t *testing.T) []string {
	return listed(t, "FixedMetadataKinds.def", `LLVM_FIXED_MD_KIND\(\w+,\s*"([^"]+)"`, 40)
}

func bundlesOfLLVM(t *testing.T) []string {
	return listed(t, "LLVMContext.h", `OB_\w+ = \d+,\s*// "([^"]+)"`, 10)
}

func TestAllThatLLVMListsHasATreatment(t *testing.T) {
	for _, a := range attributesOfLLVM(t) {
		if attribute.Of(a) == attribute.Unlisted {
			t.Errorf("the attribute %s has none", a.Name)
		}
	}
	for _, kind := range metadataOfLLVM(t) {
		if attribute.OfMetadata(kind) == attribute.Unlisted {
			t.Errorf("the metadata !%s has none", kind)
		}
	}
	for _, tag := range bundlesOfLLVM(t) {
		if attribute.OfBundle(tag) == attribute.Unlisted {
			t.Errorf("the bundle %s has none", tag)
		}
	}
}

func TestEveryFlagOfLLVMIsModelled(t *testing.T) {
	modelled := map[string]ir.Flags{
		"AllowReassoc": ir.Reassoc, "NoNaNs": ir.NNaN, "NoInfs": ir.NInf, "NoSignedZeros": ir.NSZ, "AllowReciprocal": ir.ARcp,
		"AllowContract": ir.Contract, "ApproxFunc": ir.AFn, "NoUnsignedWrap": ir.NUW, "NoSignedWrap": ir.NSW, "IsExact": ir.Exact,
		"InBoundsFlag": ir.InBounds, "NUSWFlag": ir.NUSW, "NUWFlag": ir.NUW, "IsDisjoint": ir.Disjoint, "NonNeg": ir.NNeg, "SameSign": ir.SameSign,
	}
	for _, file := range []string{"FMF.h", "Operator.h", "GEPNoWrapFlags.h", "InstrTypes.h", "Instructions.h"} {
		for _, name := range listed(t, file, `(\w+)\s*= \(1 << \d\)`, 1) {
			flag, ok := modelled[name]
			if name != "FlagEnd" && (!ok || attribute.OpaqueInInstruction(&ir.Instruction{Flags: flag}).Kind != "") {
				t.Errorf("the flag %s of %s is not", name, file)
			}
		}
	}
}

// verdict judges a function that calls @g and returns 0 against one that returns result, once each has been edited.
func verdict(t *testing.T, layout, result string, editSource, editTarget func(*ir.Function)) report.Verdict {
	t.Helper()
	const body = "(i1 %x) {\n call void @g()\n ret i1 "
	module, err := ir.Parse(`target datalayout = "`+layout+"\"\ndeclare void @g()\ndefine i1 @src"+body+"0\n}\ndefine i1 @tgt"+body+result+"\n}", ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	source, target := module.Function("src"), module.Function("tgt")
	editSource(source)
	editTarget(target)
	return refine.Check(t.Context(), source, target, refine.Options{Steps: 2000}).Verdict
}

func unchanged(*ir.Function) {}

// requireTreatment holds the verdicts on functions that say one more thing to what its treatment promises.
func requireTreatment(t *testing.T, name string, treatment attribute.Treatment, add func(*ir.Function)) {
	t.Helper()
	wrong, added := verdict(t, "", "1", add, add), verdict(t, "", "0", unchanged, add)
	switch {
	case treatment <= attribute.Opaque && wrong != report.NotModelled:
		t.Errorf("with %s in the source, a difference is %s", name, wrong)
	case treatment == attribute.Inert && (wrong != report.Refuted || added != report.Confirmed):
		t.Errorf("%s changes the verdicts to %s and %s", name, wrong, added)
	case treatment != attribute.Inert && treatment != attribute.Enforced && added == report.Confirmed:
		t.Errorf("a target that adds %s is confirmed", name)
	}
}

func TestVerdictsFollowTheTreatment(t *testing.T) {
	call := func(f *ir.Function) *ir.Instruction { return f.Blocks[0].Instrs[0] }
	for _, a := range append(attributesOfLLVM(t), ir.Attribute{Name: "later"}, ir.StringAttribute("later", "")) {
		if treatment := attribute.Of(a); treatment != attribute.Enforced && !slices.Contains(typed, a.Name) {
			requireTreatment(t, a.Name, treatment, func(f *ir.Function) { f.Attrs = f.Attrs.With(a) })
			requireTreatment(t, a.Name+" on a call", treatment, func(f *ir.Function) { call(f).Call.Attrs = ir.Attributes{a} })
		}
	}
	for _, kind := range append(metadataOfLLVM(t), "later") {
		if treatment := attribute.OfMetadata(kind); treatment != attribute.Enforced {
			requireTreatment(t, "!"+kind, treatment, func(f *ir.Function) { call(f).Metadata = ir.Attachments{{Kind: kind, Node: new(ir.MDNode)}} })
		}
	}
	for _, tag := range append(bundlesOfLLVM(t), "later") {
		requireTreatment(t, tag, attribute.OfBundle(tag), func(f *ir.Function) { call(f).Call.Bundles = []ir.Bundle{{Tag: tag}} })
	}
	requireTreatment(t, "a later flag", attribute.Unlisted, func(f *ir.Function) { call(f).UnknownFlags = []string{"later"} })
}

// typed are the attributes that cannot be written without a type or ranges.
var typed = []string{"byref", "byval", "elementtype", "inalloca", "initializes", "preallocated", "sret"}

func TestAnUnknownPartOfTheLayoutPreventsARefutation(t *testing.T) {
	for layout, want := range map[string]report.Verdict{"e-m:e-n8:16-S128-Fi8-ve": report.Refuted, "e-q8": report.NotModelled} {
		if got := verdict(t, layout, "1", unchanged, unchanged); got != want {
			t.Errorf("%s: %s, want %s", layout, got, want)
		}
	}
}
