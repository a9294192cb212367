package cpprules

import (
	"path"
	"regexp"
	"slices"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/rules/internal/engine"
)

const includeDir = "llvm/include/"

// library returns the declarations of the release, under those of the headers that the change edits.
func library(s *engine.Source) *api.Library {
	edited := engine.Once(s.Review, "edited headers", func() (headers []*api.Header) {
		for _, file := range s.Change.Files {
			if path.Ext(file.Path) != ".h" || file.Partial || len(s.Change.Files) == 1 || !s.Config.For(file.Path).IsOn(readsHeaders) {
				continue
			}
			// A header that cannot be read is listed as skipped by its own review.
			if text, err := file.Head(); err == nil {
				headers = appendHeader(headers, file.Path, text)
			}
		}
		return headers
	})
	return api.NewLibrary(s.Config.LLVMVersion, edited...)
}

// readsHeaders is a rule that is on for just the headers that declare an API, and not for test inputs or foreign code.
const readsHeaders = "deprecated-api"

func appendHeader(headers []*api.Header, file, text string) []*api.Header {
	if header, err := api.ParseHeader(file, text); err == nil {
		return append(headers, header)
	}
	return headers
}

// header returns one of LLVM's headers, such as "llvm/IR/Constants.h", as it will be
// once the change has landed. It is nil where the LLVM version decides instead.
// A header costs a request, so a rule asks only about a changed line.
func (p *pass) header(name string) *api.Header {
	file := includeDir + name
	if p.Config.VersionPinned || p.AtBase && !p.isAtHand(name) {
		return nil
	}
	return engine.Once(p.Review, file, func() *api.Header {
		text, err := p.Change.Merged(file)
		if err != nil {
			return nil
		}
		header, _ := api.ParseHeader(file, text)
		return header
	})
}

// onTarget returns how the source resolves with the target branch's version of a header, where that is at hand.
func (p *pass) onTarget(name string) *api.Info {
	if header := p.header(name); header != nil {
		return p.code.Under(header)
	}
	return p.code.Info
}

// isAtHand tells whether a header has been read already. That is settled only
// at the base, which is read after every file's head.
func (p *pass) isAtHand(name string) bool {
	return p.Change.File(includeDir+name) != nil || slices.Contains(p.Change.TargetPaths(), includeDir+name)
}

// versionMacro matches the macros with which projects choose code by LLVM's version.
var versionMacro = regexp.MustCompile(`LLVM\w*(VERSION|REVISION|MAJOR)|LLVM_?\d|__has_include`)

// usesOtherIR tells whether names such as ConstantExpr and Instruction are SandboxIR's at n.
func (p *pass) usesOtherIR(n *syntax.Node) bool {
	return p.code.Project == api.SandboxIR || n.InNamespace("sandboxir")
}
