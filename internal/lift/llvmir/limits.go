package llvmir

// Limits that keep the work in proportion to an untrusted file. Real tests stay far below them.
const (
	maxBodyLines   = 20_000
	maxParams      = 256
	maxHeaderLines = 64
	// maxInlinedLength is that of an attribute group or metadata node, which is repeated at each use.
	maxInlinedLength = 1024
	// maxAddedLength bounds the bytes of one global that a pass adds, and the tokens of all that one function uses.
	maxAddedLength = 16 << 10
)

// Limits on the readings of one function's captures.
const (
	// maxSearchSteps bounds the search for bindings, and maxAttempts those parsed in search of one with the right types.
	maxSearchSteps = 10_000
	maxAttempts    = 32
	// maxReadings covers every order of five arguments.
	maxReadings = 120
)
