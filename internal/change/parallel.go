package change

import (
	"context"

	"github.com/sourcegraph/conc/iter"
	"golang.org/x/sync/semaphore"
)

// maxInWork bounds the text that Map works on at once. A file takes some thirty
// times its size while it is parsed, so without this a review's memory would grow with the cores.
const maxInWork = 16 << 20

// Map works on files side by side, and on the largest alone. It reads each file's head.
func Map[T any](files []*File, work func(*File) T) []T {
	room := semaphore.NewWeighted(maxInWork)
	return iter.Map(files, func(file **File) T {
		text, _ := (*file).Head()
		size := int64(min(len(text), maxInWork))
		_ = room.Acquire(context.Background(), size) // It fails only when its context ends.
		defer room.Release(size)
		return work(*file)
	})
}
