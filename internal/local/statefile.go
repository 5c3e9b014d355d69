package local

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"stategraph/graphstate"
)

// stateFile is a state on disk.
type stateFile struct {
	name     string
	content  []byte
	state    graphstate.State
	backedUp bool
}

// ReadState reads a state file, and names it in any error.
func ReadState(name string) (graphstate.State, error) {
	file := &stateFile{name: name}
	err := file.read()
	return file.state, err
}

func (f *stateFile) read() error {
	info, err := os.Stat(f.name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the state file %s does not exist: get it with `terraform state pull > %[1]s`", f.name)
	case err == nil && info.Size() > graphstate.MaxFileBytes:
		return fmt.Errorf("%s is larger than %d MiB: split the root", f.name, graphstate.MaxFileBytes>>20)
	}
	content, err := os.ReadFile(f.name)
	if err != nil || f.content != nil && bytes.Equal(content, f.content) {
		return err
	}
	state, err := graphstate.Split(content)
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	f.content, f.state = content, state
	return nil
}

// lockFileOf names a file beside the state, because the state's own is replaced at every write.
func lockFileOf(name string) string {
	return filepath.Join(filepath.Dir(name), "."+filepath.Base(name)+".lock")
}

// lockState waits for other applies of the same file, and then reads it.
func lockState(ctx context.Context, name string, progress io.Writer) (file *stateFile, unlock func(), err error) {
	file = &stateFile{name: name}
	if err := file.read(); err != nil {
		return nil, nil, err
	}
	if file.name, err = filepath.EvalSymlinks(name); err != nil {
		return nil, nil, err
	}
	if _, err := os.Stat(lockFileOf(file.name) + ".info"); err == nil {
		return nil, nil, fmt.Errorf("the engine has locked %s: wait for it, or delete %s.info if it is no longer running", name, lockFileOf(file.name))
	}
	lock := flock.New(lockFileOf(file.name))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		fmt.Fprintf(progress, "Waiting for another apply of %s.\n", name)
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	if err == nil {
		err = file.read()
	}
	if err != nil {
		return nil, nil, errors.Join(err, lock.Close())
	}
	return file, func() { _ = lock.Close() }, nil
}

// merge writes the snapshot's write set into the file as it is now.
func (f *stateFile) merge(snapshot graphstate.State, scope graphstate.Scope) error {
	if err := f.read(); err != nil {
		return err
	}
	if f.state.Lineage != snapshot.Lineage {
		return fmt.Errorf("%s was replaced by another state during the apply", f.name)
	}
	merged, changed := f.state.Merge(snapshot, scope)
	if !changed {
		return nil
	}
	content, err := merged.Join()
	if err != nil {
		return err
	}
	if !f.backedUp {
		if err := renameio.WriteFile(f.name+".backup", f.content, 0o600); err != nil {
			return err
		}
		f.backedUp = true
	}
	if err := renameio.WriteFile(f.name, content, 0o600); err != nil {
		return err
	}
	f.content, f.state = content, merged
	return nil
}
