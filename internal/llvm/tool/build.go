// Package tool starts the opt or llc that the user names. A RUN line is untrusted, so a program
// gets no shell, only listed options, an empty directory, and limits on time, memory and output.
package tool

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/release"
	"reviewbot/internal/llvm/testfile"
)

// The programs that may be started.
const (
	Opt = "opt"
	LLC = "llc"
)

// OldestRelease is the first whose opt runs `-passes` pipelines by default.
const OldestRelease = 13

// Build is a directory with opt, llc or both.
type Build struct {
	// Release is LLVM's major version.
	Release int
	// Assertions says that the build was made with them.
	Assertions bool
	// Limits bound each run.
	Limits Limits

	// paths holds the programs that the directory has.
	paths map[string]string
	// backends is empty if no program lists its targets, as opt did not in its older releases.
	backends []string
}

// Open asks the programs of a directory what they are.
func Open(ctx context.Context, dir string) (*Build, error) {
	switch info, err := os.Stat(dir); {
	case err != nil:
		return nil, err
	case !info.IsDir():
		return nil, fmt.Errorf("%s is a file; name the directory that holds opt or llc", dir)
	}
	// The programs run elsewhere.
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	b := &Build{Limits: DefaultLimits, paths: map[string]string{}}
	for _, name := range []string{LLC, Opt} {
		path, err := exec.LookPath(filepath.Join(absolute, name))
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, exec.ErrNotFound) {
			continue
		}
		if err == nil {
			b.paths[name] = path
			err = b.identify(ctx, name)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Join(dir, name), err)
		}
	}
	if len(b.paths) == 0 {
		return nil, fmt.Errorf("%s holds neither opt nor llc; name a build's bin directory, such as build/bin", dir)
	}
	return b, nil
}

var (
	versionLine = regexp.MustCompile(`LLVM version (\d{1,3})\.`)
	targetLine  = regexp.MustCompile(`(?m)^ +([\w-]+) +- `)
)

func (b *Build) identify(ctx context.Context, name string) error {
	result, err := Command{build: b, Program: name, Args: []string{"--version"}, MergeStderr: true}.Run(ctx, "")
	if err != nil {
		return err
	}
	version := versionLine.FindStringSubmatch(result.Stdout)
	if version == nil {
		first, _, _ := strings.Cut(strings.TrimSpace(result.Stdout), "\n")
		return fmt.Errorf("it is not a working %s of LLVM: asked for --version, it %s and prints %.200q", name, result.Ending.String(), first)
	}
	b.Release, _ = strconv.Atoi(version[1])
	if b.Release < OldestRelease {
		return fmt.Errorf("it is of LLVM %d, which is too old: use %d or later", b.Release, OldestRelease)
	}
	b.Assertions = strings.Contains(result.Stdout, "with assertions")
	for _, target := range targetLine.FindAllStringSubmatch(result.Stdout, -1) {
		b.backends = append(b.backends, lit.Backend(target[1]))
	}
	return nil
}

// Has tells whether the build has a program.
func (b *Build) Has(program string) bool { return b.paths[program] != "" }

// Lacks returns the backend for a triple or an architecture, if the build is known to be without it.
func (b *Build) Lacks(triple string) (backend string, lacks bool) {
	backend = lit.Backend(triple)
	return backend, backend != "" && len(b.backends) > 0 && !slices.Contains(b.backends, backend)
}

// ParseOptions say how to read IR that the build has printed.
func (b *Build) ParseOptions(printed string) ir.Options {
	options := ir.Options{TypedPointers: !release.OpaquePointers.In(b.Release)}
	// Where the build took no layout from the triple, neither must the parser.
	if !testfile.HasDataLayout(printed) && testfile.TripleOf(printed) != "" {
		options.DataLayout = "e"
	}
	return options
}
