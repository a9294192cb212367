// Package isolate reviews and posts in a child process. A crash in C code, a
// stack overflow or exhausted memory then costs that one pull request, and
// shows which it was. The child asks its parent before every call to GitHub,
// so it can post nothing once the parent has died, stalled or lost its lease.
package isolate

import (
	"time"

	"reviewbot/ghclient"
	"reviewbot/internal/finding"
)

// Request is the parent's first message. Every later one is a Permit.
type Request struct {
	APIURL, CacheDir string
	// Login is the account that comments are posted as.
	Login string
	Ref   ghclient.Ref
	Head  string
	// Requested is set if a person asked for the review.
	Requested bool
	// SkipUnserved lists a file that GitHub keeps failing on as not checked, rather than fail the review.
	SkipUnserved bool
	// WithoutTests, if set, is why only the C++ is reviewed.
	WithoutTests finding.Text
	// Throttled leaves the comments unposted, as GitHub keeps refusing them for its secondary rate limit.
	Throttled bool
	// Pace is the pause between writes. After Timeout, the review posts what it has.
	Pace, Timeout time.Duration
	// Solver is the name or path of an SMT solver, or empty.
	Solver string
	// MemoryLimit is in bytes.
	MemoryLimit int64
}

func (r Request) tooSlow() finding.Problem {
	return finding.Problem("the review took longer than " + r.Timeout.String())
}

// Permit allows one call to GitHub.
type Permit struct {
	Token string
	// Deadline is set for a write.
	Deadline time.Time
}

// Result is a finished review.
type Result struct {
	// Title is the report in one line, and Text the whole of it in Markdown.
	Title, Text string
	// Fails tells whether the settings have a fail-on, and a finding reaches it or the review is incomplete.
	Fails bool
	// Findings counts by rule.
	Findings map[string]int
	// Notes say what is wrong with the settings, and what was left undone.
	Notes []finding.Text
	// Ended is set, even beside an error, unless the child was stopped or died.
	Ended bool
}

// message is what the child sends: a request for a Permit, until it is done.
type message struct {
	Write bool

	Done    bool
	Result  Result
	Failure *failure
}

// failure carries an error to the parent. With no field set but Message, it may pass by itself.
type failure struct {
	Message                                 string
	Resume                                  time.Time
	Secondary, Refused, HeadMoved, TimedOut bool
}
