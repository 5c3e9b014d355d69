package backend

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"stategraph/runner/internal/module"
	"stategraph/runner/internal/syntax"
)

// Switch returns the files that must differ for the root to use the http backend at address. It also edits
// those that only the other engine loads, which would otherwise go on using the old state.
func Switch(config *module.Config, address string) (map[string][]byte, error) {
	if err := Readable(config); err != nil {
		return nil, err
	}
	entries, err := config.Tree.ReadDir(config.Dir)
	if err != nil {
		return nil, err
	}
	edited, found := map[string][]byte{}, false
	for _, entry := range entries {
		name := path.Join(config.Dir, entry.Name())
		if !module.IsConfiguration(entry.Name()) {
			continue
		}
		source, switched := switchFile(config, name, address)
		found = found || switched != nil
		if switched == nil || bytes.Equal(source, switched) {
			continue
		}
		if err := refuseShared(config, name); err != nil {
			return nil, err
		}
		edited[name] = switched
	}
	if config.Root.Backend() == "" {
		edited[path.Join(config.Dir, newFileName(entries, found))] = []byte("terraform {\n  " + nativeBlock(address, "  ", "\n") + "\n}\n")
	}
	return edited, nil
}

// switchFile returns nothing as switched if the file has no backend, or is one that no engine could load.
func switchFile(config *module.Config, name, address string) (source, switched []byte) {
	source, err := config.Tree.ReadFile(name)
	if err != nil {
		return nil, nil
	}
	file, err := syntax.Parse(name, syntax.Whole(source)[0])
	if err != nil {
		return nil, nil
	}
	newline := "\n"
	if bytes.Contains(source, []byte("\r\n")) {
		newline = "\r\n"
	}
	isTemplate := evaluatesJSON(config.Dialect) || strings.HasSuffix(name, ".tofu.json")
	var edits []syntax.Edit
	for _, settings := range file.Blocks {
		for _, block := range settings.Body.Blocks {
			if settings.Type != string(module.Settings) || !module.IsBackend(block.Type) {
				continue
			}
			at := settings.RangeOf(block)
			indent, startsLine := indentAt(source, at.Start.Byte)
			text := nativeBlock(address, indent, newline)
			if file.JSON {
				text = jsonMember(address, isTemplate, startsLine, indent, newline)
			}
			edits = append(edits, syntax.Edit{Start: at.Start.Byte, End: at.End.Byte, Text: text})
		}
	}
	if len(edits) == 0 {
		return source, nil
	}
	return source, file.Edited(edits)
}

func indentAt(source []byte, offset int) (indent string, startsLine bool) {
	line := string(source[bytes.LastIndexByte(source[:offset], '\n')+1 : offset])
	rest := strings.TrimLeft(line, " \t")
	return strings.TrimSuffix(line, rest), rest == ""
}

// refuseShared looks both ways: for a file that is a link, and for one that another folder links to.
func refuseShared(config *module.Config, name string) error {
	const fix = "so other roots may share its backend: give each root a copy of its own first"
	t := config.Tree
	if target, _ := t.Resolve(name); target != name { // it has just been read
		return fmt.Errorf("%s is a link to %s, %s", name, target, fix)
	}
	for _, other := range t.Files(".", func(string) bool { return true }) {
		if !module.IsConfiguration(path.Base(other)) {
			continue
		}
		if target, _ := t.Resolve(other); target == name {
			if dir, _ := t.Resolve(path.Dir(other)); dir != config.Dir {
				return fmt.Errorf("%s is a link to %s, %s", other, name, fix)
			}
		}
	}
	return nil
}

// newFileName avoids the names that would hide a file, or be hidden by one. If the other engine already has
// a backend, only an override is not a duplicate to it.
func newFileName(entries []fs.DirEntry, override bool) string {
	base := "backend"
	if override {
		base += "_override"
	}
	for slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return strings.HasPrefix(strings.ToLower(entry.Name()), base+".t") }) {
		base = "stategraph_" + base
	}
	return base + ".tf"
}
