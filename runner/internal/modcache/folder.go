package modcache

import (
	"archive/tar"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"stategraph/runner/internal/module"
)

// ManifestFile is the engine's list of what is installed in a folder of modules.
const ManifestFile = "modules.json"

// Folder is where one root's modules are installed.
type Folder struct {
	cache *Cache
	Place
	manifest map[string]module.Record // by key, with the folders as the engine writes them
	edited   bool
	// taken has each key that the engine did not have to fetch, and the keys of the calls around it.
	taken  map[string]bool
	vetted map[string]cachedModule // by key: what is installed as the cache would have it
}

// Place names a folder of modules in three ways.
type Place struct {
	Path     string // absolute
	ToEngine string // as the engine that installs there is told
	ToModule string // as path.module starts
}

// Folder starts an installation in a folder that exists, and has that manifest so far.
func (c *Cache) Folder(place Place, manifest []module.Record) (*Folder, error) {
	f := &Folder{cache: c, Place: place, manifest: map[string]module.Record{}, taken: map[string]bool{}, vetted: map[string]cachedModule{}}
	for _, record := range manifest {
		f.manifest[record.Key] = record
		f.take(record.Key)
	}
	files, err := os.ReadDir(place.Path)
	for _, file := range files {
		if file.Name() != ManifestFile {
			f.take(file.Name())
		}
	}
	return f, err
}

func (f *Folder) take(key string) {
	for ; !f.taken[key]; key = strings.TrimSuffix(key, path.Ext(key)) {
		f.taken[key] = true
	}
}

// Find serves as [module.Inputs.Installed]. It copies a call's entry into the folder, unless something is
// installed for the call already. That stays as it is, and counts if the engine would keep it too.
func (f *Folder) Find(key string, block *module.Declaration) (module.Record, bool) {
	wanted := callOf(block)
	if _, known := f.vetted[key]; !known && wanted.pin() != floating {
		_ = f.cache.read(wanted, func(found entry, archive *tar.Reader) error { return f.restore(key, found, archive) }) // or the engine fetches it
	}
	found, ok := f.vetted[key]
	return found.at(key, f.ToModule), ok && found.Call == wanted
}

func (f *Folder) restore(key string, found entry, archive *tar.Reader) error {
	if !f.taken[key] {
		if !found.Expires.IsZero() && time.Now().After(found.Expires) {
			return errors.New("the entry has expired")
		}
		if err := unpack(archive, f.Path, key); err != nil {
			return err // the engine clears a folder that the manifest does not list
		}
		for _, m := range found.Modules {
			f.list(m.at(key+m.Key, f.ToEngine))
			f.take(key + m.Key)
		}
	}
	for _, m := range found.Modules {
		if _, err := os.Stat(m.at(key+m.Key, f.Path).Dir); err != nil || f.manifest[key+m.Key] != m.at(key+m.Key, f.ToEngine) {
			return errors.New("something else is installed")
		}
	}
	for _, m := range found.Modules {
		f.vetted[key+m.Key] = m
	}
	return nil
}

// at returns the record of the module when it has that key, in the folder of modules dir.
func (m cachedModule) at(key, dir string) module.Record {
	return module.Record{Key: key, Source: m.Source, Version: m.Version, Dir: dir + "/" + strings.TrimSuffix(key, m.Key) + m.Dir}
}

func (f *Folder) list(record module.Record) {
	if f.manifest[record.Key] != record {
		f.manifest[record.Key], f.edited = record, true
	}
}

// WriteManifest lists what Find has copied, for an engine that fetches the rest or runs in the root. The
// engine wants the root and its local modules listed too.
func (f *Folder) WriteManifest(loaded *module.Config) error {
	complete := len(loaded.Uninstalled) == 0
	if !complete && !f.edited {
		return nil
	}
	for _, m := range loaded.Modules {
		_, remote := f.vetted[m.Record.Key]
		_, listed := f.manifest[m.Record.Key]
		if !remote && (complete || !listed && !slices.Contains(loaded.Uninstalled, m.Path)) {
			f.list(asEngineLists(m.Record))
		}
	}
	if !f.edited {
		return nil
	}
	records := slices.SortedFunc(maps.Values(f.manifest), func(a, b module.Record) int { return strings.Compare(a.Key, b.Key) })
	content, err := json.Marshal(map[string]any{"Modules": records})
	if err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(f.Path, ManifestFile), content, 0o644, renameio.WithTempDir(f.Path))
}

func asEngineLists(local module.Record) module.Record {
	if local.Key != "" {
		if local.Source = path.Clean(local.Source); !strings.HasPrefix(local.Source, "../") {
			local.Source = "./" + local.Source
		}
	}
	return local
}
