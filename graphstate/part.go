package graphstate

import (
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Part is a node's address with some instance keys, as [Address.String] writes them, such as
// module.svc["a"].module.inner.aws_x.y. A step without a key stands for any key or none, so a node
// converts to the part that is all of it.
type Part string

// StringKey returns key as it follows a name in an address, such as ["key"].
func StringKey(key string) string {
	if isPlain(key) {
		return `["` + key + `"]`
	}
	return formatKey(cty.StringVal(key))
}

// isPlain reports whether key is written as it is between the quotes.
func isPlain(key string) bool {
	for i := range len(key) {
		if c := key[i]; c < ' ' || c > '~' || c == '"' || c == '\\' || c == '{' {
			return false
		}
	}
	return true
}

// Overlaps reports whether an instance can be in both parts.
func (p Part) Overlaps(other Part) bool {
	return p.matches(other, func(own, theirs string) bool { return own == "" || theirs == "" || own == theirs })
}

// Covers reports whether every instance of other is in p. It is the test for an object's address, in
// which a step without a key has none.
func (p Part) Covers(other Part) bool {
	return p.matches(other, func(own, theirs string) bool { return own == "" || own == theirs })
}

func (p Part) matches(other Part, keysMatch func(own, theirs string) bool) bool {
	for p != "" && other != "" {
		var own, theirs Step
		own, p = p.cut()
		theirs, other = other.cut()
		if own.Name != theirs.Name || !keysMatch(own.Key, theirs.Key) {
			return false
		}
	}
	return p == other
}

// cut splits off the first step.
func (p Part) cut() (first Step, rest Part) {
	text := string(p)
	name := 0
	for name < len(text) && text[name] != '.' && text[name] != '[' {
		name++
	}
	end := name
	for quoted := false; end < len(text) && (quoted || text[end] != '.'); end++ {
		switch text[end] {
		case '"':
			quoted = !quoted
		case '\\':
			end++
		}
	}
	end = min(end, len(text))
	return Step{Name: text[:name], Key: text[name:end]}, Part(strings.TrimPrefix(text[end:], "."))
}
