package refine

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// Pair is a source function and its target, which is nil if there is none.
type Pair struct{ Source, Target *ir.Function }

func definitions(m *ir.Module) []*ir.Function {
	return slices.DeleteFunc(slices.Clone(m.Functions), (*ir.Function).IsDeclaration)
}

// PairsWithin pairs @src with @tgt, and each @srcNAME with @tgtNAME.
func PairsWithin(m *ir.Module) []Pair {
	var pairs []Pair
	for _, f := range definitions(m) {
		if suffix, ok := strings.CutPrefix(f.Name, "src"); ok {
			pairs = append(pairs, Pair{f, m.Function("tgt" + suffix)})
		}
	}
	return pairs
}

// PairsAcross pairs each function that source defines with its namesake in target.
// Functions without a name are paired in their order.
func PairsAcross(source, target *ir.Module) []Pair {
	var pairs []Pair
	unnamed := slices.DeleteFunc(definitions(target), func(f *ir.Function) bool { return f.Name != "" })
	for _, f := range definitions(source) {
		pair := Pair{f, target.Function(f.Name)}
		if f.Name == "" && len(unnamed) > 0 {
			pair.Target, unnamed = unnamed[0], unnamed[1:]
		}
		pairs = append(pairs, pair)
	}
	return pairs
}
