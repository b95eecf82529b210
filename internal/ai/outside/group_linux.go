package outside

import "syscall"

// dieWithParent covers our own death by SIGKILL, when nothing of ours can run.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
