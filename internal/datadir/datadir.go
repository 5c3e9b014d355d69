// Package datadir opens the folder in which a server keeps its database, mirrors and work.
package datadir

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

// Dir is a data folder that one server has to itself.
type Dir struct {
	Path string // absolute, with no links
	lock *flock.Flock
}

// Default returns where the data folder is unless a flag says otherwise.
func Default() string {
	if base := os.Getenv("XDG_DATA_HOME"); base != "" {
		return filepath.Join(base, "stategraph")
	}
	home, _ := os.UserHomeDir() // with no home, it lies in the working folder
	return filepath.Join(home, ".local", "share", "stategraph")
}

// Open creates the folder if need be, and locks it.
func Open(name string) (*Dir, error) {
	path, err := filepath.Abs(name)
	if err == nil {
		err = os.MkdirAll(path, 0o700)
	}
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	d := &Dir{Path: path, lock: flock.New(filepath.Join(path, "server.lock"))}
	locked := false
	if err == nil {
		locked, err = d.lock.TryLock()
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot use the data folder (%w): choose another with --data-dir", err)
	case !locked:
		return nil, fmt.Errorf("another server is using %s: stop it, or choose another folder with --data-dir", name)
	}
	return d, nil
}

// Close unlocks the folder.
func (d *Dir) Close() error { return d.lock.Close() }

// AdminTokenFile is where AdminToken keeps the token.
func (d *Dir) AdminTokenFile() string { return filepath.Join(d.Path, "admin-token") }

// AdminToken returns the token for a server that was given none, and makes it at the first start.
func (d *Dir) AdminToken() (string, error) {
	stored, err := os.ReadFile(d.AdminTokenFile())
	if token := strings.TrimSpace(string(stored)); token != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return token, err
	}
	token := rand.Text()
	return token, renameio.WriteFile(d.AdminTokenFile(), []byte(token+"\n"), 0o600)
}
