package missing

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/cpp/syntax"
)

// code is the optimiser's C++ that a change edits, without comments.
type code struct {
	// added is the new lines. around is the functions that they are in, with their callers and callees in the same file.
	added, around string
	// edited names those functions.
	edited []string
	// isPartial says that some of it could not be read, so that nothing is known to be absent.
	isPartial bool
}

var (
	optimiserFile = regexp.MustCompile(`((^|/)(Transforms|Analysis|IR)/|Known(Bits|FPClass)|InstCombine|TargetTransformInfo).*\.(cpp|h)$`)
	testFolder    = regexp.MustCompile(`(^|/)(test|tests|unittests)/`)
	calledName    = regexp.MustCompile(`\b(\w+)\(`)
)

func optimiserFiles(c *change.Change) []*change.File {
	return slices.DeleteFunc(slices.Clone(c.Files), func(file *change.File) bool {
		return file.Status == change.Removed || !optimiserFile.MatchString(file.Path) || testFolder.MatchString(file.Path)
	})
}

func readCode(files []*change.File) *code {
	all := &code{}
	for _, file := range files {
		if err := all.read(file); err != nil || file.Partial {
			all.isPartial = true
		}
	}
	return all
}

func (c *code) read(file *change.File) error {
	source, err := file.Head()
	if err != nil {
		return err
	}
	diff, err := file.Diff()
	if err != nil {
		return err
	}
	lines := strings.Split(withoutComments(source), "\n")
	for _, added := range diff.Added {
		text := strings.Join(lines[added.First-1:min(added.Last, len(lines))], "\n") + "\n"
		c.added, c.around = c.added+text, c.around+text
	}
	functions, err := functionsOf(source)
	if err != nil {
		return err
	}
	edited, called := map[string]bool{}, map[string]bool{}
	for _, f := range functions {
		if diff.HeadTouched.Overlaps(f.First, f.Last) && (diff.Added.Overlaps(f.First, f.Last) || diff.HeadTouched.Overlaps(f.First+1, f.Last-1)) {
			edited[f.name], c.edited = true, append(c.edited, f.name)
		}
	}
	for _, name := range calledNames(c.added) {
		called[name] = true
	}
	for _, f := range functions {
		text := strings.Join(lines[f.First-1:f.Last], "\n")
		if edited[f.name] || called[f.name] || slices.ContainsFunc(calledNames(text), func(name string) bool { return edited[name] }) {
			c.around += text + "\n"
		}
	}
	return nil
}

func calledNames(text string) []string {
	var names []string
	for _, m := range calledName.FindAllStringSubmatch(text, -1) {
		names = append(names, m[1])
	}
	return names
}

func withoutComments(source string) string {
	text := []byte(source)
	for _, comment := range syntax.Comments(source) {
		for at := comment.Start; at < comment.End; at++ {
			if text[at] != '\n' {
				text[at] = ' '
			}
		}
	}
	return string(text)
}

type function struct {
	name string
	change.Range
}

// functionsOf parses no bodies, as only their extents are needed.
func functionsOf(source string) ([]function, error) {
	file, err := syntax.Parse(source, func(int, int) bool { return false })
	if err != nil {
		return nil, err
	}
	var functions []function
	err = file.Limit(func() {
		for f := range file.Root.All(syntax.Function) {
			functions = append(functions, function{f.Name(), change.Range{First: file.Line(f.Start), Last: file.Line(f.End)}})
		}
	})
	return functions, err
}
