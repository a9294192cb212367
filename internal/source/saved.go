package source

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

// savedVersion is the format of pr.json. Every later release must read every earlier version.
const savedVersion = 1

// The parts of a saved pull request.
const (
	manifestFile = "pr.json"
	headDir      = "head"
	baseDir      = "base"
	targetDir    = "target"
)

// manifest is pr.json.
type manifest struct {
	Version int             `json:"version"`
	Name    string          `json:"name,omitempty"`
	Title   string          `json:"title"`
	Body    string          `json:"body"`
	Files   []savedFile     `json:"files,omitempty"`
	Commits []change.Commit `json:"commits,omitempty"`
	// Absent lists the paths that the target branch is known not to have.
	Absent  []string       `json:"absent,omitempty"`
	Notes   []finding.Text `json:"notes,omitempty"`
	Skipped []report.Skip  `json:"skipped,omitempty"`
}

type savedFile struct {
	Path    string        `json:"path"`
	OldPath string        `json:"old_path,omitempty"`
	Status  change.Status `json:"status,omitempty"`
	Patch   string        `json:"patch,omitempty"`
	Partial bool          `json:"partial,omitempty"`
}

// saved is a saved pull request being read.
type saved struct {
	Checkout
	manifest
	inHead, inBase map[string]bool
}

// Saved reads a saved pull request.
func Saved(dir string) (*change.Change, error) {
	s := &saved{Checkout: Checkout{Dir: dir}}
	if err := s.readManifest(); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, manifestFile), err)
	}
	var headErr, baseErr error
	s.inHead, headErr = s.list(headDir)
	s.inBase, baseErr = s.list(baseDir)
	if errors.Is(headErr, fs.ErrNotExist) && s.Version == 0 {
		return nil, fmt.Errorf("%s is not a saved pull request, as it has no head/ directory; to review its files, use `reviewbot check`", dir)
	}
	for _, err := range []error{headErr, baseErr} {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	c := change.New(s.entries(), s.readTarget)
	c.Name, c.Title, c.Body, c.Notes, c.Skipped = cmp.Or(s.Name, dir), s.Title, s.Body, s.Notes, s.Skipped
	c.Commits = s.Commits
	return c, nil
}

func (s *saved) readManifest() error {
	file, err := os.ReadFile(filepath.Join(s.Dir, manifestFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	text, err := change.Decode(file)
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(text), &s.manifest); err != nil {
		return fmt.Errorf("not a valid manifest: %w", err)
	}
	if s.Version > savedVersion {
		return fmt.Errorf("it has format version %d, and this reviewbot reads up to %d; upgrade reviewbot", s.Version, savedVersion)
	}
	for _, f := range s.Files {
		if !change.IsLocalPath(f.Path) || !change.IsLocalPath(cmp.Or(f.OldPath, f.Path)) {
			return fmt.Errorf("the entry for %q names a path outside the repository", f.Path)
		}
		if !slices.Contains([]change.Status{"", change.Added, change.Modified, change.Removed}, f.Status) {
			return fmt.Errorf("the status of %q must be added, modified or removed", f.Path)
		}
	}
	return nil
}

func (s *saved) list(side string) (map[string]bool, error) {
	paths, err := filesUnder(filepath.Join(s.Dir, side))
	set := map[string]bool{}
	for _, path := range paths {
		set[path] = true
	}
	return set, err
}

// entries returns the files that pr.json lists, and those that differ between the two trees.
func (s *saved) entries() []change.Entry {
	var entries []change.Entry
	listed := map[string]bool{}
	for _, f := range s.Files {
		entries = append(entries, s.entry(f))
		listed[f.Path], listed[f.OldPath] = true, true
	}
	unlisted := maps.Clone(s.inHead)
	maps.Copy(unlisted, s.inBase)
	for path := range unlisted {
		if !listed[path] {
			entries = append(entries, s.entry(savedFile{Path: path}))
		}
	}
	return entries
}

func (s *saved) entry(f savedFile) change.Entry {
	oldPath := cmp.Or(f.OldPath, f.Path)
	e := change.Entry{Path: f.Path, OldPath: f.OldPath, Status: f.Status, Patch: f.Patch, Partial: f.Partial}
	if s.inHead[f.Path] {
		e.ReadHead = s.reader(headDir + "/" + f.Path)
	}
	if s.inBase[oldPath] {
		e.ReadBase = s.reader(baseDir + "/" + oldPath)
	}
	switch {
	case e.Status != "":
	case e.ReadBase == nil:
		e.Status = change.Added
	case e.ReadHead == nil:
		e.Status = change.Removed
	default:
		e.Status = change.Modified
	}
	if e.Patch != "" && e.ReadHead != nil && !s.hunksStillHold(e, oldPath) {
		e.Patch = ""
	}
	return e
}

// hunksStillHold is false once someone has edited the saved files, as one does to try a fix.
func (s *saved) hunksStillHold(e change.Entry, oldPath string) bool {
	if e.Partial || e.ReadBase == nil && e.Status != change.Added {
		return true
	}
	head, _ := s.text(headDir + "/" + e.Path)
	base, _ := s.text(baseDir + "/" + oldPath)
	if e.Status == change.Added {
		base = ""
	}
	hunks, err := change.ParseHunks(strings.ReplaceAll(e.Patch, "\r\n", "\n"))
	if err != nil {
		return false
	}
	result, ok := applyHunks(base, hunks, forward)
	return ok && result.exact && result.text == head
}

func (s *saved) readTarget(path string) ([]byte, error) {
	content, err := s.read(targetDir + "/" + path)
	if errors.Is(err, change.ErrAbsent) && !slices.Contains(s.Absent, path) {
		return nil, change.ErrUnknown
	}
	return content, err
}
