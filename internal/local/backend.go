package local

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"stategraph/graphstate"
	"stategraph/runner"
)

// pullState reads the state through the root's backend. Settings that are given outrank those of an earlier
// `init`, which may have been for another environment.
func (c *change) pullState(ctx context.Context) (graphstate.State, error) {
	fmt.Fprintln(c.Progress, "Reading the state through the root's backend.")
	var file []byte
	var err error
	if len(c.BackendConfig) > 0 {
		file, err = c.head.PullState(ctx, c.scratch, c.BackendConfig)
	} else {
		file, err = c.head.PullStateAsInitialized(ctx, c.scratch)
	}
	if errors.Is(err, runner.ErrNoState) {
		err = fmt.Errorf("%w, or give a file with --state", err)
	}
	if err != nil {
		return graphstate.State{}, err
	}
	return graphstate.Split(file)
}

// backendSettings makes the files among the values of --backend-config absolute, as they may lie anywhere.
func backendSettings(dir string, given []string) (values []string) {
	for _, value := range given {
		// The engine takes whatever has an equals sign for key=value, even a path.
		if name := filepath.Join(dir, value); !filepath.IsAbs(value) && !strings.Contains(dir+value, "=") {
			value = name
		}
		values = append(values, value)
	}
	return values
}
