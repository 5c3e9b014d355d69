// Package testprovider builds toy, a provider whose every move a test can see and steer.
//
// It is published as example.com/v5/toy and example.com/v6/toy, after the protocol that each speaks, in
// the versions 1.0.0 and 2.0.0.
package testprovider

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Mirror is the folder of a filesystem mirror.
type Mirror string

// Build fills the mirror.
func (m Mirror) Build(ctx context.Context) error {
	program := filepath.Join(string(m), "toy")
	if output, err := exec.CommandContext(ctx, "go", "build", "-ldflags=-s -w", "-buildvcs=false", "-o", program, "stategraph/internal/testprovider/toy").CombinedOutput(); err != nil {
		return fmt.Errorf("build the test provider: %w\n%s", err, output)
	}
	for _, protocol := range []int{5, 6} {
		for _, version := range []string{"1.0.0", "2.0.0"} {
			name := m.Program(protocol, version)
			if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o755), os.Link(program, name)); err != nil {
				return err
			}
		}
	}
	return os.Remove(program)
}

// Program returns the path of one release. The program learns from its name which one it is.
func (m Mirror) Program(protocol int, version string) string {
	return fmt.Sprintf("%s/example.com/v%d/toy/%s/%s_%s/terraform-provider-toy_v%[3]s_x%[2]d", m, protocol, version, runtime.GOOS, runtime.GOARCH)
}

// Block returns the mirror's entry for the provider_installation block of a CLI configuration.
func (m Mirror) Block() string { return fmt.Sprintf("filesystem_mirror { path = %q }", m) }
