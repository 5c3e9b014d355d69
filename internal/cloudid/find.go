package cloudid

import (
	"maps"
	"slices"
	"strings"
)

// maxHeld bounds the rows of one object, such as a data source that lists a whole account.
const maxHeld = 10_000

// Identifier is one that an object has.
type Identifier struct {
	Key Key
	// Text is how the object spells it.
	Text string
	// ByName marks a mere name with its kind, such as the bucket "logs".
	ByName bool
	// Attribute is the top-level one that holds another object's identifier. It is empty for the object's own.
	Attribute string
}

var (
	idAttributes   = []string{"id", "arn", "self_link"}
	nameAttributes = []string{"id", "name", "identifier"}
	// These hold names without saying so in a suffix.
	kindAttributes = []string{"bucket", "cluster", "group", "network", "queue", "role", "subnetwork", "topic", "user"}
)

// In returns the identifiers in an object's attributes, from the texts that are usable. Only a managed resource, for
// which managedType is given, has its own: the id of a data source is that of what it reads.
func In(managedType string, attributes map[string]any, usable func(text string) bool) []Identifier {
	f := finder{usable: usable, seen: map[Key]bool{}}
	if managedType != "" {
		for _, name := range idAttributes {
			if id, _ := attributes[name].(string); isName(id) {
				f.add(Identifier{Key: Of(id), Text: id})
			}
		}
		for _, name := range nameAttributes {
			if own, _ := attributes[name].(string); isName(own) && !isDistinctive(own) {
				f.add(Identifier{Key: named(lastWord(managedType), own), Text: own, ByName: true})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		if f.attribute = name; name != "" {
			f.walk(name, attributes[name])
		}
	}
	return f.found
}

type finder struct {
	usable    func(text string) bool
	found     []Identifier
	seen      map[Key]bool
	attribute string
}

func (f *finder) add(id Identifier) {
	if !f.seen[id.Key] && len(f.found) < maxHeld && f.usable(id.Text) {
		f.seen[id.Key], f.found = true, append(f.found, id)
	}
}

func (f *finder) walk(name string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for name, inner := range value {
			f.walk(name, inner)
		}
	case []any:
		for _, inner := range value {
			f.walk(name, inner)
		}
	case string:
		f.text(name, value)
	}
}

// text also looks inside a document, such as a policy or a script.
func (f *finder) text(name, text string) {
	distinctive := false
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`"',;=[]{}\`, r) }) {
		if isDistinctive(word) {
			distinctive = true
			f.add(Identifier{Key: Of(word), Text: word, Attribute: f.attribute})
		}
	}
	if kind := kindNamedBy(name); !distinctive && kind != "" && isName(text) {
		f.add(Identifier{Key: named(kind, text), Text: text, ByName: true, Attribute: f.attribute})
	}
}

// kindNamedBy returns "cluster" for cluster_name, and "" for an attribute that names nothing.
func kindNamedBy(attribute string) string {
	singular := strings.TrimSuffix(attribute, "s")
	for _, suffix := range []string{"_name", "_id", "_identifier"} {
		if rest, found := strings.CutSuffix(singular, suffix); found {
			return lastWord(rest)
		}
	}
	if kind := lastWord(singular); slices.Contains(kindAttributes, kind) {
		return kind
	}
	return ""
}

// isName turns down the note in brackets that stands in for a secret.
func isName(text string) bool { return text != "" && len(text) <= maxBytes && text[0] != '(' }

func named(kind, name string) Key { return Of("\x00" + kind + "\x00" + name) }

func lastWord(name string) string { return name[strings.LastIndexByte(name, '_')+1:] }
