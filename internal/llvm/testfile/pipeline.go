package testfile

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/llvm/lit"
)

// Pass is one element of a pipeline.
type Pass struct {
	// Parameters has its angle brackets, or is empty.
	Name, Parameters string
	// Nests is set if a pipeline in parentheses follows, as in loop(licm).
	Nests bool
}

func (p Pass) String() string { return p.Name + p.Parameters }

// Pipeline is the value of -passes. Its Passes are in the order written, nested ones included.
type Pipeline struct {
	Text   string
	Passes []Pass
}

var pipelineElement = regexp.MustCompile(`([^\s,()<]+)(<[^,()]*)?(\(?)`)

// ParsePipeline reads the value of -passes.
func ParsePipeline(text string) Pipeline {
	pipeline := Pipeline{Text: text}
	for _, m := range pipelineElement.FindAllStringSubmatch(text, -1) {
		pipeline.Passes = append(pipeline.Passes, Pass{Name: m[1], Parameters: m[2], Nests: m[3] != ""})
	}
	return pipeline
}

// PipelineOf returns the pipeline that a command is given, if any.
func PipelineOf(c lit.Command) (pipeline Pipeline, found bool) {
	for _, option := range c.Options() {
		if roleOf(option) == namesPipeline {
			pipeline, found = ParsePipeline(option.Value), true
		}
	}
	return pipeline, found
}

var (
	adaptors      = []string{"module", "cgscc", "function", "loop", "loop-mssa", "repeat", "devirt"}
	leavesIRAlone = regexp.MustCompile(`^(require|invalidate|verify|lint|print|no-op-\w+|(check-)?debugify|transform-warning)$`)
)

// acrossFunctions is the analysis that lets a function's passes reason about other functions.
const acrossFunctions = "globals-aa"

// transforms names what decides the output: not the adaptors, nor what only looks at the IR.
func (p Pipeline) transforms() []string {
	var names []string
	for _, pass := range p.Passes {
		switch {
		case pass.Name == "require" && strings.Contains(pass.Parameters, acrossFunctions):
			names = append(names, pass.String())
		case pass.Nests && slices.Contains(adaptors, pass.Name), leavesIRAlone.MatchString(pass.Name):
		default:
			names = append(names, pass.Name)
		}
	}
	return names
}
