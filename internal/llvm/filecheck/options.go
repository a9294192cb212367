package filecheck

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Options are FileCheck's command line. The zero value is its default.
type Options struct {
	CheckFile string
	// InputFile is empty for standard input.
	InputFile string
	// Prefixes holds the prefixes that were named; see ActivePrefixes.
	Prefixes        []string
	CommentPrefixes []string
	ImplicitNots    []string
	// Defines holds each -D argument: "NAME=text" or "#NAME=expression".
	Defines []string

	AllowDagOverlap     bool
	AllowEmpty          bool
	AllowUnusedPrefixes bool
	EnableVarScope      bool
	IgnoreCase          bool
	MatchFullLines      bool
	StrictWhitespace    bool
}

// DefaultPrefix is active until an option names another.
const DefaultPrefix = "CHECK"

// ActivePrefixes returns the prefixes whose directives are checked.
func (o Options) ActivePrefixes() []string {
	if len(o.Prefixes) == 0 {
		return []string{DefaultPrefix}
	}
	return o.Prefixes
}

func (o Options) activeCommentPrefixes() []string {
	if len(o.CommentPrefixes) == 0 {
		return []string{"COM", "RUN"}
	}
	return o.CommentPrefixes
}

// ParseArgs reads FileCheck's arguments, whose options take one dash or two.
// Options that only change what FileCheck prints are accepted and dropped.
func ParseArgs(args []string) (Options, error) {
	var o Options
	var files []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		var err error
		switch {
		case arg == "--":
			files, args = append(files, args...), nil
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			files = append(files, arg)
		default:
			args, err = o.set(strings.TrimPrefix(arg[1:], "-"), args)
		}
		if err != nil {
			return o, err
		}
	}
	if len(files) != 1 {
		return o, fmt.Errorf("expected one check file, got %d", len(files))
	}
	o.CheckFile = files[0]
	return o, nil
}

// set applies one option and returns the arguments that it did not consume.
func (o *Options) set(option string, rest []string) ([]string, error) {
	if define, ok := strings.CutPrefix(option, "D"); ok && define != "" {
		o.Defines = append(o.Defines, define)
		return rest, nil
	}
	name, value, hasValue := strings.Cut(option, "=")
	if flag := o.flag(name); flag != nil {
		on, err := strconv.ParseBool(value)
		if hasValue && value != "" && err != nil {
			return nil, fmt.Errorf("--%s takes true or false, not %q", name, value)
		}
		*flag = on || value == ""
		return rest, nil
	}
	store := o.setter(name)
	if store == nil {
		return nil, fmt.Errorf("unknown option --%s", name)
	}
	if !hasValue {
		if len(rest) == 0 {
			return nil, fmt.Errorf("--%s needs a value", name)
		}
		value, rest = rest[0], rest[1:]
	}
	store(value)
	return rest, nil
}

func (o *Options) flag(name string) *bool {
	switch name {
	case "allow-deprecated-dag-overlap":
		return &o.AllowDagOverlap
	case "allow-empty":
		return &o.AllowEmpty
	case "allow-unused-prefixes":
		return &o.AllowUnusedPrefixes
	case "enable-var-scope":
		return &o.EnableVarScope
	case "ignore-case":
		return &o.IgnoreCase
	case "match-full-lines":
		return &o.MatchFullLines
	case "strict-whitespace":
		return &o.StrictWhitespace
	case "v", "vv", "color":
		return new(bool)
	}
	return nil
}

func (o *Options) setter(name string) func(string) {
	switch name {
	case "check-prefix", "check-prefixes":
		// The first has taken a list since LLVM 23. Before, a comma in it was an error.
		return func(v string) { o.Prefixes = append(o.Prefixes, strings.Split(v, ",")...) }
	case "comment-prefixes":
		return func(v string) { o.CommentPrefixes = append(o.CommentPrefixes, strings.Split(v, ",")...) }
	case "implicit-check-not":
		return func(v string) { o.ImplicitNots = append(o.ImplicitNots, v) }
	case "D":
		return func(v string) { o.Defines = append(o.Defines, v) }
	case "input-file":
		return func(v string) {
			o.InputFile = v
			if v == "-" {
				o.InputFile = ""
			}
		}
	case "dump-input", "dump-input-context", "dump-input-filter":
		return func(string) {}
	}
	return nil
}

// ValidatePrefixes fails where FileCheck rejects the prefixes themselves.
func (o Options) ValidatePrefixes() error {
	seen := map[string]bool{}
	for _, prefix := range slices.Concat(o.ActivePrefixes(), o.activeCommentPrefixes()) {
		switch {
		case prefix == "":
			return errors.New("a prefix must not be empty")
		case wordLength(prefix) != len(prefix):
			return fmt.Errorf("prefix %q may hold only letters, digits, hyphens and underscores", prefix)
		case seen[prefix]:
			return fmt.Errorf("prefix %q is given twice among the check and comment prefixes", prefix)
		}
		seen[prefix] = true
	}
	return nil
}
