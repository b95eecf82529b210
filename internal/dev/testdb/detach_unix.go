//go:build unix

package testdb

import (
	"os"
	"os/exec"
	"syscall"
)

// Nobody is the id of a user and a group without privileges.
const Nobody = 65534

// detach keeps a command from the signals that end the tests. PostgreSQL refuses
// to run as root, so under root the command and its folder go to nobody.
func detach(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if os.Geteuid() != 0 {
		return nil
	}
	command.SysProcAttr.Credential = &syscall.Credential{Uid: Nobody, Gid: Nobody}
	return os.Chown(command.Dir, Nobody, Nobody)
}
