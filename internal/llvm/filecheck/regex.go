package filecheck

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// LLVM's regexes are POSIX extended ones over bytes, in which `\d` is a "d".
// Go's regexp reads another dialect, picks other submatches, has no
// back-references and cannot be held to a budget.

type op uint8

const (
	opSet op = iota // one byte of a set
	opSequence
	opChoice
	opLineStart
	opLineEnd
	opWordStart
	opWordEnd
)

const (
	unbounded      = 1 << 30
	maxRepeat      = 255
	maxRegexDepth  = 100
	maxRegexLength = 1 << 16
)

// node is a regex, repeated from min to max times.
type node struct {
	op       op
	min, max int
	set      byteSet
	children []*node

	// groups and multiline describe a whole regex, and are set on its root.
	groups    int
	multiline bool
}

func (n *node) once() bool { return n.min == 1 && n.max == 1 }

type regexParser struct {
	rest       string
	ignoreCase bool
	groups     int
	multiline  bool
}

var errRepetition = errors.New("nothing to repeat")

func parseRegex(source string, ignoreCase bool) (*node, error) {
	if len(source) > maxRegexLength {
		return nil, fmt.Errorf("%w: over %d bytes", ErrBudget, maxRegexLength)
	}
	p := regexParser{rest: source, ignoreCase: ignoreCase}
	root, err := p.choice(0)
	if err != nil {
		return nil, err
	}
	if p.rest != "" {
		return nil, errors.New("parentheses not balanced")
	}
	root.groups, root.multiline = p.groups, p.multiline
	return root, nil
}

func (p *regexParser) eat(token string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *regexParser) choice(depth int) (*node, error) {
	if depth > maxRegexDepth {
		return nil, fmt.Errorf("%w: over %d nested groups", ErrBudget, maxRegexDepth)
	}
	var branches []*node
	for more := true; more; more = p.eat("|") {
		branch := &node{op: opSequence, min: 1, max: 1}
		for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
			piece, err := p.repeated(depth)
			if err != nil {
				return nil, err
			}
			branch.children = append(branch.children, piece)
		}
		if len(branch.children) == 0 {
			return nil, errors.New("empty (sub)expression")
		}
		branches = append(branches, branch)
	}
	if len(branches) == 1 {
		return branches[0], nil
	}
	return &node{op: opChoice, min: 1, max: 1, children: branches}, nil
}

func (p *regexParser) atRepetition() bool {
	return p.rest != "" && (strings.ContainsAny(p.rest[:1], "*+?") || len(p.rest) > 1 && p.rest[0] == '{' && isDigit(p.rest[1]))
}

func (p *regexParser) repeated(depth int) (*node, error) {
	if p.atRepetition() {
		return nil, errRepetition
	}
	n, err := p.atom(depth)
	if err != nil {
		return nil, err
	}
	n.min, n.max = 1, 1
	switch {
	case !p.atRepetition():
	case n.op == opLineStart:
		err = errRepetition
	case p.eat("*"):
		n.min, n.max = 0, unbounded
	case p.eat("+"):
		n.max = unbounded
	case p.eat("?"):
		n.min = 0
	default:
		err = p.bounds(n)
	}
	return n, err
}

func (p *regexParser) bounds(n *node) error {
	body, rest, closed := strings.Cut(p.rest[1:], "}")
	if !closed {
		return errors.New("braces not balanced")
	}
	p.rest = rest
	low, high, ranged := strings.Cut(body, ",")
	n.min = repeatCount(low)
	switch {
	case !ranged:
		n.max = n.min
	case high == "":
		n.max = unbounded
	default:
		n.max = repeatCount(high)
	}
	if n.min < 0 || n.max < n.min {
		return errors.New("invalid repetition count")
	}
	return nil
}

// repeatCount returns -1 for what is not a count.
func repeatCount(digits string) int {
	count, err := strconv.ParseUint(digits, 10, 16)
	if err != nil || count > maxRepeat {
		return -1
	}
	return int(count)
}

func (p *regexParser) atom(depth int) (*node, error) {
	var set byteSet
	var err error
	switch {
	case p.eat("("):
		return p.group(depth)
	case p.eat("^"):
		return &node{op: opLineStart}, nil
	case p.eat("$"):
		return &node{op: opLineEnd}, nil
	case p.eat("[[:<:]]"):
		return &node{op: opWordStart}, nil
	case p.eat("[[:>:]]"):
		return &node{op: opWordEnd}, nil
	case p.eat("."):
		set.invert()
	case p.eat("["):
		set, err = p.bracket()
	default:
		set, err = p.ordinary()
	}
	p.multiline = p.multiline || set.has('\n')
	return &node{op: opSet, set: set}, err
}

func (p *regexParser) group(depth int) (*node, error) {
	p.groups++
	if p.eat(")") {
		return &node{op: opSequence}, nil
	}
	n, err := p.choice(depth + 1)
	if err == nil && !p.eat(")") {
		err = errors.New("parentheses not balanced")
	}
	return n, err
}

func (p *regexParser) ordinary() (set byteSet, err error) {
	if p.eat(`\`) {
		if p.rest == "" {
			return set, errors.New("trailing backslash")
		}
		if '1' <= p.rest[0] && p.rest[0] <= '9' || strings.HasPrefix(p.rest, "g{") {
			return set, errors.New("numbered back-references are not supported; use a [[variable]]")
		}
	}
	set.add(p.rest[0], p.rest[0])
	p.rest = p.rest[1:]
	if p.ignoreCase {
		set.foldCase()
	}
	return set, nil
}
