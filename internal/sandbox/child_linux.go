package sandbox

import "syscall"

// The server gets one signal, from Close, and not the terminal's too. It never outlives its parent.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
