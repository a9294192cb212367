// Package cpprules holds the rules that read C++, one a file.
package cpprules

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"reviewbot/rules/internal/engine"
)

// Language lists the rules.
var Language = engine.NewLanguage(reader,
	alwaysTrueComment,
	assertConstant,
	assertOnlyVariable,
	assertSideEffect,
	bannedCall,
	bannedStd,
	builderResultCast,
	castIdiom,
	constexprDiscouraged,
	constexprRemoved,
	danglingTwine,
	danglingView,
	deprecatedAPI,
	droppedDebugLocation,
	dynCastDeref,
	elseAfterReturn,
	eraseWhileIterating,
	errorMessageStyle,
	insertAfterDef,
	insertAtPHI,
	insertPointUnchecked,
	invalidatedReference,
	mapSelfAssign,
	matchSpecificSamePattern,
	missingTest,
	narrowShift,
	negativeAsUnsigned,
	patternFailsAfterChange,
	phiPositionUnwrapped,
	privateConstantFold,
	rewriterBypassed,
	scalableSize,
	stalePoisonFlags,
	staticOverAnonymousNamespace,
	swappedFlag,
	ternaryStatement,
	uncheckedResult,
	undefPlaceholder,
	unmetPrecondition,
	unorderedIteration,
	unsequencedBuilderArgs,
	useAfterErase,
	useAfterMove,
	wideIntExtract,
)

type rule = engine.Rule[*pass]

var reader = engine.Reader[*pass]{Reads: isCpp, Open: open, Anonymise: withoutVariables}

func isCpp(file string) bool {
	return slices.Contains([]string{".cpp", ".h", ".cc", ".cxx", ".hpp"}, path.Ext(file))
}

var cppName = regexp.MustCompile(`[A-Za-z_]\w*\s*(\(|<|::)?`)

func withoutVariables(code string) string {
	return cppName.ReplaceAllStringFunc(code, func(name string) string {
		if strings.ContainsAny(name, "(<:") {
			return name
		}
		return "_"
	})
}
