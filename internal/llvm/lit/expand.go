package lit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	maxCommandLength = 64 << 10
	maxBranches      = 32
	maxDefinitions   = 256
	// maxExpansion bounds all the command lines of a test together.
	maxExpansion = 4 << 20
)

var (
	errTooLong   = fmt.Errorf("the command is longer than %d bytes", maxCommandLength)
	errExpansion = fmt.Errorf("the test's commands are longer than %d MiB in all", maxExpansion>>20)
	errBranches  = fmt.Errorf("the command has more than %d %%if branches", maxBranches)

	lineNumberPattern = regexp.MustCompile(`%\(line *(?:([+-]) *([0-9]{1,9}))?\)`)
)

func expandLineNumbers(text string, line int) string {
	if !strings.Contains(text, "%(line") {
		return text
	}
	return lineNumberPattern.ReplaceAllStringFunc(text, func(use string) string {
		m := lineNumberPattern.FindStringSubmatch(use)
		offset, _ := strconv.Atoi(m[1] + m[2]) // No digits is an offset of 0.
		return strconv.Itoa(line + offset)
	})
}

type substitution struct{ name, value string }

// substitutions holds a test's DEFINE lines so far, oldest first.
type substitutions []substitution

func (all *substitutions) define(text string) {
	name, value, ok := strings.Cut(text, "=")
	s := substitution{strings.TrimSpace(name), strings.TrimSpace(value)}
	if !ok || !strings.HasPrefix(s.name, "%{") {
		return
	}
	if i := slices.IndexFunc(*all, func(old substitution) bool { return old.name == s.name }); i >= 0 {
		(*all)[i] = s
	} else if len(*all) < maxDefinitions {
		*all = append(*all, s)
	}
}

// expand applies the newest first, so that a definition may use older ones.
func (all substitutions) expand(text string) (string, error) {
	for _, s := range slices.Backward(all) {
		if len(text)+strings.Count(text, s.name)*len(s.value) > maxCommandLength {
			return "", errTooLong
		}
		text = strings.ReplaceAll(text, s.name, s.value)
	}
	return text, nil
}

// expander turns a test's RUN lines into commands, in order.
type expander struct {
	defined substitutions
	spent   int
}

func (e *expander) runs(s statement) []Run {
	branches, err := s.branches()
	if e.spent > maxExpansion {
		err = errExpansion
	}
	if err != nil {
		return []Run{{Line: s.line, EndLine: s.endLine, Text: s.text, NotModelled: err.Error()}}
	}
	var runs []Run
	for _, b := range branches {
		run := Run{Line: s.line, EndLine: s.endLine, Conditions: b.conditions}
		if run.Text, err = e.defined.expand(strings.TrimSpace(b.text)); err != nil {
			e.spent += maxCommandLength
		} else {
			e.spent += len(run.Text)
			run.Pipelines, err = parseShell(run.Text)
		}
		if err != nil {
			run.NotModelled = err.Error()
		}
		if err != nil || len(run.Pipelines) > 0 {
			runs = append(runs, run)
		}
	}
	return runs
}

// branch is a command line under one outcome of each of its %if.
type branch struct {
	text       string
	conditions []string
}

func (s statement) branches() ([]branch, error) {
	switch {
	case s.unfinished:
		return nil, errors.New("the last RUN line ends in a backslash")
	case len(s.text) > maxCommandLength:
		return nil, errTooLong
	case strings.Count(s.text, "%if ") > maxBranches:
		return nil, errBranches
	}
	branches, rest, err := readBranches(s.text)
	if err == nil && rest != "" {
		err = errors.New("%} closes no %if")
	}
	return branches, err
}

// readBranches reads up to the end of text or to a "%}", with which rest then starts.
func readBranches(text string) (branches []branch, rest string, err error) {
	branches = []branch{{}}
	for {
		end := len(text)
		for _, token := range []string{"%if ", "%}"} {
			if i := strings.Index(text[:end], token); i >= 0 {
				end = i
			}
		}
		for i := range branches {
			branches[i].text += text[:end]
		}
		after, isIf := strings.CutPrefix(text[end:], "%if ")
		if !isIf {
			return branches, after, nil
		}
		var arms []branch
		if arms, text, err = readIf(after); err != nil {
			return nil, "", err
		}
		if len(branches)*len(arms) > maxBranches {
			return nil, "", errBranches
		}
		branches = combine(branches, arms)
	}
}

func readIf(text string) (arms []branch, rest string, err error) {
	condition, rest, _ := strings.Cut(text, "%{")
	condition = strings.TrimSpace(condition)
	then, rest, err := readArm(rest)
	if err != nil {
		return nil, "", err
	}
	otherwise := []branch{{}}
	if after, ok := strings.CutPrefix(strings.TrimSpace(rest), "%else"); ok {
		if after, ok = strings.CutPrefix(strings.TrimSpace(after), "%{"); !ok {
			return nil, "", errors.New("%else lacks its %{")
		}
		if otherwise, rest, err = readArm(after); err != nil {
			return nil, "", err
		}
	}
	return slices.Concat(
		combine([]branch{{conditions: []string{condition}}}, then),
		combine([]branch{{conditions: []string{"!(" + condition + ")"}}}, otherwise),
	), rest, nil
}

func readArm(text string) (branches []branch, rest string, err error) {
	branches, rest, err = readBranches(text)
	rest, closed := strings.CutPrefix(rest, "%}")
	if err == nil && !closed {
		err = errors.New("%if lacks its %{ or %}")
	}
	return branches, rest, err
}

func combine(heads, tails []branch) []branch {
	var all []branch
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, branch{head.text + tail.text, slices.Concat(head.conditions, tail.conditions)})
		}
	}
	return all
}
