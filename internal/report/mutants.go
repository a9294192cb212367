package report

// Mutants counts the mutants of one changed function, under all its RUN lines. Each number is a part of the one before.
type Mutants struct {
	Path string `json:"path"`
	// Function has no @.
	Function string `json:"function"`
	Tried    int    `json:"tried"`
	// Transformed counts those that the passes changed, and Judged those of them that are modelled.
	Transformed int `json:"transformed"`
	Judged      int `json:"judged"`
	Refuted     int `json:"refuted"`
}

// The rules that need a build of the change.
const (
	RuleFails            = "check-fails"
	RuleMutantMiscompile = "mutant-miscompile"
	RuleMutantCrash      = "mutant-crash"
)

// NeedsBuild tells whether a rule runs only if the user names a build.
func NeedsBuild(rule string) bool {
	return rule == RuleFails || rule == RuleMutantMiscompile || rule == RuleMutantCrash
}
