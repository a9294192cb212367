// Package litrules holds the rules that read lit tests, one a file.
package litrules

import "reviewbot/rules/internal/engine"

// Language lists the rules.
var Language = engine.NewLanguage(engine.Reader[*pass]{Reads: mayBeTest, Open: open},
	checkDirectiveTypo,
	checkFunctionUnchecked,
	checkPrefixDead,
	checksNeverRun,
	expectedNeverVerified,
	finalNewline,
	generatedChecks,
	requiresAsserts,
	requiresTarget,
	requiresUnknownFeature,
	runLineFlags,
	runLineRepeated,
	testBranchOnUndef,
	testClutter,
	testStrayOutput,
	testUnnamedValues,
	typedPointer,
)

type rule = engine.Rule[*pass]
