package providers

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsimple"
)

type lockEntry struct {
	Source  string   `hcl:"source,label"`
	Version string   `hcl:"version"`
	Hashes  []string `hcl:"hashes,optional"`
	Rest    hcl.Body `hcl:",remain"`
}

// readLock returns the entries of a lock file that the engine has accepted, by source address.
func readLock(content []byte) map[string]lockEntry {
	var file struct {
		Providers []lockEntry `hcl:"provider,block"`
		Rest      hcl.Body    `hcl:",remain"`
	}
	entries := map[string]lockEntry{}
	if hclsimple.Decode("lock.hcl", content, nil, &file) == nil {
		for _, entry := range file.Providers {
			entries[entry.Source] = entry
		}
	}
	return entries
}
