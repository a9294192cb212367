package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
)

// Paths returns files and trees as a change that adds them all. Inside a git
// checkout, paths are taken from its top, as the settings' patterns are.
func Paths(args []string) (*change.Change, Checkout, error) {
	checkout, isGit := FindCheckout(args[0])
	if !isGit {
		checkout.Dir = "."
	}
	checkout.trusted = true

	var paths []string
	for _, arg := range args {
		files, err := expand(arg)
		if err != nil {
			return nil, checkout, err
		}
		for _, file := range files {
			if isGit {
				file = checkout.relative(file)
			}
			paths = append(paths, filepath.ToSlash(file))
		}
	}
	slices.Sort(paths)
	var entries []change.Entry
	for _, path := range slices.Compact(paths) {
		entries = append(entries, change.Entry{Path: path, Status: change.Added, ReadHead: checkout.reader(path)})
	}
	c := change.New(entries, checkout.read)
	if here, _ := os.Getwd(); isGit && here != checkout.Dir {
		c.Notes = append(c.Notes, finding.Textf("Paths are relative to %s.", checkout.Dir))
	}
	return c, checkout, nil
}

func expand(arg string) ([]string, error) {
	info, err := os.Stat(arg)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file or directory", arg)
	}
	if err != nil || !info.IsDir() {
		return []string{filepath.Clean(arg)}, err
	}
	files, err := filesUnder(arg)
	for i, file := range files {
		files[i] = filepath.Join(arg, file)
	}
	return files, err
}

// relative returns a path from the top of the checkout, or an absolute one if it lies outside.
func (c Checkout) relative(path string) string {
	absolute, _ := filepath.Abs(path)
	if relative, err := filepath.Rel(c.Dir, absolute); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return absolute
}
