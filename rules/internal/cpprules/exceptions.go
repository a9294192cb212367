package cpprules

import (
	"slices"
	"strings"
)

// lacksExceptions tells whether the file is in a backend whose IR has no invoke, callbr or catchswitch.
func (p *pass) lacksExceptions() bool {
	return slices.ContainsFunc(p.Config.TargetsWithoutExceptions, func(target string) bool { return p.isUnder("lib/Target/" + target + "/") })
}

// meetsExceptions tells whether the file surely sees such IR. Many compilers
// built on LLVM, such as those for GPUs, never do.
func (p *pass) meetsExceptions() bool {
	return !p.lacksExceptions() && (p.isUnder("llvm/", "clang/") || slices.ContainsFunc(exceptionNames, func(name string) bool {
		return strings.Contains(p.code.Source, name)
	}))
}

var exceptionNames = []string{"InvokeInst", "CreateInvoke", "CallBrInst", "LandingPad", "EHPad"}
