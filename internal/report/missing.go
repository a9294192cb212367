package report

// The rules that say what a change's tests leave out.
const (
	RuleMissingNegative = "missing-negative-test"
	RuleMissingMultiUse = "missing-multi-use-test"
	RuleDroppedFlag     = "dropped-flag"
	RuleUndefinedTest   = "undefined-test"
	RuleUnaffectedTest  = "unaffected-test"
)
