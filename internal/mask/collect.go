package mask

import (
	"encoding/json"
	"slices"
	"strings"

	"stategraph/internal/cloudid"
)

// Words that are sensitive in one root, such as a region or a user's name, must not blank out all others.
const (
	minSharedBytes       = 16
	minSharedOutputBytes = 8 // outputs are how values get to other roots
)

// Secret is a value to mask wherever it appears in its root.
type Secret struct {
	Text string
	// Shared says that it is to be masked in every root.
	Shared bool
}

// collector takes the sensitive values out of one object.
type collector struct {
	object     *Object
	spreads    bool
	sharedFrom int
}

// take notes the secrets in a sensitive value, and returns what stands in for it.
func (c collector) take(value any) any {
	if value == nil || value == "" {
		return value
	}
	c.note(value)
	return Text
}

func (c collector) note(value any) {
	switch value := value.(type) {
	case map[string]any:
		for _, inner := range value {
			c.note(inner)
		}
	case []any:
		for _, inner := range value {
			c.note(inner)
		}
	default:
		if text, ok := textOf(value); ok {
			c.noteText(text)
		}
	}
}

func textOf(value any) (string, bool) {
	if number, ok := value.(json.Number); ok {
		return number.String(), true
	}
	text, ok := value.(string)
	return text, ok
}

func (c collector) noteText(text string) {
	switch text = strings.TrimSpace(text); {
	case text == "" || text == Text || !c.spreads:
		return
	case len(text) < minBytes || slices.Contains([]string{"true", "false", "null"}, text) || cloudid.IsAddress(text):
		c.object.short = append(c.object.short, text)
		return
	}
	c.object.Secrets = append(c.object.Secrets, Secret{text, len(text) >= c.sharedFrom})
	// Parts of a document get copied by themselves. Most are harmless, so they stay within the root.
	c.sharedFrom = len(text) + 1
	if (text[0] == '{' || text[0] == '[') && json.Valid([]byte(text)) {
		var document any
		decode([]byte(text), &document)
		c.note(document)
	} else if strings.Contains(text, "\n") {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); len(line) >= minSharedBytes && !strings.HasPrefix(line, "-----") {
				c.object.Secrets = append(c.object.Secrets, Secret{Text: line})
			}
		}
	}
}

// takeInside takes what lies at a path of the state's sensitive_attributes.
func (c collector) takeInside(attributes map[string]any, path []any) {
	if len(path) > 0 {
		c.takeAt(attributes, path)
		return
	}
	for name, value := range attributes {
		attributes[name] = c.take(value)
	}
}

func (c collector) takeAt(value any, path []any) any {
	if len(path) == 0 {
		return c.take(value)
	}
	name, isName := path[0].(string)
	switch value := value.(type) {
	case map[string]any:
		if inner, found := value[name]; found && isName {
			value[name] = c.takeAt(inner, path[1:])
			return value
		} else if _, wrapped := value["value"]; wrapped && value["type"] != nil && len(value) == 2 {
			value["value"] = c.takeAt(value["value"], path)
			return value
		} else if isName {
			return value
		}
	case []any:
		number, _ := path[0].(json.Number)
		if index, err := number.Int64(); err == nil {
			if index >= 0 && index < int64(len(value)) {
				value[index] = c.takeAt(value[index], path[1:])
			}
			return value
		}
	}
	return c.take(value) // a path that cannot be followed hides all that is left
}

// takeMarked takes the parts of value where marks is true.
func (c collector) takeMarked(value, marks any) any {
	switch marks := marks.(type) {
	case bool:
		if marks {
			return c.take(value)
		}
	case []any:
		elements, _ := value.([]any)
		for i := range min(len(elements), len(marks)) {
			elements[i] = c.takeMarked(elements[i], marks[i])
		}
	case map[string]any:
		elements, _ := value.(map[string]any)
		for name, inner := range marks {
			if element, found := elements[name]; found {
				elements[name] = c.takeMarked(element, inner)
			}
		}
	}
	return value
}

// takeKnown follows the names of nested blocks, joined by dots, through every block of each name.
func (c collector) takeKnown(value any, path string) {
	name, rest, nested := strings.Cut(path, ".")
	switch value := value.(type) {
	case []any:
		for _, block := range value {
			c.takeKnown(block, path)
		}
	case map[string]any:
		if inner, found := value[name]; nested {
			c.takeKnown(inner, rest)
		} else if found {
			value[name] = c.take(inner)
		}
	}
}

// guess takes the texts whose names say that they are secret.
func (c collector) guess(value any) {
	switch value := value.(type) {
	case []any:
		for _, inner := range value {
			c.guess(inner)
		}
	case map[string]any:
		for name, inner := range value {
			if text, ok := inner.(string); !ok {
				c.guess(inner)
			} else if namesSecret(name) && !cloudid.IsAddress(text) {
				unsure := c
				unsure.spreads = c.spreads && len(text) >= minBytesInKey // a tag such as secret = "none" is no reason
				value[name] = unsure.take(text)
			}
		}
	}
}
