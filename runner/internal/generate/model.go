package generate

import (
	"maps"
	"slices"
)

// kind is what a block is. Resources and data sources go by their type.
type kind string

const (
	resource    kind = "terraform_data"
	remoteState kind = "terraform_remote_state" // the one data source that needs no plugin
	null        kind = "null_resource"
	privateKey  kind = "tls_private_key" // its provider takes arguments
	archive     kind = "archive_file"    // it has blocks to make dynamic
	local       kind = "local"
	localMap    kind = "map"
	variable    kind = "var"
	variableMap kind = "mapvar"
	output      kind = "output"
	call        kind = "module"
	check       kind = "check"
	builtIn     kind = "terraform" // a provider configuration
	tls         kind = "tls"       // likewise
	textFile    kind = "file"
)

// A slot is a place in a block that can refer to other blocks. Besides these, a map has one for each
// key, and a call has one for each variable that it sets, named by the variable's id.
type slot string

const (
	value         slot = "value"
	overridden    slot = "override" // takes the place of value, from an override file
	replacedBy    slot = "triggers_replace"
	dependsOn     slot = "depends_on"
	triggeredBy   slot = "replace_triggered_by"
	precondition  slot = "precondition"
	postcondition slot = "postcondition"
	validation    slot = "validation"
	scopedData    slot = "data" // of a check
	importID      slot = "import"
	loopsOver     slot = "loop"
	provider      slot = "provider"
)

type link struct {
	slot slot
	to   string // an id
	form int    // chooses among the ways to refer to the target
}

type flag string

const (
	createBeforeDestroy flag = "create_before_destroy"
	ignoreChanges       flag = "ignore_changes"
	sensitive           flag = "sensitive"
	assigned            flag = "tfvars" // a root variable gets its value from a file, not from its default
	unaliased           flag = "default"
)

type loop string

const (
	single  loop = ""
	count   loop = "count"
	forEach loop = "for_each"
)

// Folders call only those after them, so calls nest but never recur.
const (
	root    = 0
	folders = 3
)

type block struct {
	id, name string // the id outlives renaming
	kind     kind
	folder   int
	file     string
	texts    map[slot]string // the literal part of each slot that holds a string
	links    []link
	flags    map[flag]bool
	loop     loop
	keys     []string // of a loop that is over no other block
	source   int      // the folder that a call names
	missing  bool     // others refer to it, but it is not written
}

// refactoring is a moved block, or a removed block if it leads nowhere.
type refactoring struct {
	folder   int
	from, to string
	// A move between instances holds only while its subject does not have the old instance again.
	subject string
	oldLoop loop
	oldKey  string // set if only a key changed
}

type config struct {
	plugins      []kind // the kinds that need one
	blocks       []*block
	refactorings []refactoring
	broken       bool
}

// newConfig gives few configurations a plugin, because starting one costs more than all the rest.
func newConfig(plugins Gene) *config {
	const withPlugin = 5
	c, d := &config{}, newDice(plugins, 0)
	if d.oneIn(withPlugin) {
		c.plugins = oneOf(d, []kind{privateKey, tls}, []kind{privateKey, tls}, []kind{archive}, []kind{null})
	}
	return c
}

func (c *config) clone() *config {
	twin := *c
	twin.blocks, twin.refactorings = nil, slices.Clone(c.refactorings)
	for _, original := range c.blocks {
		b := *original
		b.texts, b.links, b.flags = maps.Clone(b.texts), slices.Clone(b.links), maps.Clone(b.flags)
		twin.blocks = append(twin.blocks, &b)
	}
	return &twin
}

func (c *config) where(fits func(*block) bool) []*block {
	return slices.DeleteFunc(slices.Clone(c.blocks), func(b *block) bool { return !fits(b) })
}

func (c *config) find(id string) *block {
	if i := slices.IndexFunc(c.blocks, func(b *block) bool { return b.id == id }); i >= 0 {
		return c.blocks[i]
	}
	return nil
}

func (c *config) remove(gone *block) {
	c.blocks = c.where(func(b *block) bool { return b != gone })
}

// isCalled reports whether the engine loads a folder.
func (c *config) isCalled(folder int) bool {
	return folder == root || slices.ContainsFunc(c.blocks, func(b *block) bool { return b.kind == call && b.source == folder && c.isCalled(b.folder) })
}

func (b *block) is(kinds ...kind) bool { return slices.Contains(kinds, b.kind) }
func (b *block) isManaged() bool       { return b.is(resource, null, privateKey) }
func (b *block) isData() bool          { return b.is(remoteState, archive) }
func (b *block) isMap() bool           { return b.is(localMap, variableMap) }
func (b *block) isVariable() bool      { return b.is(variable, variableMap) }
func (b *block) isProvider() bool      { return b.is(builtIn, tls) }
func (b *block) isMovable() bool       { return b.isManaged() || b.is(call) }
func (b *block) canLoop() bool         { return b.isMovable() || b.is(remoteState) }

func (b *block) has(s slot) bool { return b.texts[s] != "" }

func (b *block) linksIn(s slot) []link {
	return slices.DeleteFunc(slices.Clone(b.links), func(l link) bool { return l.slot != s })
}

func (b *block) clear(s slot) {
	delete(b.texts, s)
	b.links = slices.DeleteFunc(b.links, func(l link) bool { return l.slot == s })
}

// address is how the block's own module refers to it.
func (b *block) address() string {
	switch {
	case b.isData():
		return "data." + string(b.kind) + "." + b.name
	case b.is(localMap):
		return "local." + b.name
	case b.is(variableMap):
		return "var." + b.name
	}
	return string(b.kind) + "." + b.name
}

func (b *block) String() string { return folderPath(b.folder, b.address()) }
