//go:build unix

package tool

import (
	"os/exec"
	"syscall"
)

// ownGroup keeps a Ctrl-C from looking like a crash, and lets a wrapper script be stopped with its children.
func ownGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	// On this signal LLVM prints the pass and the function that it is in.
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGABRT) }
}

func killGroup(cmd *exec.Cmd) {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // It is usually empty by now.
}
