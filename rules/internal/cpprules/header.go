package cpprules

import (
	"regexp"
	"slices"

	"reviewbot/internal/cpp"
	"reviewbot/rules/internal/engine"
)

const includeDir = "llvm/include/llvm/"

// header returns one of LLVM's headers, such as "IR/Constants.h", as it will be
// once the change has landed. It is nil where the LLVM version decides instead.
// A header costs a request, so a rule asks only about a changed line.
func (p *pass) header(name string) *cpp.Header {
	path := includeDir + name
	if p.Config.VersionPinned || p.AtBase && !p.isAtHand(name) {
		return nil
	}
	return engine.Once(p.Review, path, func() *cpp.Header {
		text, err := p.Change.Merged(path)
		if err != nil {
			return nil
		}
		header, _ := cpp.ParseHeader(text)
		return header
	})
}

// isAtHand tells whether a header has been read already. That is settled only
// at the base, which is read after every file's head.
func (p *pass) isAtHand(name string) bool {
	return p.Change.File(includeDir+name) != nil || slices.Contains(p.Change.TargetPaths(), includeDir+name)
}

// versionMacro matches the macros with which projects choose code by LLVM's version.
var versionMacro = regexp.MustCompile(`LLVM_\w*(VERSION|REVISION)|LLVM_\d|__has_include`)

// usesOtherIR tells whether names such as ConstantExpr and Instruction are SandboxIR's at n.
func (p *pass) usesOtherIR(n *cpp.Node) bool {
	return p.isUnder("SandboxIR/", "SandboxVectorizer/") || n.InNamespace("sandboxir")
}
