// Package changetest builds changes for tests.
package changetest

import "reviewbot/internal/change"

// FromTexts returns the change between two trees held in memory, by path. The
// target branch is the base, and has no other files.
func FromTexts(base, head map[string]string) *change.Change {
	read := func(tree map[string]string, path string) ([]byte, error) {
		text, ok := tree[path]
		if !ok {
			return nil, change.ErrAbsent
		}
		return []byte(text), nil
	}
	var entries []change.Entry
	add := func(path string, status change.Status) {
		entries = append(entries, change.Entry{
			Path: path, Status: status,
			ReadHead: func() ([]byte, error) { return read(head, path) },
			ReadBase: func() ([]byte, error) { return read(base, path) },
		})
	}
	for path, text := range head {
		if old, ok := base[path]; !ok {
			add(path, change.Added)
		} else if old != text {
			add(path, change.Modified)
		}
	}
	for path := range base {
		if _, ok := head[path]; !ok {
			add(path, change.Removed)
		}
	}
	return change.New(entries, func(path string) ([]byte, error) { return read(base, path) })
}
