package config

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"reviewbot"
	"reviewbot/internal/finding"
)

// OldestLLVM is the first release that the rules' tables describe.
const OldestLLVM = 13

// Error is a mistake in a settings file.
type Error struct {
	File    string
	Line    int
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Problem) }

// Default returns the settings of config.yaml for the given rules.
func Default(rules []Rule) *Config {
	c := &Config{known: rules}
	if err := c.Load("config.yaml", reviewbot.DefaultSettings); err != nil {
		panic(err) // The file is embedded, so any test would have shown this.
	}
	return c
}

// Load lays a settings file over c. Its error is an *Error, and leaves c unchanged.
func (c *Config) Load(name, text string) error {
	next := *c
	next.Rules, next.Paths = nil, nil
	if err := next.decode(text); err != nil {
		located := explain(err)
		located.File = name
		return located
	}
	next.Rules = slices.Concat(c.Rules, next.Rules)
	next.Paths = slices.Concat(c.Paths, next.Paths)
	*c = next
	return nil
}

func (c *Config) decode(text string) error {
	file, err := parser.ParseBytes([]byte(text), 0)
	if err != nil {
		return err
	}
	for _, document := range file.Docs {
		if document.Body == nil {
			continue
		}
		if err := yaml.NodeToValue(document.Body, c, yaml.Strict(), yaml.CustomUnmarshaler(deferSeverity)); err != nil {
			return err
		}
		if err := c.validate(document.Body); err != nil {
			return err
		}
	}
	return nil
}

// deferSeverity marks a bad severity, for validate to report with its line.
func deferSeverity(severity *finding.Severity, text []byte) error {
	var name string
	if yaml.Unmarshal(text, &name) != nil || severity.UnmarshalText([]byte(name)) != nil {
		*severity = invalidSeverity
	}
	return nil
}

const invalidSeverity = finding.Never + 1

func (c *Config) validate(document ast.Node) error {
	type requirement struct {
		holds        bool
		key, problem string
	}
	requirements := []requirement{
		{c.LLVMVersion >= OldestLLVM, "llvm-version", fmt.Sprintf("must be %d or later", OldestLLVM)},
		{c.Caps.Inline >= 0, "caps.inline", "must not be negative"},
		{c.Caps.Nits >= 0, "caps.nits", "must not be negative"},
		{c.Trigger == Always || c.Trigger == OnRequest, "trigger", "must be always or on-request"},
		{c.FailOn != invalidSeverity, "fail-on", "must be error, warning, nit or never"},
	}
	for i, entry := range c.Paths {
		requirements = append(requirements, requirement{len(entry.Match) > 0, fmt.Sprintf("paths[%d]", i), "needs `match`"})
	}
	for i, pattern := range c.ExtraRefinementOptions {
		_, err := path.Match(pattern, "")
		requirements = append(requirements, requirement{err == nil, fmt.Sprintf("extra-refinement-options[%d]", i), "is not a valid pattern"})
	}
	for i, call := range c.BannedCalls {
		key := fmt.Sprintf("banned-calls[%d]", i)
		requirements = append(requirements,
			requirement{call.Name != "", key, "needs `name`"},
			requirement{call.Severity < finding.Never, key + ".severity", "must be error, warning or nit"})
	}
	for _, r := range requirements {
		if !r.holds {
			return errorAt(find(document, r.key), r.key+" "+r.problem)
		}
	}
	return c.validateRuleNames()
}

func (c *Config) validateRuleNames() error {
	names := c.ruleIDs()
	for _, rule := range c.known {
		names = append(names, rule.Group)
	}
	all := slices.Clone(c.Rules)
	for _, entry := range c.Paths {
		all = append(all, entry.Rules...)
	}
	for _, choice := range all {
		if err := checkName("rule", choice.name, names); err != nil {
			return &Error{Line: choice.line, Problem: err.Error()}
		}
	}
	return nil
}

func checkName(kind, name string, valid []string) error {
	if slices.Contains(valid, name) {
		return nil
	}
	return Unknown(kind, name, valid)
}

// find returns the node at a key such as caps.nits, or else the document.
func find(document ast.Node, key string) ast.Node {
	if path, err := yaml.PathString("$." + key); err == nil {
		if node, err := path.FilterNode(document); err == nil && node != nil {
			return node
		}
	}
	return document
}

func errorAt(node ast.Node, problem string) *Error {
	return &Error{Line: lineOf(node), Problem: problem}
}

func lineOf(node ast.Node) int { return node.GetToken().Position.Line }

// explain puts the YAML library's errors on one line and in the file's terms.
func explain(err error) *Error {
	if ours, ok := errors.AsType[*Error](err); ok {
		return ours
	}
	theirs, ok := errors.AsType[yaml.Error](err)
	if !ok || theirs.GetToken() == nil {
		return &Error{Line: 1, Problem: err.Error()}
	}
	token := theirs.GetToken()
	problem := theirs.GetMessage()
	if _, ok := errors.AsType[*yaml.UnknownFieldError](err); ok {
		problem = explainUnknownKey(token.Value)
	} else if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		problem = fmt.Sprintf("expected a value of type %s, found %q", mismatch.DstType.Kind(), token.Value)
	} else if strings.Contains(problem, "\t") {
		problem = "YAML does not allow tabs for indentation; use spaces"
	}
	return &Error{Line: token.Position.Line, Problem: problem}
}

func explainUnknownKey(key string) string {
	if err := checkName("key", key, keysOf(reflect.TypeFor[Config]())); err != nil {
		return err.Error()
	}
	return fmt.Sprintf("the key %q does not belong here; check its indentation", key)
}

func keysOf(t reflect.Type) []string {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	var keys []string
	for field := range t.Fields() {
		if key := strings.TrimPrefix(field.Tag.Get("yaml"), "-"); key != "" {
			keys = append(append(keys, key), keysOf(field.Type)...)
		}
	}
	return keys
}
