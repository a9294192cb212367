package change

import (
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"reviewbot/internal/finding"
)

// content is one version of one file, read and decoded at most once.
type content struct {
	bytes func() (string, error)
	text  func() (string, error)
	// asked is set when the read starts, and fault if it fails through one.
	asked atomic.Bool
	fault atomic.Pointer[error]
}

func (c *Change) newContent(read func() ([]byte, error)) *content {
	file := &content{}
	file.bytes = sync.OnceValues(func() (string, error) {
		file.asked.Store(true)
		if read == nil {
			return "", ErrUnknown
		}
		raw, err := read()
		c.noteInterruption(err)
		if IsFault(err) {
			file.fault.Store(&err)
		}
		if len(raw) > MaxFileSize {
			return "", ErrTooLarge
		}
		return string(raw), err
	})
	file.text = sync.OnceValues(func() (string, error) {
		raw, err := file.bytes()
		if err != nil {
			return "", err
		}
		text, err := Decode([]byte(raw))
		if text == raw {
			text = raw // Keep one copy.
		}
		if isBinary(text) {
			return "", ErrBinary
		}
		return text, err
	})
	return file
}

// ErrBinary is the error for a file that git would not show as text.
var ErrBinary error = finding.Problem("it is a binary file")

func isBinary(text string) bool {
	const bytesThatGitLooksAt = 8000
	return strings.Contains(text[:min(len(text), bytesThatGitLooksAt)], "\x00")
}

// IsFault tells a read that went wrong from one that met a stated limit, which
// sources give as a finding.Problem. Another try might not meet a fault.
func IsFault(err error) bool {
	_, isLimit := errors.AsType[finding.Problem](err)
	return err != nil && !isLimit
}

// Interrupt marks a read error as the source's and not one file's, such as a
// rate limit. It ends the review, which would otherwise pass for complete.
func Interrupt(err error) error { return interruption{err} }

type interruption struct{ error }

func (i interruption) Unwrap() error { return i.error }

func (c *Change) noteInterruption(err error) {
	if cause, ok := errors.AsType[interruption](err); ok {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.interrupted == nil {
			c.interrupted = cause.error
		}
	}
}

// Interrupted returns the first error marked by Interrupt that a read met, or nil.
func (c *Change) Interrupted() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.interrupted
}
