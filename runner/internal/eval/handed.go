package eval

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/zclconf/go-cty/cty"
)

// No schema says which of a provider's arguments are paths. Any string that names a file of the checkout
// counts as one. A folder counts if it is spelled with a slash or the argument's name suggests a path,
// and so does a value that is not known yet.
var pathLike = regexp.MustCompile(`(?i)(^|_)(file|filename|filepath|path|dir|directory|folder)s?$|` +
	`^(source|context|chart|program|dockerfile|pattern|playbook|script|kubeconfig)$`)

// These arguments belong to the engine, or hold labels.
var neverPaths = []string{
	"count", "for_each", "depends_on", "provider", "providers", "tags", "tags_all", "labels", "annotations", "triggers", "keepers", "description",
}

const maxPathBytes = 4096

func (r *reader) handed(name string, value func() cty.Value) {
	if !slices.Contains(neverPaths, name) {
		r.handedValue(name, value())
	}
}

func (r *reader) handedValue(name string, value cty.Value) {
	switch {
	case !value.IsKnown():
		if pathLike.MatchString(name) || value.Type() == cty.String && r.startsInFolder(value.Range().StringPrefix()) {
			r.unresolved()
		}
	case value.IsNull():
	case value.Type() == cty.String:
		r.handedText(value.AsString(), pathLike.MatchString(name))
	case value.CanIterateElements():
		keyed := value.Type().IsObjectType() || value.Type().IsMapType()
		for key, element := range value.Elements() {
			if keyed {
				r.handed(key.AsString(), func() cty.Value { return element })
			} else {
				r.handedValue(name, element)
			}
		}
	}
}

func (r *reader) startsInFolder(prefix string) bool {
	dir, _ := path.Split(prefix)
	return r.mayExist(dir) && r.probe(r.treePath(dir)) == folder
}

// mayExist turns down most strings without a look at the disk.
func (r *reader) mayExist(given string) bool {
	first, _, _ := strings.Cut(given, "/")
	return given != "" && len(given) <= maxPathBytes && (first == "" || first == "." || first == ".." || first == ".terraform" || r.isBeside(first))
}

func (r *reader) handedText(given string, namedLikePath bool) {
	given = strings.TrimPrefix(given, "file://")
	spelledLikePath := strings.Contains(given, "/")
	if strings.Contains(given, "*") && spelledLikePath && !path.IsAbs(given) {
		given, _ = doublestar.SplitPattern(given)
		if given == "." && !namedLikePath {
			return
		}
	}
	if !r.mayExist(given) {
		return
	}
	name := r.treePath(given)
	switch found := r.probe(name); {
	case !r.config.Tree.Inside(name) && !path.IsAbs(given):
	case found == missing, found == folder && !namedLikePath && !spelledLikePath:
		return
	}
	r.found[Read{Handed, name}] = true
}
