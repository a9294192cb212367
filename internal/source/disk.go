// Package source reads a change from this machine: a saved pull request, a git
// checkout, a patch or plain files. It also writes back: saving, and fixes.
package source

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
)

// Checkout is a directory that a change's paths are relative to.
type Checkout struct {
	Dir string
	// trusted marks paths that the user typed. Those from a change must stay inside Dir.
	trusted bool
}

var (
	errNotRegular error = finding.Problem("it is not a regular file")
	errOutside    error = finding.Problem("it leads outside the checkout")
)

func (c Checkout) open(path string, flag int) (*os.File, error) {
	// Opening a named pipe must not wait for a writer.
	flag |= syscall.O_NONBLOCK
	if c.trusted {
		if !filepath.IsAbs(path) {
			path = filepath.Join(c.Dir, path)
		}
		return os.OpenFile(path, flag, 0)
	}
	root, err := os.OpenRoot(c.Dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	file, err := root.OpenFile(filepath.FromSlash(path), flag, 0)
	// Of a root's errors, only this one is not the system's.
	if err != nil && !errors.As(err, new(syscall.Errno)) {
		return nil, errOutside
	}
	return file, err
}

// read returns a file's content, or one of the errors of package change.
func (c Checkout) read(path string) ([]byte, error) {
	file, err := c.open(path, os.O_RDONLY)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, change.ErrAbsent
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	switch info, err := file.Stat(); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	case info.Size() > change.MaxFileSize:
		return nil, change.ErrTooLarge
	}
	return io.ReadAll(file)
}

func (c Checkout) reader(path string) func() ([]byte, error) {
	return func() ([]byte, error) { return c.read(path) }
}

func (c Checkout) text(path string) (string, error) {
	raw, err := c.read(path)
	if err != nil {
		return "", err
	}
	return change.Decode(raw)
}

// FindCheckout returns the git checkout that holds a directory, and else the directory.
func FindCheckout(dir string) (checkout Checkout, isGit bool) {
	absolute, err := filepath.Abs(dir)
	for err == nil {
		if _, err := os.Stat(filepath.Join(absolute, ".git")); err == nil {
			return Checkout{Dir: absolute}, true
		}
		parent := filepath.Dir(absolute)
		if parent == absolute {
			break
		}
		absolute = parent
	}
	return Checkout{Dir: dir}, false
}

// filesUnder lists the files of a tree, without git's own. Links to directories are not followed.
func filesUnder(dir string) ([]string, error) {
	var paths []string
	// The final separator makes a link that is named itself count as its directory.
	err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && entry == nil:
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return filepath.SkipDir
		case err != nil || !entry.IsDir():
			// A directory that cannot be listed is reported when it is read as a file.
			relative, err := filepath.Rel(dir, path)
			paths = append(paths, filepath.ToSlash(relative))
			return err
		}
		return nil
	})
	return paths, err
}

func (c Checkout) hasDirOf(path string) bool {
	_, err := c.read(filepath.Dir(path))
	return errors.Is(err, errNotRegular)
}
