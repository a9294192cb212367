package ir

import "slices"

// SameFunction reports whether two functions, and all that they refer to, differ at most in their own and their local names.
func SameFunction(f, g *Function) bool {
	sameLength := func(a, b *Block) bool { return len(a.Instrs) == len(b.Instrs) }
	return slices.EqualFunc(f.Blocks, g.Blocks, sameLength) && f.withoutNames() == g.withoutNames()
}

func (f *Function) withoutNames() string {
	m := f.Module.CloneEmpty()
	m.SourceFilename = ""
	f = m.Import(f, "")
	for _, param := range f.Params {
		param.Name = ""
	}
	for _, block := range f.Blocks {
		block.Name = ""
	}
	for inst := range f.Instructions {
		inst.Name = ""
	}
	return m.String()
}
