//go:build !linux

package sandbox

import "syscall"

// The server gets one signal, from Close, and not the terminal's too.
func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
