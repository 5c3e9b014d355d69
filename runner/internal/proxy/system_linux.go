package proxy

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
)

const seesPeers = true

// childAttributes keep a terminal's interrupt from the provider, and end it if this process is killed.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// surroundingsOf returns the folder and the environment of the process at the other end.
func surroundingsOf(conn *net.UnixConn) (dir string, environ []string, err error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return "", nil, err
	}
	var peer *syscall.Ucred
	controlErr := raw.Control(func(fd uintptr) {
		peer, err = syscall.GetsockoptUcred(int(fd), syscall.SOL_SOCKET, syscall.SO_PEERCRED)
	})
	if err := cmp.Or(controlErr, err); err != nil {
		return "", nil, err
	}
	dir, dirErr := os.Readlink(fmt.Sprintf("/proc/%d/cwd", peer.Pid))
	content, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", peer.Pid))
	return dir, strings.FieldsFunc(string(content), func(r rune) bool { return r == 0 }), cmp.Or(dirErr, err)
}
