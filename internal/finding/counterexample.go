package finding

// Counterexample is an input on which an output does what its source may not. Values are IR constants.
type Counterexample struct {
	Kind string `json:"kind"`
	// Place is the part of the two outcomes that differs, with its Address if that is memory.
	Place   string `json:"place"`
	Address string `json:"address,omitempty"`
	// Weakness is set for a kind of difference that LLVM often accepts.
	Weakness string `json:"weakness,omitempty"`

	Arguments         []Argument   `json:"arguments"`
	Memory            []Memory     `json:"memory"`
	Calls             []CallEffect `json:"calls"`
	VScale            int          `json:"vscale,omitempty"`
	FlushesSubnormals bool         `json:"flushes_subnormals,omitempty"`

	Source Outcome `json:"source"`
	Target Outcome `json:"target"`
	// Instruction is the target's that is at fault. Faults are what made poison, then what was undefined.
	Instruction string   `json:"instruction,omitempty"`
	Faults      []string `json:"faults,omitempty"`
}

// Argument is the value of one parameter.
type Argument struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Memory is a value that a function found in memory, at its start or after a call overwrote it.
type Memory struct {
	Address   string `json:"address"`
	Type      string `json:"type"`
	Value     string `json:"value"`
	AfterCall int    `json:"after_call,omitempty"`
}

// CallEffect is one thing that a callee does.
type CallEffect struct {
	// Callee is empty for an indirect call.
	Callee string `json:"callee"`
	Effect string `json:"effect"`
	Value  string `json:"value,omitempty"`
	// Argument is the one that it returns, from 1.
	Argument int `json:"argument,omitempty"`
}

// Outcome is what one function does.
type Outcome struct {
	Ending string `json:"ending"`
	Result string `json:"result,omitempty"`
	// Call and Value are the call, and the lane or byte, at which the two differ.
	Call  string `json:"call,omitempty"`
	Value string `json:"value,omitempty"`
}
