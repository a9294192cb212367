package testenv

import (
	"syscall"
	"time"
)

// CPUTime returns the processor time that this process has used, which a busy machine does not inflate.
func CPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
