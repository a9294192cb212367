package cpprules

import (
	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

// debugRecordsRelease is the first release whose debug info is records and not intrinsics.
const debugRecordsRelease = 19

var phiPositionUnwrapped = &rule{
	ID:       "phi-position-unwrapped",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "PHI inserted at an instruction pointer that was a start-of-block position",
		Why: "The iterator from `getFirstNonPHIIt()` or `getFirstInsertionPt()` remembers that it means the start of " +
			"the block. A pointer, from `&*` or `getFirstNonPHI()`, does not, so the PHI can land behind debug " +
			"records. Pass the iterator untouched; builders take the block and the iterator.",
		Silent: "Machine IR, pointers used only for queries, other instructions than PHIs, and LLVM before 19.",
		Bad:    "Phi->insertBefore(&*BB->getFirstInsertionPt());",
		Good:   "Phi->insertBefore(BB->getFirstInsertionPt());",
	},
	Run: func(p *pass) {
		if p.Config.LLVMVersion < debugRecordsRelease {
			return
		}
		for _, at := range p.code.Positions() {
			isPointer := at.Unwrapped != nil || at.Source.IsCall("getFirstNonPHI")
			if at.Relation != flow.FirstNonPHI || !isPointer || firstLegalPoint(at) != "getFirstInsertionPt()" || at.Site.ConditionalOn(versionMacro) {
				continue
			}
			if inserted := at.Inserted(); len(inserted) == 0 || inserted[0].MayBe(api.PHI) != flow.Surely {
				continue
			}
			remark := p.reportPosition(at, "As a pointer, %s no longer means the start of the block, so with debug info the PHI can land behind debug records. Pass the iterator from `getFirstNonPHIIt()` or `getFirstInsertionPt()` untouched.", at.Source.Code())
			if at.Unwrapped == at.Arg && at.Builder == nil && !at.Site.IsCall("moveBefore") {
				remark.replace(at.Arg.Span, at.Arg.Operand().Operand().Text())
			}
		}
	},
}
