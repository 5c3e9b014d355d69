package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Gate holds an apply at a provisioner until it is opened. It stands in for a slow cloud, and shows
// without a clock which applies run at the same time.
type Gate string

// NewGate returns a closed gate in dir.
func NewGate(dir, name string) Gate { return Gate(filepath.Join(dir, name+".gate")) }

// Provisioner returns the block that waits at the gate. It gives up when the gate's folder or the engine goes.
func (g Gate) Provisioner() string {
	return fmt.Sprintf(`provisioner "local-exec" {
    quiet       = true
    environment = { GATE = %q }
    command     = "touch \"$GATE.reached\"; while [ ! -e \"$GATE\" ]; do [ -e \"$GATE.reached\" ] && kill -0 $PPID || exit 1; sleep 0.05; done"
  }`, string(g))
}

// Reached waits until an apply stands at the gate.
func (g Gate) Reached(ctx context.Context) error {
	err := Poll(ctx, func() (bool, error) {
		_, err := os.Stat(string(g) + ".reached")
		return err == nil, nil
	})
	if err != nil {
		return fmt.Errorf("no apply reached %s: %w", filepath.Base(string(g)), err)
	}
	return nil
}

// Open lets applies through.
func (g Gate) Open() error { return os.WriteFile(string(g), nil, 0o644) }

// Close closes the gate, and forgets that it was reached.
func (g Gate) Close() error {
	return errors.Join(os.RemoveAll(string(g)), os.RemoveAll(string(g)+".reached"))
}
