package main

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// progress shows on stderr that a long review is alive. A short one prints nothing.
type progress struct {
	latest        atomic.Pointer[string]
	stopped, done chan struct{}
}

func startProgress(w io.Writer) *progress {
	p := &progress{stopped: make(chan struct{}), done: make(chan struct{})}
	p.latest.Store(new("starting"))
	go p.show(w)
	return p
}

func (p *progress) update(stage string, done, total int) {
	if total > 0 {
		stage = fmt.Sprintf("%s: %d of %d", stage, done, total)
	}
	p.latest.Store(&stage)
}

func (p *progress) show(w io.Writer) {
	defer close(p.done)
	// A terminal's line is rewritten; a log gets a new one, less often.
	const clearLine = "\r\x1b[K"
	interval, before, after := 3*time.Second, "", "\n"
	if isTerminal(w) {
		interval, before, after = 500*time.Millisecond, clearLine, ""
	}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			fmt.Fprint(w, before, "reviewbot: ", *p.latest.Load(), after)
		case <-p.stopped:
			fmt.Fprint(w, before)
			return
		}
	}
}

func (p *progress) stop() {
	close(p.stopped)
	<-p.done
}
