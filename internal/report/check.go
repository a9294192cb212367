package report

import "reviewbot/internal/finding"

// Check is the verdict on the CHECK lines of one function under one RUN line.
type Check struct {
	Path string `json:"path"`
	// RunLine is the line on which the RUN command starts.
	RunLine int `json:"run_line"`
	// Function has no @, and is empty for a verdict on the whole RUN line.
	Function string  `json:"function"`
	Method   Method  `json:"method"`
	Profile  string  `json:"profile"`
	Verdict  Verdict `json:"verdict"`
	// By is set for a verdict of confirmed.
	By     Proof        `json:"by,omitempty"`
	Detail finding.Text `json:"detail"`
}

// Proof is how a verdict of confirmed was earned.
type Proof string

// The proofs.
const (
	ByReference  Proof = "reference"
	ByExhaustion Proof = "exhaustion"
	BySolver     Proof = "solver"
)

// Method is how CHECK lines were judged.
type Method string

// The methods.
const (
	Reference  Method = "reference"
	Refinement Method = "refinement"
)

// Verdict is the outcome of a check.
type Verdict string

// The verdicts.
const (
	// Confirmed means that the reference's output matches, or that every input was tried.
	Confirmed Verdict = "confirmed"
	Refuted   Verdict = "refuted"
	// NoCounterexample means that inputs were tried, but not all.
	NoCounterexample Verdict = "no-counterexample"
	NotModelled      Verdict = "not-modelled"
)

// The rules that judging CHECK lines raises.
const (
	RuleMismatch   = "check-mismatch"
	RuleInvariant  = "transform-invariant"
	RuleMiscompile = "check-miscompile"
)
