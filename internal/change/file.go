package change

import (
	"cmp"
	"sync"
)

// File is one changed file. Its texts have \n line ends and no byte-order mark.
type File struct {
	// OldPath is the path at the merge base: Path, unless the file was renamed.
	Path, OldPath string
	Status        Status
	// Patch holds the source's own hunks, if it gave any.
	Patch string
	// Partial marks texts that hold only the hunks' lines, with blank lines between.
	Partial bool

	head, base *content
	diff       func() (*Diff, error)
}

func (c *Change) newFile(e Entry) *File {
	f := &File{Path: e.Path, OldPath: cmp.Or(e.OldPath, e.Path), Status: e.Status, Patch: e.Patch, Partial: e.Partial}
	absent := func() ([]byte, error) { return nil, ErrAbsent }
	switch e.Status {
	case Added:
		f.head, f.base = c.newContent(e.ReadHead), c.newContent(absent)
	case Removed:
		f.head, f.base = c.newContent(absent), c.newContent(f.revertedOr(e.ReadBase))
	default:
		f.head, f.base = c.newContent(e.ReadHead), c.newContent(f.revertedOr(e.ReadBase))
	}
	f.diff = sync.OnceValues(f.readDiff)
	return f
}

// revertedOr derives the base from the head and the patch, which saves a request.
func (f *File) revertedOr(readBase func() ([]byte, error)) func() ([]byte, error) {
	return func() ([]byte, error) {
		if f.Patch != "" && !f.Partial {
			if head, err := f.head.bytes(); err == nil || f.Status == Removed {
				if base, err := revertExactly(head, f.Patch); err == nil {
					return []byte(base), nil
				}
			}
		}
		if readBase == nil {
			return nil, ErrUnknown
		}
		return readBase()
	}
}

// Head returns the text after the change.
func (f *File) Head() (string, error) { return f.head.text() }

// Base returns the text at the merge base, or ErrAbsent for a new file.
func (f *File) Base() (string, error) { return f.base.text() }

// HeadBytes is Head without decoding.
func (f *File) HeadBytes() (string, error) { return f.head.bytes() }

// BaseBytes is Base without decoding.
func (f *File) BaseBytes() (string, error) { return f.base.bytes() }

// WasRead tells whether anything has asked for the head's content.
func (f *File) WasRead() bool { return f.head.asked.Load() }

// BaseFault returns the fault that reading the base has met, or nil. It reads nothing.
func (f *File) BaseFault() error {
	if fault := f.base.fault.Load(); fault != nil {
		return *fault
	}
	return nil
}

// Diff returns the lines that the change touches.
func (f *File) Diff() (*Diff, error) { return f.diff() }

func (f *File) readDiff() (*Diff, error) {
	if f.Patch != "" {
		return ParseDiff(f.Patch)
	}
	head, err := f.Head()
	if err != nil && f.Status != Removed {
		return nil, err
	}
	if f.Status == Added {
		return diffOfNewFile(head), nil
	}
	base, err := f.Base()
	if err != nil {
		return nil, err
	}
	return ParseDiff(ComputePatch(base, head))
}
