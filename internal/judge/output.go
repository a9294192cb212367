package judge

import "reviewbot/internal/llvm/ir"

// WithBuild is the Means of a finding that takes a build of the change to see.
const WithBuild = "llvm-bin"

// WithSolver is the Means of a finding that only a solver found.
const WithSolver = "solver"

// Output is what a build really prints under a RUN line. It is judged in the place of the CHECK lines.
type Output struct {
	Text string
	// Release is the build's, and Options say how to read its IR.
	Release int
	Options ir.Options
	// CheckLines gives, for a line of Text, the CHECK line of the test that matched it.
	CheckLines map[int]int
	// Base returns the output of a build without the change, or nil if there is none.
	Base func() *Output
}
