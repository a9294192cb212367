package source

import (
	"errors"
	"os"
	"strings"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
)

// Fix applies the suggestions among one file's findings to the checkout's copy,
// and returns how many it applied. The copy must be the text that was reviewed.
func (c Checkout) Fix(file *change.File, findings []finding.Finding) (int, error) {
	raw, err := c.read(file.Path)
	if err != nil {
		return 0, err
	}
	text, err := change.Decode(raw)
	if reviewed, _ := file.Head(); err != nil || file.Partial || text != reviewed {
		return 0, errors.New("the checkout's copy is not the text that was reviewed")
	}
	if strings.Contains(string(raw), "\x00") {
		return 0, errors.New("it is in UTF-16; save it as UTF-8")
	}
	fixed, applied := finding.Apply(string(raw), findings)

	// Writing in place keeps the file's mode, owner and links.
	out, err := c.open(file.Path, os.O_WRONLY)
	if err != nil {
		return 0, err
	}
	_, err = out.WriteString(fixed)
	return len(applied), errors.Join(err, out.Truncate(int64(len(fixed))), out.Close())
}
