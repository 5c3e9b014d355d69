package providers

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/mod/sumdb/dirhash"

	"stategraph/runner/internal/shelf"
)

const platform = runtime.GOOS + "_" + runtime.GOARCH

// Package is one version of a provider, for this platform.
type Package struct {
	Source, Version string
	// Checksum is that of the content, in the lock file's h1 form.
	Checksum string
	dir      string
	store    store
}

func (p Package) dirIn(dataDir string) string {
	return filepath.Join(dataDir, "providers", p.Source, p.Version, platform)
}

// Executable returns the program that the engine would start, if the package is still as it was verified.
func (p Package) Executable() (string, error) {
	if !p.store.find(&p) {
		return "", errors.New("the cached copy of " + p.Source + " no longer matches its checksum")
	}
	entries, err := os.ReadDir(p.dir)
	for _, entry := range entries {
		rest, ok := strings.CutPrefix(entry.Name(), "terraform-provider-"+path.Base(p.Source))
		if ok && !entry.IsDir() && (rest == "" || rest[0] == '_' || rest[0] == '.') {
			return filepath.Join(p.dir, entry.Name()), nil
		}
	}
	return "", cmp.Or(err, errors.New("the package of "+p.Source+" holds no program"))
}

// store holds read-only copies of packages, each named by the checksum of its content.
type store struct{ shelf.Shelf }

// find locates the package with p's checksum. It reads the content again only if a file was touched.
func (s store) find(p *Package) bool {
	key := shelf.Key(p.Checksum)
	p.dir, p.store = s.Use(key), s
	now, err := stamps(p.dir)
	if err != nil {
		return false
	}
	if verified, _ := s.Read(key + ".verified"); string(verified) == now {
		return true
	}
	sum, err := checksum(p.dir)
	return err == nil && sum == p.Checksum && s.Write(key+".verified", []byte(now)) == nil
}

// add fills in p with a copy of the folder installed, whose checksum must be among allowed.
func (s store) add(ctx context.Context, p *Package, installed string, allowed []string) error {
	installed, err := filepath.EvalSymlinks(installed)
	if err != nil {
		return err
	}
	// The engine adds the checksum of what it installed, so a sole one needs no computing.
	allowed = slices.DeleteFunc(slices.Clone(allowed), func(sum string) bool { return !strings.HasPrefix(sum, "h1:") })
	if len(allowed) == 1 {
		p.Checksum = allowed[0]
	} else if p.Checksum, err = checksum(installed); err != nil || !slices.Contains(allowed, p.Checksum) {
		return cmp.Or(err, errChanged)
	}
	unlock, err := s.Lock(ctx, shelf.Key(p.Checksum))
	if err != nil {
		return err
	}
	defer unlock() //nolint:errcheck // closing releases it
	if s.find(p) {
		return nil
	}
	aside, err := s.Aside()
	if err != nil {
		return err
	}
	defer os.RemoveAll(aside)
	if err := copyPackage(installed, aside); err != nil {
		return err
	}
	// It is the copy that counts: others can rewrite a mirror.
	if sum, err := checksum(aside); err != nil || sum != p.Checksum {
		return cmp.Or(err, errChanged)
	}
	if err := cmp.Or(os.RemoveAll(p.dir), os.Rename(aside, p.dir)); err != nil {
		return err
	}
	verified, err := stamps(p.dir)
	return cmp.Or(err, s.Write(shelf.Key(p.Checksum)+".verified", []byte(verified)))
}

var errChanged = errors.New("it changed while it was installed")

func checksum(dir string) (string, error) { return dirhash.HashDir(dir, "", dirhash.Hash1) }

func stamps(dir string) (string, error) {
	names, err := dirhash.DirFiles(dir, dir)
	for i := 0; i < len(names) && err == nil; i++ {
		names[i], err = shelf.Stamp(names[i])
	}
	return strings.Join(names, "\n"), err
}

// copyPackage makes every file executable: the checksum does not cover modes, so they must not vary.
func copyPackage(from, to string) error {
	names, err := dirhash.DirFiles(from, "")
	for i := 0; i < len(names) && err == nil; i++ {
		err = copyFile(filepath.Join(from, names[i]), filepath.Join(to, names[i]))
	}
	// A child that is being forked still has the copies open for writing, which makes them "busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return err
}

func copyFile(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o500)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return cmp.Or(err, out.Sync(), out.Close())
}
