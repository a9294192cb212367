package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"reviewbot/internal/change"
	"reviewbot/internal/report"
)

// CheckSaveDir fails if saving into a directory would mix with what is there.
func CheckSaveDir(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot save there: %w", err)
	}
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty; remove it, or give --save another directory", dir)
	}
	return nil
}

// Save writes all that a review read of a change, so that Saved reproduces its report.
// If it fails, it leaves the directory empty: a part would open as if it were the whole.
func Save(dir string, c *change.Change, r *report.Report) error {
	if err := CheckSaveDir(dir); err != nil {
		return err
	}
	err := save(dir, c, r)
	if err != nil {
		for _, part := range []string{manifestFile, headDir, baseDir, targetDir} {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, part)))
		}
	}
	return err
}

func save(dir string, c *change.Change, r *report.Report) error {
	if err := os.MkdirAll(filepath.Join(dir, headDir), 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	w := &saver{root: root, manifest: manifest{
		Version: savedVersion, Name: c.Name, Title: c.Title, Body: c.Body, Commits: c.Commits, Notes: c.Notes, Skipped: c.Skipped,
	}}
	unread := map[string]bool{}
	for _, path := range r.Unread {
		unread[path] = true
	}
	for _, file := range c.Files {
		w.saveFile(file, !unread[file.Path])
	}
	for _, path := range c.TargetPaths() {
		content, err := c.TargetBytes(path)
		if errors.Is(err, change.ErrAbsent) {
			w.Absent = append(w.Absent, path)
		} else if err == nil {
			w.write(targetDir, path, content)
		}
	}
	if err := errors.Join(w.err, c.Interrupted()); err != nil {
		return err
	}
	encoded, err := json.MarshalIndent(w.manifest, "", "  ")
	if err != nil {
		return err
	}
	return root.WriteFile(manifestFile, append(encoded, '\n'), 0o666)
}

type saver struct {
	manifest
	root *os.Root
	err  error
}

func (w *saver) saveFile(file *change.File, wasReviewed bool) {
	entry := savedFile{Path: file.Path, Status: file.Status, Patch: file.Patch, Partial: file.Partial}
	if file.OldPath != file.Path {
		entry.OldPath = file.OldPath
	}
	w.Files = append(w.Files, entry)
	// A rule may have consulted a file that none reviews, such as lit.local.cfg.
	if !wasReviewed && !file.WasRead() {
		return
	}
	if content, err := file.HeadBytes(); err == nil {
		w.write(headDir, file.Path, content)
	}
	if content, err := file.BaseBytes(); err == nil {
		w.write(baseDir, file.OldPath, content)
	}
}

func (w *saver) write(side, path, content string) {
	if w.err != nil {
		return
	}
	if !change.IsLocalPath(path) {
		w.err = fmt.Errorf("cannot save %q: the path leads outside the repository", path)
		return
	}
	name := filepath.Join(side, filepath.FromSlash(path))
	if w.err = w.root.MkdirAll(filepath.Dir(name), 0o777); w.err == nil {
		w.err = w.root.WriteFile(name, []byte(content), 0o666)
	}
}
