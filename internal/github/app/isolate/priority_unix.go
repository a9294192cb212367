//go:build unix

package isolate

import (
	"os/exec"
	"syscall"
)

const reviewNiceness = 10

// startInBackground starts a review at a low priority, so that deliveries are still answered at once.
func startInBackground(child *exec.Cmd) error {
	// On Linux a priority belongs to a thread, and only a process group names them all.
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := child.Start(); err != nil {
		return err
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, child.Process.Pid, reviewNiceness) // The review is as good without.
	return nil
}
