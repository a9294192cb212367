package lit

import (
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"
)

// ToStdout is the Stderr of a command with 2>&1.
const ToStdout = "&1"

// Command is one program of a pipeline.
type Command struct {
	// Tool is the program's base name, past any "not" and "env". It may be a substitution, such as %clang_cc1.
	Tool string
	// Args has lost its quotes.
	Args []string
	// Not is set if the command is expected to fail.
	Not bool
	// Stdin, Stdout and Stderr are the files of its redirections, or empty.
	Stdin, Stdout, Stderr string

	appends bool
}

var assignmentPattern = regexp.MustCompile(`^\w+=`)

// setWords looks past the wrappers: not, not --crash, and env with its settings.
func (c *Command) setWords(words []string) {
	for len(words) > 1 && (slices.Contains([]string{"not", "!", "--crash", "env", "-u"}, words[0]) || assignmentPattern.MatchString(words[0])) {
		if words[0] == "not" || words[0] == "!" {
			c.Not = !c.Not
		}
		if words[0] == "-u" && len(words) > 2 {
			words = words[1:]
		}
		words = words[1:]
	}
	c.Tool, c.Args = strings.TrimSuffix(path.Base(words[0]), ".exe"), words[1:]
}

// Option is an argument that starts with a dash.
type Option struct {
	// Name has no dashes.
	Name string
	// Value is what follows "=", or the next argument for an option known to take one.
	Value string
}

// takesValue lists options that tests write with a space before the value.
var takesValue = []string{
	"o", "output", "mtriple", "triple", "march", "mcpu", "mattr", "passes", "p", "aa-pipeline", "data-layout",
	"run-pass", "start-before", "start-after", "stop-before", "stop-after", "filetype", "debug-only",
	"relocation-model", "code-model", "target-abi", "float-abi", "frame-pointer", "global-isel-abort",
	"pass-remarks-output", "load", "load-pass-plugin", "x", "target", "mllvm", "version", "tool", "arch",
	"check-prefix", "check-prefixes", "implicit-check-not", "input-file", "dump-input",
}

// arguments yields the options, and each positional argument as the Value of an Option without a Name.
func (c Command) arguments() iter.Seq[Option] {
	return func(yield func(Option) bool) {
		for i := 0; i < len(c.Args); i++ {
			arg := c.Args[i]
			option := Option{Value: arg}
			if name := strings.TrimLeft(arg, "-"); name != arg && name != "" {
				var joined bool
				option.Name, option.Value, joined = strings.Cut(name, "=")
				if !joined && i+1 < len(c.Args) && slices.Contains(takesValue, name) {
					i++
					option.Value = c.Args[i]
				}
			}
			if !yield(option) {
				return
			}
		}
	}
}

// Options returns the options in order.
func (c Command) Options() []Option {
	return slices.DeleteFunc(slices.Collect(c.arguments()), func(o Option) bool { return o.Name == "" })
}

// Option returns the last value of an option, written with one dash or two.
func (c Command) Option(name string) (value string, ok bool) {
	for option := range c.arguments() {
		if option.Name == name {
			value, ok = option.Value, true
		}
	}
	return value, ok
}

// Has reports whether any of the options is given.
func (c Command) Has(names ...string) bool {
	return slices.ContainsFunc(c.Options(), func(o Option) bool { return slices.Contains(names, o.Name) })
}

// Positional returns the arguments that are neither options nor known to be their values.
func (c Command) Positional() []string {
	var positional []string
	for option := range c.arguments() {
		if option.Name == "" {
			positional = append(positional, option.Value)
		}
	}
	return positional
}

// Input returns the file that the command reads, such as "%s", from an
// argument or a redirection. It is empty if the command reads its pipe.
func (c Command) Input() string {
	if c.Stdin != "" {
		return c.Stdin
	}
	positional := c.Positional()
	if i := slices.IndexFunc(positional, pathPattern.MatchString); i >= 0 {
		return positional[i]
	}
	return ""
}

// output returns the file that the command writes, or nothing if it writes to its pipe.
func (c Command) output() string {
	if file, _ := c.Option("o"); file != "" && file != "-" && file != "/dev/null" {
		return file
	}
	if c.Stdout != "" && c.Stdout != "/dev/null" || c.Stderr == ToStdout {
		return c.Stdout
	}
	return c.Stderr
}

var (
	pathPattern         = regexp.MustCompile(`^%[/:]?[sStTp]($|[^a-zA-Z_])|^%t|^[\w./-]+\.(ll|bc|mir|mlir|s|o|c|cpp|txt)$`)
	substitutionPattern = regexp.MustCompile(`%%|%\{[^}]*\}|%[/:]?[a-zA-Z_][\w-]*`)
	builtinPattern      = regexp.MustCompile(`^%%|^%[/:]?(t|[sSTp]($|-))|^%basename_t|^%\{(pathsep|fs-.*|[/:]?[sStTp]:.*)\}`)
)

// Opaque reports whether the command holds a substitution that a lit
// configuration defines, and so may have any further arguments.
func (c Command) Opaque() bool {
	for _, word := range append([]string{c.Tool}, c.Args...) {
		for _, use := range substitutionPattern.FindAllString(word, -1) {
			if !builtinPattern.MatchString(use) || strings.HasPrefix(use, "%target") || use == "%triple" {
				return true
			}
		}
	}
	return false
}

// Commands yields every command that is understood, with its RUN line.
func (t *Test) Commands() iter.Seq2[*Run, Command] {
	return func(yield func(*Run, Command) bool) {
		for i := range t.Runs {
			for _, command := range slices.Concat(t.Runs[i].Pipelines...) {
				if !yield(&t.Runs[i], command) {
					return
				}
			}
		}
	}
}
