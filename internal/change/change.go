// Package change models the change under review: its files, the lines it adds,
// and content that is read only when asked for. Sources build one with New.
package change

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// MaxFileSize is the size in bytes above which a file is not reviewed.
const MaxFileSize = 32 << 20

// Reading a file yields its content, ErrAbsent, or another error, which means
// that the content is unknown.
var (
	ErrAbsent   error = finding.Problem("the file does not exist")
	ErrUnknown  error = finding.Problem("its content is not at hand")
	ErrTooLarge error = finding.Problem(fmt.Sprintf("it is larger than the limit of %d MiB", MaxFileSize>>20))
)

// Change is a pull request, or anything reviewed like one. It is safe for concurrent use.
type Change struct {
	// Name says what the change is, such as llvm/llvm-project#71815.
	Name        string
	Title, Body string
	// Commits is set for a branch or a series of several, whose Title and Body only sum them up.
	Commits []Commit
	// Files is sorted by path.
	Files []*File
	// Notes say how the change was read, and Skipped what the source could not deliver.
	Notes   []finding.Text
	Skipped []report.Skip
	// Expect tells the source which files are about to be read. It fails if the source knows that it cannot deliver them.
	Expect func([]*File) error
	// BeforeCode reads a file as it stood before the first of the commits that edits C++. It is nil if the source cannot tell.
	BeforeCode func(path string) ([]byte, error)

	byPath     map[string]*File
	readTarget func(path string) ([]byte, error)

	mu          sync.Mutex
	target      map[string]*content
	interrupted error
}

// Entry is what a source knows of one changed file.
type Entry struct {
	Path string
	// OldPath is the path at the merge base, if that differs.
	OldPath string
	Status  Status
	// Patch holds the hunks without file headers, as GitHub gives them. If it is
	// empty, they are computed from the contents.
	Patch string
	// ReadHead and ReadBase are each called at most once; nil means unknown. The
	// base is derived from the head and the patch where possible, without ReadBase.
	ReadHead, ReadBase func() ([]byte, error)
	// Partial marks contents that hold only the hunks' lines, with blank lines between.
	Partial bool
}

// Status is what a change does to a file. A renamed file is Modified, with an OldPath.
type Status string

// The statuses.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Removed  Status = "removed"
)

// New returns a change. readTarget reads a file from the tip of the target
// branch, and is called at most once a path; nil means that nothing is known.
func New(entries []Entry, readTarget func(path string) ([]byte, error)) *Change {
	c := &Change{readTarget: readTarget, byPath: map[string]*File{}, target: map[string]*content{}}
	c.Expect = func([]*File) error { return nil }
	for _, entry := range entries {
		file := c.newFile(entry)
		c.Files = append(c.Files, file)
		c.byPath[file.Path] = file
	}
	slices.SortFunc(c.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	return c
}

// File returns the changed file at a path, or nil.
func (c *Change) File(path string) *File { return c.byPath[path] }

// Target returns a file's text on the target branch, which the change cannot alter.
func (c *Change) Target(path string) (string, error) { return c.targetContent(path).text() }

// TargetBytes is Target without decoding.
func (c *Change) TargetBytes(path string) (string, error) { return c.targetContent(path).bytes() }

// Merged returns a file's text as it will be once the change has landed.
func (c *Change) Merged(path string) (string, error) {
	if file := c.File(path); file != nil {
		return file.Head()
	}
	return c.Target(path)
}

// TargetPaths lists the paths asked of the target branch so far.
func (c *Change) TargetPaths() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Sorted(maps.Keys(c.target))
}

func (c *Change) targetContent(path string) *content {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.target[path] == nil {
		c.target[path] = c.newContent(func() ([]byte, error) {
			if c.readTarget == nil {
				return nil, ErrUnknown
			}
			return c.readTarget(path)
		})
	}
	return c.target[path]
}

// IsLocalPath tells whether a repository path stays inside the directory that it is joined to.
func IsLocalPath(path string) bool {
	return path != "." && fs.ValidPath(strings.ToValidUTF8(path, "?"))
}
