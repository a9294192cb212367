package testenv

import (
	"sync"
	"testing"
	"time"
)

// Eventually waits for a condition that another process brings about. The limit
// only turns a hang into a message, so it is far above any honest wait.
func Eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Together runs subtests that mostly wait all at once; t.Parallel would run only one a core.
func Together(t *testing.T, tests map[string]func(*testing.T)) {
	t.Helper()
	var group sync.WaitGroup
	for name, test := range tests {
		group.Go(func() { t.Run(name, test) })
	}
	group.Wait()
}
