//go:build unix && !linux

package outside

import "syscall"

// dieWithParent cannot be arranged here. An orphan sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
