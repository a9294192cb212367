//go:build !unix

package isolate

import "os/exec"

func startInBackground(child *exec.Cmd) error { return child.Start() }
