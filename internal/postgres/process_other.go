//go:build !linux

package postgres

import "syscall"

// stopWithParent needs Linux. Elsewhere an orphan runs until the next Start stops it.
func stopWithParent(*syscall.SysProcAttr) {}
