//go:build unix

package deploy

import (
	"os/exec"
	"syscall"
)

// endWithChildren makes the end of a command's context kill all that it has started. One that
// was left running might reload nginx in the middle of the way back.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
