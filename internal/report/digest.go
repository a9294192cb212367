package report

// TestDigest states what a change did to one test's generated CHECK lines.
// These are facts, not findings. Its lists are never nil.
type TestDigest struct {
	Path string `json:"path"`
	// Changed lists the functions whose checked output changed by more than names, the most grown first.
	Changed []OutputChange `json:"changed"`
	// Renamed names the functions in whose checks only values or registers were renamed.
	Renamed []string `json:"renamed"`
	// RemovedFunctions names the functions that the test no longer has.
	RemovedFunctions []string `json:"removed_functions"`
	// RemovedRuns holds the RUN lines that are gone, and not merely edited.
	RemovedRuns []string `json:"removed_runs"`
	// Untransformed names the new functions whose checked output equals their input.
	Untransformed []string `json:"untransformed"`
}

// OutputChange is one function's checked output under one prefix, before and after.
type OutputChange struct {
	Function string `json:"function"`
	Prefix   string `json:"prefix"`
	// Line is that of the function's label.
	Line int `json:"line"`
	// Before and After count instructions. Before is from the prefix that the same RUN line used, should that differ.
	Before int `json:"before"`
	After  int `json:"after"`
	// NewSpills and NewBranches count those that the output has gained, and NewCalls names what it calls more often.
	NewSpills   int      `json:"new_spills,omitempty"`
	NewBranches int      `json:"new_branches,omitempty"`
	NewCalls    []string `json:"new_calls,omitempty"`
}

// IsEmpty tells whether there is nothing to state.
func (d TestDigest) IsEmpty() bool {
	return len(d.Changed)+len(d.Renamed)+len(d.RemovedFunctions)+len(d.RemovedRuns)+len(d.Untransformed) == 0
}
