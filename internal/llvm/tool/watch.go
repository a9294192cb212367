package tool

import (
	"context"
	"time"

	"github.com/prometheus/procfs"
)

// tick is longer than most runs, which are then never looked at.
const tick = 250 * time.Millisecond

// watch stops a process group that passes its limits. Unlike a limit on address space, this lets a sanitised build start.
func watch(ctx context.Context, group int, limits Limits, stop context.CancelCauseFunc) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var last usage
	var idle time.Duration
	for elapsed := tick; ; elapsed += tick {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		now := usageOf(group, elapsed)
		idle += tick
		if now.runnable || now.time != last.time {
			idle = 0
		}
		last = now
		// A program that mostly sleeps, and wakes now and then, passes neither limit on time.
		const patience = 100
		switch {
		case now.memory > limits.Memory:
			stop(OutOfMemory)
		case now.time > limits.Time, idle > limits.Idle, elapsed > patience*limits.Time:
			stop(Hung)
		}
	}
}

// usage is what a process group has taken.
type usage struct {
	time     time.Duration
	memory   int
	runnable bool
}

// usageOf reads /proc. A system without it has only the time on the clock.
func usageOf(group int, elapsed time.Duration) usage {
	processes, err := procfs.AllProcs()
	if err != nil {
		return usage{time: elapsed}
	}
	var u usage
	for _, process := range processes {
		stat, err := process.Stat()
		if err != nil || stat.PGRP != group {
			continue
		}
		// Its children that have ended count too.
		stat.UTime += uint(stat.CUTime + stat.CSTime)
		u.time += time.Duration(stat.CPUTime() * float64(time.Second))
		u.memory += stat.ResidentMemory()
		u.runnable = u.runnable || stat.State == "R" || stat.State == "D"
	}
	return u
}
