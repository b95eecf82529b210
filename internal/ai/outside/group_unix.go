//go:build unix

package outside

import (
	"os/exec"
	"syscall"
)

// startGroup starts a command so that kill ends it, and all that it starts.
func startGroup(command *exec.Cmd) (kill func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(command.SysProcAttr)
	if err := command.Start(); err != nil {
		return nil, err
	}
	pid := command.Process.Pid
	return func() {
		_ = syscall.Kill(-pid, syscall.SIGKILL)
		_ = command.Process.Kill() // in case it has left its group
	}, nil
}
