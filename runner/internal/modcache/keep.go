package modcache

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"stategraph/runner/internal/module"
)

// Keep adds to the cache the pinned calls that the engine has just fetched, before any of their code has
// run. What was in the folder earlier is never kept, since a pull request may have put it there. Manifest
// is the engine's new one, with folders as path.module has them.
func (f *Folder) Keep(loaded *module.Config, manifest []module.Record) {
	if len(loaded.Uninstalled) > 0 {
		return
	}
	blocks := map[string]*module.Declaration{}
	for _, m := range loaded.Modules {
		blocks[m.Record.Key] = m.Call
	}
	kept := map[call]bool{}
	for _, m := range loaded.Modules {
		if m.Call == nil || f.taken[m.Record.Key] || kept[callOf(m.Call)] || callOf(m.Call).pin() == floating {
			continue
		}
		if added, packages, ok := f.entryOf(m.Record.Key, blocks, manifest); ok {
			kept[callOf(m.Call)] = f.cache.write(callOf(m.Call), added, packages) == nil // a full disk only makes the next run slow
		}
	}
}

// entryOf describes the call with that key, unless something inside it is not pinned or not understood.
func (f *Folder) entryOf(key string, blocks map[string]*module.Declaration, manifest []module.Record) (added entry, packages map[string]string, ok bool) {
	packages = map[string]string{}
	for _, record := range manifest {
		suffix, within := strings.CutPrefix(record.Key, key)
		if !within || suffix != "" && suffix[0] != '.' {
			continue
		}
		dir, inside := strings.CutPrefix(record.Dir, f.ToModule+"/"+key)
		if !inside || blocks[record.Key] == nil {
			return entry{}, nil, false
		}
		asked := callOf(blocks[record.Key])
		added.Modules = append(added.Modules, cachedModule{module.Record{Key: suffix, Source: record.Source, Version: record.Version, Dir: dir}, asked})
		if _, local := module.LocalSource(blocks[record.Key]); local {
			continue
		}
		if packages[suffix], ok = f.download(record, manifest); !ok || asked.pin() == floating || !asked.fetchedAs(record) {
			return entry{}, nil, false
		}
		if asked.pin() == tagged {
			added.Expires = time.Now().Add(tagLife)
		}
	}
	return added, packages, len(packages) > 0
}

// download returns the folder that has all of a module's package. The engine downloads a package for one
// call, and copies it for the others without its dot files.
func (f *Folder) download(record module.Record, manifest []module.Record) (dir string, ok bool) {
	dir, ok = filepath.Join(f.Path, record.Key), true
	if hasDotFiles(dir) {
		return dir, true
	}
	for _, other := range manifest {
		if whole := filepath.Join(f.Path, other.Key); other.Key != "" && samePackage(record, other) && hasDotFiles(whole) {
			if ok = !f.taken[other.Key]; ok {
				return whole, true
			}
		}
	}
	return dir, ok
}

func hasDotFiles(dir string) (found bool) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		if found = err == nil && name != "." && file.Name()[0] == '.'; found {
			return fs.SkipAll
		}
		return err
	})
	return found
}
