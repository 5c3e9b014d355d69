//go:build soak

package runner

import "testing"

func TestSoakGeneratedEdits(t *testing.T) { runGenerated(t, 2000) }
