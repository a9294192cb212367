package refine

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// Transform is a source function and the target that it becomes, which is nil if there is none.
type Transform struct{ Source, Target *ir.Function }

func definitions(m *ir.Module) []*ir.Function {
	return slices.DeleteFunc(slices.Clone(m.Functions), (*ir.Function).IsDeclaration)
}

// TransformsWithin pairs @src with @tgt, and each @srcNAME with @tgtNAME.
func TransformsWithin(m *ir.Module) []Transform {
	var transforms []Transform
	for _, f := range definitions(m) {
		if suffix, ok := strings.CutPrefix(f.Name, "src"); ok {
			transforms = append(transforms, Transform{f, m.Function("tgt" + suffix)})
		}
	}
	return transforms
}

// TransformsAcross pairs each function that source defines with its namesake in target.
// Functions without a name are paired in their order.
func TransformsAcross(source, target *ir.Module) []Transform {
	var transforms []Transform
	unnamed := slices.DeleteFunc(definitions(target), func(f *ir.Function) bool { return f.Name != "" })
	for _, f := range definitions(source) {
		t := Transform{f, target.Function(f.Name)}
		if f.Name == "" && len(unnamed) > 0 {
			t.Target, unnamed = unnamed[0], unnamed[1:]
		}
		transforms = append(transforms, t)
	}
	return transforms
}
