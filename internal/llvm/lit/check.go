package lit

import (
	"cmp"
	"slices"
	"strings"

	"reviewbot/internal/llvm/filecheck"
)

// Check is one FileCheck command and where its input comes from.
type Check struct {
	Run     *Run
	Command Command
	Options filecheck.Options
	// Err is set if FileCheck's arguments cannot be read.
	Err error
	// Chain holds the commands that make the checked text, first to last,
	// through pipes and the files of earlier RUN lines. It is empty if the writer is unknown.
	Chain []Command
	// Source is the file that the chain starts from, such as "%s"; see Test.Part.
	Source string
}

// IsFileCheck reports whether the command is FileCheck, under any of its usual names.
func (c Command) IsFileCheck() bool {
	name := strings.TrimPrefix(c.Tool, "%")
	return name == "FileCheck" || strings.HasPrefix(name, "FileCheck-")
}

// flow is how a text came about.
type flow struct {
	source string
	chain  []Command
}

// maxChain keeps a file of many RUN lines from costing their square.
const maxChain = 32

// Checks returns the FileCheck commands in order.
func (t *Test) Checks() []Check {
	var checks []Check
	written := writtenFiles{}
	for i := range t.Runs {
		for _, pipeline := range t.Runs[i].Pipelines {
			checks = append(checks, written.follow(&t.Runs[i], pipeline)...)
		}
	}
	return checks
}

type writtenFiles map[string]flow

func (w writtenFiles) read(file string, piped flow) flow {
	if file == "" {
		return piped
	}
	if known, ok := w[file]; ok {
		return known
	}
	return flow{source: file}
}

func (w writtenFiles) follow(run *Run, pipeline Pipeline) []Check {
	var checks []Check
	var piped flow
	for _, c := range pipeline {
		if c.IsFileCheck() {
			options, err := filecheck.ParseArgs(c.Args)
			if err == nil && !c.Opaque() {
				err = options.ValidatePrefixes()
			}
			in := w.read(cmp.Or(options.InputFile, c.Stdin), piped)
			checks = append(checks, Check{Run: run, Command: c, Options: options, Err: err, Chain: in.chain, Source: in.source})
			piped = flow{}
			continue
		}
		piped = w.read(c.Input(), piped)
		piped.chain = append(slices.Clip(piped.chain), c)
		if len(piped.chain) > maxChain {
			piped = flow{}
		}
		file := c.output()
		if c.appends {
			delete(w, file)
		} else if file != "" {
			w[file] = piped
		}
	}
	return checks
}
