package lit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// lit's own shell has quotes, pipes, lists and redirections, and little else:
// unlike in sh, parentheses and braces within a word are plain text.

var (
	operatorPattern = regexp.MustCompile(`^(?:\|\||&&|\|&|[|;]|&>>?|[0-9]?(?:>&|>>|>|<<|<)|&)`)
	// An option's "<…>" is taken as text, as in an unquoted -passes=print<scev>.
	parameterPattern = regexp.MustCompile(`^<[^\s%|&]*>`)

	compoundWords = []string{"if", "for", "while", "until", "case", "{", "function"}
)

type shellParser struct {
	rest      string
	pipelines []Pipeline
	pipeline  Pipeline
	command   Command
	words     []string
}

func parseShell(text string) ([]Pipeline, error) {
	p := shellParser{rest: text}
	for p.skipBlanks(); p.rest != ""; p.skipBlanks() {
		if err := p.next(); err != nil {
			return nil, err
		}
	}
	if len(p.words) > 0 || len(p.pipeline) > 0 {
		if err := p.operator(";"); err != nil {
			return nil, err
		}
	}
	return p.pipelines, nil
}

func (p *shellParser) skipBlanks() { p.rest = strings.TrimLeft(p.rest, " \t") }

func (p *shellParser) next() error {
	if operator := operatorPattern.FindString(p.rest); operator != "" {
		p.rest = p.rest[len(operator):]
		return p.operator(operator)
	}
	word, err := p.word()
	p.words = append(p.words, word)
	return err
}

func (p *shellParser) operator(operator string) error {
	switch operator {
	case "|&":
		p.command.Stderr = ToStdout
		return p.endCommand()
	case "|":
		return p.endCommand()
	case "&&", "||", ";":
		err := p.endCommand()
		p.pipelines, p.pipeline = append(p.pipelines, p.pipeline), nil
		return err
	case "&":
		return errors.New("a command runs in the background")
	}
	return p.redirect(operator)
}

func (p *shellParser) endCommand() error {
	if len(p.words) == 0 {
		return errors.New("a command is missing before or after an operator")
	}
	if first := p.words[0]; slices.Contains(compoundWords, first) || strings.HasPrefix(first, "(") {
		return errors.New("the line uses a compound shell command")
	}
	p.command.setWords(p.words)
	p.pipeline, p.command, p.words = append(p.pipeline, p.command), Command{}, nil
	return nil
}

func (p *shellParser) redirect(operator string) error {
	p.skipBlanks()
	target, err := p.word()
	if err != nil {
		return err
	}
	if target == "" {
		return fmt.Errorf("%s lacks its file", operator)
	}
	c := &p.command
	switch operator {
	case "<", "0<":
		c.Stdin = target
	case ">", "1>", ">>", "1>>":
		c.Stdout, c.appends = target, strings.HasSuffix(operator, ">>")
	case "2>", "2>>":
		c.Stderr = target
	case "2>&":
		c.Stderr = "&" + target
	case "&>", "&>>", ">&", "1>&":
		c.Stdout, c.Stderr, c.appends = target, ToStdout, operator == "&>>"
	default:
		return fmt.Errorf("the redirection %s is not modelled", operator)
	}
	return nil
}

func (p *shellParser) word() (string, error) {
	var word strings.Builder
	for p.rest != "" {
		text, length, err := wordPiece(p.rest, strings.HasPrefix(word.String(), "-"))
		if err != nil {
			return "", err
		}
		if length == 0 {
			break
		}
		word.WriteString(text)
		p.rest = p.rest[length:]
	}
	return word.String(), nil
}

var (
	errQuote        = errors.New("a quote is not closed")
	errSubstitution = errors.New("the line uses command substitution")
)

// wordPiece returns the value and the length of what s starts with; the length is 0 at the end of a word.
func wordPiece(s string, inOption bool) (text string, length int, err error) {
	switch c := s[0]; {
	case c == '\'':
		text, _, closed := strings.Cut(s[1:], "'")
		if !closed {
			return "", 0, errQuote
		}
		return text, len(text) + 2, nil
	case c == '"':
		return doubleQuoted(s)
	case c == '\\' && len(s) > 1:
		return s[1:2], 2, nil
	case c == '`' || strings.HasPrefix(s, "$("):
		return "", 0, errSubstitution
	case c == '<' && inOption:
		text = parameterPattern.FindString(s)
		return text, len(text), nil
	case strings.ContainsAny(s[:1], " \t|&;<>"):
		return "", 0, nil
	}
	return s[:1], 1, nil
}

func doubleQuoted(s string) (text string, length int, err error) {
	var value strings.Builder
	for i := 1; i < len(s); i++ {
		if s[i] == '"' {
			return value.String(), i + 1, nil
		}
		if strings.HasPrefix(s[i:], `\"`) || strings.HasPrefix(s[i:], `\\`) {
			i++
		}
		value.WriteByte(s[i])
	}
	return "", 0, errQuote
}
