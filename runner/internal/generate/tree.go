package generate

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Tree is a root module and the modules that it calls.
type Tree struct {
	Files map[string]string // by path
	// Calls is the same for two trees if the modules installed for one will do for the other.
	Calls string
}

// Equal reports whether two trees have the same files.
func (t Tree) Equal(other Tree) bool { return maps.Equal(t.Files, other.Files) }

// Write puts the files in dir.
func (t Tree) Write(dir string) error {
	for name, content := range t.Files {
		name = filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644)); err != nil {
			return err
		}
	}
	return nil
}

func (t Tree) String() string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t.Files)) {
		fmt.Fprintf(&out, "-- %s --\n%s\n", name, strings.TrimSuffix(t.Files[name], "\n"))
	}
	return out.String()
}

const (
	emptyStateFile = "empty-state.json"
	emptyState     = `{"version": 4, "serial": 1, "lineage": "empty", "outputs": {}}`
)

func folderPath(folder int, name string) string {
	if folder == root {
		return name
	}
	return path.Join(fmt.Sprint("m", folder), name)
}

func (c *config) render() Tree {
	tree := Tree{Files: map[string]string{emptyStateFile: emptyState}}
	elements := map[string][]*element{}
	put := func(folder int, name string, e *element) {
		if c.isCalled(folder) {
			name = folderPath(folder, name)
			elements[name] = append(elements[name], e)
		}
	}
	for folder := range folders {
		put(folder, "main.tf", c.settings())
	}
	// A root with no state is planned whole.
	put(root, "main.tf", newElement("resource", string(resource), "bystander"))
	for _, b := range c.where(func(b *block) bool { return !b.missing && c.isCalled(b.folder) }) {
		if b.is(textFile) {
			tree.Files[folderPath(b.folder, b.name+".txt")] = b.texts[value] + "-${word}"
			continue
		}
		put(b.folder, b.file, c.declare(b))
		if b.has(overridden) {
			put(b.folder, "override.tf", withValue(b, c.text(b, overridden)))
		}
		if b.has(importID) {
			put(root, "imports.tf", newElement("import").keyword("to", b.address()).expression("id", c.text(b, importID)))
		}
		if b.flags[assigned] {
			tree.Files["terraform.tfvars"] += fmt.Sprintf("%s = %s\n", b.name, c.content(b))
		}
		if b.is(call) {
			tree.Calls += fmt.Sprintln(b, b.source)
		}
	}
	for _, r := range c.refactorings {
		put(r.folder, fileNames[hash(r.from)%uint64(len(fileNames))], r.declare())
	}
	for name := range elements {
		tree.Files[name] = writeFile(name, elements[name])
	}
	return tree
}

// settings requires every provider in every folder, so that one `init` serves all of a recipe's trees.
func (c *config) settings() *element {
	required := newElement("required_providers").expression("terraform", `{ source = "terraform.io/builtin/terraform" }`)
	if len(c.plugins) > 0 {
		name, _, _ := strings.Cut(string(c.plugins[0]), "_")
		required.expression(name, fmt.Sprintf(`{ source = "hashicorp/%s" }`, name))
	}
	return newElement("terraform").nest(required)
}
