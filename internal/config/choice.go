package config

import (
	"cmp"
	"strings"

	"github.com/goccy/go-yaml/ast"
)

// choice is one entry of a `rules` mapping. What it leaves zero stays as it was.
type choice struct {
	name string // A rule's id or a group.
	line int
	Setting
}

// choices keeps a `rules` mapping in the order written, as a later entry wins.
type choices []choice

var choiceWords = []string{"on", "summary", "off", "error", "warning", "nit"}

func (cs choices) apply(rule Rule, setting Setting) Setting {
	for _, c := range cs {
		if c.name != rule.ID && c.name != rule.Group {
			continue
		}
		mode := c.Mode
		// Turning a group on does not post the rules that are too unsure for that.
		if c.name == rule.Group && mode == On && rule.Default.Mode == Summary {
			mode = Summary
		}
		setting = Setting{cmp.Or(mode, setting.Mode), cmp.Or(c.Severity, setting.Severity)}
	}
	return setting
}

func (cs *choices) UnmarshalYAML(node ast.Node) error {
	mapping, ok := node.(ast.MapNode)
	if !ok {
		return errorAt(node, "expected rules with their settings, such as `ternary-statement: off`")
	}
	for entries := mapping.MapRange(); entries.Next(); {
		c := choice{name: entries.Key().GetToken().Value, line: lineOf(entries.Key())}
		for _, word := range oneOrMany(entries.Value()) {
			if _, ok := word.(ast.ScalarNode); !ok || word.Type() == ast.NullType {
				return errorAt(word, "expected "+strings.Join(choiceWords, ", ")+", or a list of two, such as [summary, nit]")
			}
			if err := c.set(word.GetToken().Value); err != nil {
				return errorAt(word, err.Error())
			}
		}
		*cs = append(*cs, c)
	}
	return nil
}

func (c *choice) set(word string) error {
	switch word = strings.ToLower(word); word {
	case "true":
		c.Mode = On
	case "false":
		c.Mode = Off
	case string(On), string(Summary), string(Off):
		c.Mode = Mode(word)
	default:
		if err := checkName("value", word, choiceWords); err != nil {
			return err
		}
		return c.Severity.UnmarshalText([]byte(word))
	}
	return nil
}

func oneOrMany(node ast.Node) []ast.Node {
	if list, ok := node.(*ast.SequenceNode); ok {
		return list.Values
	}
	return []ast.Node{node}
}
