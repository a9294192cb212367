package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
)

// Fix applies the suggestions among one file's findings to the checkout's copy,
// and returns the findings that it applied. The copy must be the text that was reviewed.
func (c Checkout) Fix(file *change.File, findings []finding.Finding) ([]finding.Finding, error) {
	raw, err := c.read(file.Path)
	if err != nil {
		return nil, err
	}
	text, err := change.Decode(raw)
	reviewed, _ := file.Head()
	if err != nil || file.Partial || text != reviewed {
		return nil, errors.New("the checkout's copy is not the text that was reviewed")
	}
	if strings.Contains(string(raw), "\x00") {
		return nil, errors.New("it is in UTF-16; save it as UTF-8")
	}
	fixed, applied := finding.Apply(string(raw), findings)
	if err := c.replace(file.Path, fixed); err != nil {
		return nil, err
	}
	return applied, nil
}

// replace leaves a file with its old content or the new, whatever fails, and keeps its mode.
func (c Checkout) replace(path, content string) error {
	// A rename alone would replace a read-only file, or one outside the checkout.
	file, err := c.open(path, os.O_WRONLY)
	if err != nil {
		return err
	}
	defer file.Close()
	name, err := filepath.EvalSymlinks(file.Name())
	if err != nil {
		return err
	}
	return withoutPath(renameio.WriteFile(name, []byte(content), 0o666, renameio.WithTempDir(filepath.Dir(name))))
}

// withoutPath drops the temporary file's name, which means nothing to the user.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
