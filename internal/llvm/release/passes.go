package release

import "regexp"

var flagPasses = regexp.MustCompile(`^(aarch64|amdgpu|arm|bpf|dxil|hexagon|nvptx|ppc|riscv|si|systemz|wasm|x86)-|` +
	`^(codegenprepare|expand-.*|fix-irreducible|indirectbr-expand|interleaved-.*|loop-reduce|scalarizer|select-optimize|structurizecfg|unreachableblockelim)$`)

// KeepsItsFlag tells whether a flag still names a pass after [OnlyPipelines], as for many of the
// code generator's. Such a flag brings back the legacy pass manager, and with it the flags of other passes.
func KeepsItsFlag(pass string) bool { return flagPasses.MatchString(pass) }
