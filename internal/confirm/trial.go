package confirm

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/reference"
)

// trial is one profile's output, matched against the CHECK lines of one RUN line.
type trial struct {
	referenceRun
	profile string
	// source holds the IR, and checked the directives.
	source, checked lit.Part
	checks          *filecheck.File

	output *reference.Output
	lines  []string
	result filecheck.Result
	// alternatives holds a result for each of the output's Alternatives.
	alternatives []filecheck.Result

	// verdicts is in the order of the output.
	verdicts []*verdict
	// failsOnOwnBug says that a directive failed in a function where the profile breaks an invariant.
	failsOnOwnBug bool
}

func (t *trial) input() reference.Input {
	command := t.Chain[0]
	triple, _ := command.Option("mtriple")
	cpu, _ := command.Option("mcpu")
	return reference.Input{Text: t.source.Text, Profile: t.profile, Triple: triple, CPU: cpu, Command: command}
}

func (t *trial) match() (err error) {
	if t.output, err = t.reference.Transform(t.input()); err != nil {
		return err
	}
	t.lines = strings.Split(strings.TrimSuffix(t.output.Text, "\n"), "\n")
	for _, text := range t.output.Alternatives {
		result, err := t.checks.Match(text)
		if err != nil {
			return err
		}
		t.alternatives = append(t.alternatives, result)
	}
	t.result, err = t.checks.Match(t.output.Text)
	return err
}

// isNearerThan compares a trial with that of a newer profile. A bug that the newer
// one has fixed is no reason to pass over its mismatch.
func (t *trial) isNearerThan(newer *trial) bool {
	return t.satisfied() > newer.satisfied() && (!t.failsOnOwnBug || newer.failsOnOwnBug)
}

// satisfied counts the directives that come before their block's failure.
func (t *trial) satisfied() int {
	count := 0
	for _, block := range t.result.Blocks {
		switch {
		case block.Failure == nil:
			count += 1 + len(block.Directives)
		case block.Failure.Directive != block.Label:
			count += 1 + max(0, slices.Index(block.Directives, block.Failure.Directive))
		}
	}
	return count
}

// functionsOn returns the functions that have a line from first to last.
func (t *trial) functionsOn(first, last int) []reference.Function {
	all := t.output.Functions
	all = all[sort.Search(len(all), func(i int) bool { return all[i].Last >= first }):]
	return all[:sort.Search(len(all), func(i int) bool { return all[i].First > last })]
}

// functionAt returns the function that holds a line, or the zero Function.
func (t *trial) functionAt(line int) reference.Function {
	if on := t.functionsOn(line, line); len(on) > 0 {
		return on[0]
	}
	return reference.Function{}
}

// isPinned tells whether a failure is on one known line, and not somewhere in the rest of its block.
func isPinned(failure *filecheck.Failure) bool {
	return slices.Contains([]filecheck.Kind{filecheck.Next, filecheck.Same, filecheck.Empty, filecheck.Not}, failure.Directive.Kind)
}

// counterpart returns the line of the output that a failed directive was meant for: up to
// last, the first that holds the most of its words.
func (t *trial) counterpart(failure *filecheck.Failure, last int) reference.Line {
	best, bestScore := failure.InputLine, 0
	if !isPinned(failure) {
		wanted := map[string]bool{}
		for _, part := range failure.Directive.Parts {
			for _, word := range words(part.Text) {
				wanted[word] = wanted[word] || part.Kind == filecheck.Literal
			}
		}
		for number := failure.InputLine; number <= last; number++ {
			if score := countWanted(words(t.lines[number-1]), wanted); score > bestScore {
				best, bestScore = number, score
			}
		}
	}
	return reference.Line{Number: best, Text: strings.TrimSpace(t.lines[best-1])}
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

func countWanted(words []string, wanted map[string]bool) int {
	slices.Sort(words)
	return len(slices.DeleteFunc(slices.Compact(words), func(word string) bool { return !wanted[word] }))
}

// alternativeSatisfies tells whether a release without a profile gets past a directive.
func (t *trial) alternativeSatisfies(blockIndex int, d *filecheck.Directive) bool {
	return slices.ContainsFunc(t.alternatives, func(result filecheck.Result) bool {
		failure := result.Blocks[blockIndex].Failure
		return failure == nil || failure.Directive.Line > d.Line
	})
}
