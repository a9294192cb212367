package llvmir

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/pattern"
	"reviewbot/internal/llvm/ir"
)

// binding says what each name that a draft uses, but does not define, stands for.
type binding struct {
	// params holds, for each of the input's parameters, the name that stands for it, or nothing.
	params []string
	// blocks maps names to labels.
	blocks map[string]string
}

// implicitEntry is the label of a first block that has none.
const implicitEntry = "(entry)"

// freeNames returns the names of a kind that are used but not defined, in order of first use.
func (d *draft) freeNames(kind tokenKind) []string {
	seen := map[string]bool{}
	for _, t := range d.params {
		seen[t.text] = seen[t.text] || t.kind == value
	}
	for _, l := range d.body {
		if l.isLabel() || l.definesValue() {
			seen[l.at(0).text] = true
		}
	}
	var free []string
	for _, l := range d.body {
		for _, t := range l.tokens {
			if t.kind == kind && !seen[t.text] {
				seen[t.text] = true
				free = append(free, t.text)
			}
		}
	}
	return free
}

// printedParams returns the names of a function's parameters as opt prints them, and the next free number.
func printedParams(f *ir.Function) (names []string, next int) {
	for _, param := range f.Params {
		name := param.Name
		if name == "" {
			name, next = strconv.Itoa(next), next+1
		}
		names = append(names, name)
	}
	return names, next
}

// isNamedAfter tells whether a name in the CHECK lines is, or was made from, a printed one.
func isNamedAfter(name, printed string) bool {
	if !pattern.HasHole(name) {
		return name == printed
	}
	variable := pattern.Variable(name)
	return variable == variableFor(printed) || variable == strings.ToUpper(punctuationToUnderscore.Replace(printed))
}

// bindBlocks matches the captured names of blocks with the labels, which formats before version 5 spell out.
func (d *draft) bindBlocks() map[string]string {
	var labels []string
	byVariable := map[string][]string{}
	if !d.body[0].isLabel() {
		_, number := printedParams(d.input)
		labels = append(labels, implicitEntry)
		byVariable[variableFor(strconv.Itoa(number))] = []string{implicitEntry}
	}
	for _, l := range d.body {
		if variable, ok := variableOfUses(l); ok {
			labels = append(labels, l.at(0).text)
			byVariable[variable] = append(byVariable[variable], l.at(0).text)
		}
	}
	bound, taken := map[string]string{}, map[string]bool{}
	var unmatched []string
	for _, name := range d.freeNames(block) {
		variable := pattern.Variable(name)
		if !pattern.HasHole(name) {
			variable = variableFor(name)
		}
		if matches := byVariable[variable]; len(matches) == 1 {
			bound[name], taken[matches[0]] = matches[0], true
		} else {
			unmatched = append(unmatched, name)
		}
	}
	labels = slices.DeleteFunc(labels, func(label string) bool { return taken[label] })
	d.bindByElimination(bound, unmatched, labels)
	return bound
}

// variableOfUses returns the variable by which a label's block is used, if the label itself does not have it.
func variableOfUses(l line) (string, bool) {
	if !l.isLabel() {
		return "", false
	}
	label := l.at(0).text
	if !pattern.HasHole(label) {
		return variableFor(label), true
	}
	// A leading dot becomes DOT only after a %.
	rest, ok := strings.CutPrefix(pattern.Variable(label), "_")
	return "DOT" + rest, ok
}

// bindByElimination gives the labels that are left to the names that are left, in order.
func (d *draft) bindByElimination(bound map[string]string, names, labels []string) {
	targets := d.branchTargets()
	for _, name := range names {
		// Only a phi can name the first block.
		first := 0
		if len(labels) > 0 && targets[name] && (labels[0] == implicitEntry || labels[0] == d.body[0].at(0).text) {
			first = 1
		}
		if first >= len(labels) {
			continue
		}
		bound[name] = labels[first]
		if bound[name] != implicitEntry {
			d.doubt = cmp.Or(d.doubt, finding.Textf("the CHECK lines do not say which block %s is", asWritten(name)))
		}
		labels = slices.Delete(labels, first, first+1)
	}
}

func (d *draft) branchTargets() map[string]bool {
	targets := map[string]bool{}
	for _, l := range d.body {
		for i, t := range l.tokens {
			if t.kind == block && l.at(i-1).is("label") {
				targets[t.text] = true
			}
		}
	}
	return targets
}

// checkRecaptures looks for a capture that an edit by hand has made of a value
// that another names already. Taking it for a spare argument would be wrong.
func (d *draft) checkRecaptures(free []string) {
	printed, _ := printedParams(d.input)
	spare := map[string]int{}
	for _, param := range printed {
		spare[variableFor(param)]++
	}
	taken := map[string]bool{}
	for _, l := range d.body {
		if l.definesValue() {
			taken[pattern.Variable(l.at(0).text)] = true
		}
	}
	for _, name := range free {
		variable := pattern.Variable(name)
		if variable != "" && spare[variable] <= 0 && taken[variable] {
			d.giveUp("the CHECK lines do not say which value %s is", asWritten(name))
		}
		spare[variable]--
		taken[variable] = true
	}
}

// paramBindings yields ways to make free names stand for different parameters, the likeliest first.
func (d *draft) paramBindings(free []string) iter.Seq[[]string] {
	printed, _ := printedParams(d.input)
	bound := make([]string, len(printed))
	// Names that match a parameter choose first.
	free = slices.Clone(free)
	slices.SortStableFunc(free, func(a, b string) int { return rankByName(a, printed) - rankByName(b, printed) })
	steps := 0
	return func(yield func([]string) bool) {
		var bind func(rest []string) bool
		bind = func(rest []string) bool {
			if len(rest) == 0 {
				return yield(slices.Clone(bound))
			}
			for _, i := range d.candidates(rest[0], printed) {
				steps++
				if bound[i] != "" {
					continue
				}
				bound[i] = rest[0]
				if steps > maxSearchSteps || !bind(rest[1:]) {
					return false
				}
				bound[i] = ""
			}
			return true
		}
		bind(free)
	}
}

func rankByName(name string, printed []string) int {
	if slices.ContainsFunc(printed, func(p string) bool { return isNamedAfter(name, p) }) {
		return 0
	}
	return 1
}

// candidates returns the parameters that a free name may stand for: those that it is named after, then the rest.
func (d *draft) candidates(name string, printed []string) []int {
	var named, others []int
	for i, param := range printed {
		switch {
		case isNamedAfter(name, param):
			named = append(named, i)
		case pattern.Variable(name) != "" && pattern.Holes(name) == 1:
			others = append(others, i)
		}
	}
	return append(named, others...)
}
