package main

import (
	"errors"
	"os"
	"path/filepath"

	"stategraph/internal/sandbox"
)

type files = map[string]string

// workload is a root, the state that matches it, and a supply of changes.
type workload struct {
	name  string
	files files
	state []byte
	cloud *sandbox.Cloud // nil for built-in resources
	// edit returns a different change for each n.
	edit func(n int) change
}

// change is an edit, and the plan that it must get.
type change struct {
	files files
	// addresses are all that the plan may touch. They are updated in place unless replaces is set.
	addresses []string
	replaces  bool
	shows     string // a new value

	// slice is the root pruned by hand, after the edit, and reads are its other resources.
	slice files
	reads []string
}

func (w workload) environ() []string {
	if w.cloud == nil {
		return nil
	}
	return w.cloud.Environ()
}

// spread picks the nth of count places, far from the one before.
func spread(n, count int) int { return (count/2 + n*7919) % count }

// folder makes a new folder that holds the files. Later layers win.
func (b *bench) folder(layers ...files) (string, error) {
	dir, err := os.MkdirTemp(b.dir, "")
	if err != nil {
		return "", err
	}
	return dir, writeFiles(dir, layers...)
}

func writeFiles(dir string, layers ...files) (err error) {
	for _, layer := range layers {
		for name, content := range layer {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
		}
	}
	return err
}
