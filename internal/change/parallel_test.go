package change

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestLargeFilesAreWorkedOnOneAtATime(t *testing.T) {
	large := []byte(strings.Repeat("x", maxInWork/2+1))
	var entries []Entry
	for i := range 3 {
		entries = append(entries, Entry{Path: fmt.Sprint(i), Status: Added, ReadHead: func() ([]byte, error) { return large, nil }})
	}
	var inWork atomic.Int32
	atOnce := Map(New(entries, nil).Files, func(*File) int32 {
		inWork.Add(1)
		defer inWork.Add(-1)
		time.Sleep(50 * time.Millisecond)
		return inWork.Load()
	})
	if !slices.Equal(atOnce, []int32{1, 1, 1}) {
		t.Errorf("so many files were in work at once: %v", atOnce)
	}
}
