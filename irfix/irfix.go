// Package irfix holds reviewbot's reference transforms: independent
// implementations of five LLVM passes, by which a test's CHECK lines are judged.
package irfix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/lit"
	"reviewbot/irfix/internal/ctordtor"
	"reviewbot/irfix/internal/dxil"
	"reviewbot/irfix/internal/gepswap"
	"reviewbot/irfix/internal/gisel"
	"reviewbot/irfix/internal/spirv"
)

var references = []*reference.Reference{
	ctordtor.Reference, dxil.Reference, gisel.Reference, spirv.Reference, gepswap.Reference,
}

// Reference describes one reference transform.
type Reference struct {
	// Name is that of the LLVM pass, and Aliases are other names that Transform accepts.
	Name    string
	Aliases []string
	Summary string
	// Profiles name the behaviours that the pass has had, oldest first.
	Profiles []string
}

// References lists the reference transforms.
func References() []Reference {
	var list []Reference
	for _, r := range references {
		list = append(list, Reference{r.Name, slices.Clone(r.Aliases), r.Summary, slices.Clone(r.Profiles)})
	}
	return list
}

// Options adjust a transform.
type Options struct {
	// Profile defaults to the newest.
	Profile string
	// Triple defaults to the module's, or else to the reference's usual one.
	Triple string
	// CPU is opt's -mcpu.
	CPU string
}

// Result is a transform's output.
type Result struct {
	Text string
	// Warnings name the functions that are not modelled, and the invariants that were broken.
	Warnings []string
}

// Transform applies the reference of a name to the text of an IR module.
func Transform(name, text string, options Options) (Result, error) {
	r, err := lookup(name)
	if err != nil {
		return Result{}, err
	}
	profile := cmp.Or(options.Profile, r.Profiles[len(r.Profiles)-1])
	if !slices.Contains(r.Profiles, profile) {
		return Result{}, fmt.Errorf("%s has no profile %q: choose one of %s", r.Name, profile, strings.Join(r.Profiles, ", "))
	}
	output, err := r.Transform(reference.Input{
		Text: text, Profile: profile, Triple: options.Triple, DefaultTriple: r.Triple, CPU: options.CPU,
	})
	if err != nil {
		return Result{}, err
	}
	result := Result{Text: output.Preamble + output.Text}
	for _, f := range output.Functions {
		if f.Unmodelled != "" {
			result.Warnings = append(result.Warnings, fmt.Sprintf("@%s is not modelled: %s", f.Name, f.Unmodelled))
		}
	}
	for _, violation := range output.Violations {
		result.Warnings = append(result.Warnings, fmt.Sprintf("line %d: %s", violation.Line, violation.Message))
	}
	return result, nil
}

func lookup(name string) (*reference.Reference, error) {
	var valid []string
	for _, r := range references {
		if name == r.Name || slices.Contains(r.Aliases, name) {
			return r, nil
		}
		valid = append(valid, fmt.Sprintf("%s (profiles %s)", r.Name, strings.Join(r.Profiles, ", ")))
	}
	return nil, fmt.Errorf("no reference is named %q: choose one of %s", name, strings.Join(valid, "; "))
}

// Select returns the reference that models a RUN line's command, or an error
// that says why none does. It is the review's entry point.
func Select(command lit.Command) (*reference.Reference, error) {
	for _, r := range references {
		if selected, err := r.Selected(command); err != nil {
			return nil, err
		} else if selected {
			return r, nil
		}
	}
	if passes, ok := command.Option("passes"); ok {
		return nil, reference.Unsupportedf("no reference models %s", "-passes="+passes)
	}
	return nil, reference.Unsupportedf("no reference models this use of %s", command.Tool)
}
