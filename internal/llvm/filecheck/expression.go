package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

const (
	maxExpressionLength = 4096
	maxNumberBits       = 4096
)

var errHugeNumber = fmt.Errorf("%w: a number of over %d bits", ErrBudget, maxNumberBits)

// expression is a constant, a variable, or a function of two operands.
type expression struct {
	constant    *big.Int
	variable    string
	format      numberFormat
	function    string
	left, right *expression
}

func (e *expression) impliedFormat() (numberFormat, error) {
	if e == nil {
		return numberFormat{}, nil
	}
	left, leftErr := e.left.impliedFormat()
	right, rightErr := e.right.impliedFormat()
	if left.verb != 0 && right.verb != 0 && left != right {
		return left, errors.New("the operands' formats differ, so the expression needs its own")
	}
	return cmp.Or(e.format, left, right), cmp.Or(leftErr, rightErr)
}

func (e *expression) evaluate(numbers map[string]*big.Int) (*big.Int, error) {
	switch {
	case e.constant != nil:
		return e.constant, nil
	case e.variable != "" && numbers[e.variable] == nil:
		return nil, undefinedVariable(e.variable)
	case e.variable != "":
		return numbers[e.variable], nil
	}
	left, leftErr := e.left.evaluate(numbers)
	right, rightErr := e.right.evaluate(numbers)
	if err := cmp.Or(leftErr, rightErr); err != nil {
		return nil, err
	}
	return apply(e.function, left, right)
}

func undefinedVariable(name string) error { return errors.New("undefined variable: " + name) }

var functions = []string{"add", "sub", "mul", "div", "min", "max"}

func apply(function string, left, right *big.Int) (*big.Int, error) {
	if max(left.BitLen(), right.BitLen()) > maxNumberBits {
		return nil, errHugeNumber
	}
	switch function {
	case "add":
		return new(big.Int).Add(left, right), nil
	case "sub":
		return new(big.Int).Sub(left, right), nil
	case "mul":
		return new(big.Int).Mul(left, right), nil
	case "div":
		if right.Sign() == 0 {
			return nil, errors.New("division by zero")
		}
		return new(big.Int).Quo(left, right), nil
	}
	if (left.Cmp(right) < 0) == (function == "min") {
		return left, nil
	}
	return right, nil
}

type expressionParser struct {
	*patternParser
	rest string
}

func (p *patternParser) parseExpression(source string) (*expression, error) {
	if len(source) > maxExpressionLength {
		return nil, fmt.Errorf("%w: an expression of over %d bytes", ErrBudget, maxExpressionLength)
	}
	parser := expressionParser{patternParser: p, rest: source}
	e, err := parser.sum()
	if err == nil && parser.rest != "" {
		err = fmt.Errorf("unexpected %q in an expression", parser.rest)
	}
	return e, err
}

func (p *expressionParser) eat(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, blanks), token)
	return found
}

func (p *expressionParser) sum() (*expression, error) {
	left, err := p.operand()
	for err == nil {
		switch {
		case p.eat("+"):
			left = &expression{function: "add", left: left}
		case p.eat("-"):
			left = &expression{function: "sub", left: left}
		default:
			return left, nil
		}
		left.right, err = p.operand()
	}
	return nil, err
}

// sumUntil reads a sum and the token that must follow it.
func (p *expressionParser) sumUntil(token string) (*expression, error) {
	e, err := p.sum()
	if err == nil && !p.eat(token) {
		err = fmt.Errorf("missing %q in an expression", token)
	}
	return e, err
}

func (p *expressionParser) operand() (*expression, error) {
	if p.eat("(") {
		return p.sumUntil(")")
	}
	sigil := ""
	if p.rest != "" && strings.ContainsAny(p.rest[:1], "-$@") {
		sigil, p.rest = p.rest[:1], p.rest[1:]
	}
	word, rest := cutWhile(p.rest, isNameByte)
	word, p.rest = sigil+word, rest
	switch {
	case word == "@LINE" && p.line > 0:
		return &expression{constant: big.NewInt(int64(p.line)), format: unsigned}, nil
	case !isVariableName(word):
		value, err := readNumber(word, 0)
		return &expression{constant: value}, err
	case p.eat("("):
		return p.call(word)
	}
	return p.variable(word)
}

func (p *expressionParser) call(function string) (*expression, error) {
	if !slices.Contains(functions, function) {
		return nil, fmt.Errorf("call to undefined function %s", function)
	}
	left, err := p.sumUntil(",")
	if err != nil {
		return nil, err
	}
	right, err := p.sumUntil(")")
	return &expression{function: function, left: left, right: right}, err
}

func (p *expressionParser) variable(name string) (*expression, error) {
	declared, ok := p.numbers[name]
	if !ok {
		declared = declaration{format: unsigned}
		p.numbers[name] = declared
	}
	if p.line > 0 && declared.line == p.line {
		return nil, fmt.Errorf("numeric variable %s is defined earlier in the same directive", name)
	}
	return &expression{variable: name, format: declared.format}, nil
}
