//go:build !linux

package proxy

import (
	"net"
	"syscall"
)

const seesPeers = false

// childAttributes keep a terminal's interrupt from the provider.
func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func surroundingsOf(*net.UnixConn) (dir string, environ []string, err error) {
	return "", nil, errWrapped
}

// isInvited leaves it to the mode of the socket's folder.
func isInvited(*net.UnixConn, string) bool { return true }
