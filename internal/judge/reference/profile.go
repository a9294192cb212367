package reference

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
)

// profileMatch is one profile's output, matched against the CHECK lines of one RUN line.
type profileMatch struct {
	referenceRun
	profile string
	// source holds the IR, and checked the directives.
	source, checked lit.Part
	checks          *filecheck.File

	output *Output
	lines  []string
	result filecheck.Result
	// alternatives holds a result for each of the output's Alternatives.
	alternatives []filecheck.Result

	// verdicts is in the order of the output.
	verdicts []*verdict
	// failsOnOwnBug says that a directive failed in a function where the profile breaks an invariant.
	failsOnOwnBug bool
}

func (p *profileMatch) input() Input {
	command := p.Chain[0]
	triple, _ := command.Option("mtriple")
	cpu, _ := command.Option("mcpu")
	return Input{Text: p.source.Text, Profile: p.profile, Triple: triple, CPU: cpu, Command: command}
}

func (p *profileMatch) match() (err error) {
	p.output, err = p.reference.Transform(p.input())
	if err != nil {
		return err
	}
	p.lines = strings.Split(strings.TrimSuffix(p.output.Text, "\n"), "\n")
	for _, text := range p.output.Alternatives {
		result, err := p.checks.Match(text)
		if err != nil {
			return err
		}
		p.alternatives = append(p.alternatives, result)
	}
	p.result, err = p.checks.Match(p.output.Text)
	return err
}

// isNearerThan compares a match with that of a newer profile. A bug that the newer
// one has fixed is no reason to pass over its mismatch.
func (p *profileMatch) isNearerThan(newer *profileMatch) bool {
	return p.satisfied() > newer.satisfied() && (!p.failsOnOwnBug || newer.failsOnOwnBug)
}

// satisfied counts the directives that come before their block's failure.
func (p *profileMatch) satisfied() int {
	count := 0
	for _, block := range p.result.Blocks {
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
func (p *profileMatch) functionsOn(first, last int) []Function {
	all := p.output.Functions
	all = all[sort.Search(len(all), func(i int) bool { return all[i].Last >= first }):]
	return all[:sort.Search(len(all), func(i int) bool { return all[i].First > last })]
}

// functionAt returns the function that holds a line, or the zero Function.
func (p *profileMatch) functionAt(line int) Function {
	if on := p.functionsOn(line, line); len(on) > 0 {
		return on[0]
	}
	return Function{}
}

// isPinned tells whether a failure is on one known line, and not somewhere in the rest of its block.
func isPinned(failure *filecheck.Failure) bool {
	return slices.Contains([]filecheck.Kind{filecheck.Next, filecheck.Same, filecheck.Empty, filecheck.Not}, failure.Directive.Kind)
}

// counterpart returns the line of the output that a failed directive was meant for: up to
// last, the first that holds the most of its words.
func (p *profileMatch) counterpart(failure *filecheck.Failure, last int) Line {
	best, bestScore := failure.InputLine, 0
	if !isPinned(failure) {
		wanted := map[string]bool{}
		for _, part := range failure.Directive.Parts {
			for _, word := range words(part.Text) {
				wanted[word] = wanted[word] || part.Kind == filecheck.Literal
			}
		}
		for number := failure.InputLine; number <= last; number++ {
			if score := countWanted(words(p.lines[number-1]), wanted); score > bestScore {
				best, bestScore = number, score
			}
		}
	}
	return Line{Number: best, Text: strings.TrimSpace(p.lines[best-1])}
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

func countWanted(words []string, wanted map[string]bool) int {
	slices.Sort(words)
	return len(slices.DeleteFunc(slices.Compact(words), func(word string) bool { return !wanted[word] }))
}

// alternativeSatisfies tells whether a release without a profile gets past a directive.
func (p *profileMatch) alternativeSatisfies(blockIndex int, d *filecheck.Directive) bool {
	return slices.ContainsFunc(p.alternatives, func(result filecheck.Result) bool {
		failure := result.Blocks[blockIndex].Failure
		return failure == nil || failure.Directive.Line > d.Line
	})
}
