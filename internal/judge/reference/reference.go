// Package reference judges CHECK lines by the output of a [Reference], an independent
// implementation of the pass that the RUN line selects. Package irfix has the implementations.
package reference

import (
	"errors"
	"fmt"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
)

// PreFix is the profile that reproduces the bug which a change fixed. It never judges a test.
const PreFix = "pre-fix"

// Reference is an independent implementation of one LLVM pass.
type Reference struct {
	// Name is the pass's own, and Aliases are its others.
	Name    string
	Aliases []string
	Summary string
	// Profiles name the behaviours that the pass has had, oldest first.
	Profiles []string
	// Triple is the usual target, or empty if the pass needs none.
	Triple string

	// Sources are pieces of the paths of the code that decides the pass's output.
	Sources []string
	// Test is the path of a test in LLVM's repository that is known to match a profile.
	Test string

	// Selected tells whether a command runs the pass. The error is set if it does more than is modelled.
	Selected func(lit.Command) (bool, error)
	// Transform applies the pass to the text of a module.
	Transform func(Input) (*Output, error)
	// Prints tells whether the output holds the kind of line that a directive looks for.
	Prints func(*filecheck.Directive) bool
	// Excerpt says that the output leaves out much of what the real tool prints.
	Excerpt bool
	// Caveat qualifies a confirmed verdict.
	Caveat finding.Text
}

// ReleasedProfiles returns the profiles that may judge a test, newest first.
func (r *Reference) ReleasedProfiles() []string {
	profiles := slices.DeleteFunc(slices.Clone(r.Profiles), func(name string) bool { return name == PreFix })
	slices.Reverse(profiles)
	return profiles
}

// Input is a module, and how to transform it.
type Input struct {
	Text    string
	Profile string
	// Triple overrides the module's, and DefaultTriple stands in if neither is given.
	Triple, DefaultTriple string
	CPU                   string
	// Command is the RUN line's, or zero when there is none.
	Command lit.Command
}

// Output is what a reference prints, and how far that can be trusted.
type Output struct {
	// Preamble is shown to people before Text. CHECK lines are matched against Text alone.
	Preamble, Text string
	// Functions are in the order of Text.
	Functions []Function
	// Violations are the invariants that the transform broke on this input.
	Violations []Violation
	// Excuse says why LLVM may satisfy a directive that a line of Text does not, or is empty. It may be nil.
	Excuse func(d *filecheck.Directive, line Line) finding.Text
	// Alternatives are what releases without a profile may print in place of Text.
	Alternatives []string
}

// Line is one line of an Output's Text. Number counts from 1.
type Line struct {
	Number int
	Text   string
}

// Function is one function's lines in an Output's Text.
type Function struct {
	Name        string
	First, Last int
	// Unmodelled says why the lines can neither confirm nor refute, and Doubt
	// why they can only confirm.
	Unmodelled, Doubt finding.Text
}

// Violation is a broken invariant.
type Violation struct {
	Function string
	// Line is in the input.
	Line int
	// Message says what goes wrong, and then what to do.
	Message finding.Text
}

// Unsupported is the error for what a reference does not model. It is a phrase for a verdict.
type Unsupported finding.Text

func (u Unsupported) Error() string { return string(u) }

// Unsupportedf formats an Unsupported as finding.Textf does.
func Unsupportedf(format string, args ...any) error {
	return Unsupported(finding.Textf(format, args...))
}

// Reason words an error for a verdict.
func Reason(err error) finding.Text {
	if unsupported, ok := errors.AsType[Unsupported](err); ok {
		return finding.Text(unsupported)
	}
	return finding.Code(fmt.Sprint(err))
}

// ErrUnreadable and ErrLimit mark an input on which a reference could not finish.
var (
	ErrUnreadable = errors.New("the IR cannot be read")
	ErrLimit      = errors.New("the input is over the references' limit")
)
