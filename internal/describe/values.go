// Package describe words the server's answers for a terminal, in the engine's manner.
package describe

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"stategraph/internal/mask"
)

const indent = "    "

func decode(raw json.RawMessage) (attributes map[string]any) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&attributes) // null has none
	return attributes
}

// block writes a value over as many lines as it takes, the later ones starting with margin.
func block(value any, margin string) string {
	var lines []string
	switch value := value.(type) {
	case map[string]any:
		names, width := slices.Sorted(maps.Keys(value)), 0
		names = slices.DeleteFunc(names, func(name string) bool { return value[name] == nil })
		for _, name := range names {
			width = max(width, len([]rune(key(name))))
		}
		for _, name := range names {
			lines = append(lines, fmt.Sprintf("%s%-*s = %s", margin+indent, width, key(name), block(value[name], margin+indent)))
		}
		if len(lines) > 0 {
			return "{\n" + strings.Join(lines, "\n") + "\n" + margin + "}"
		}
		return "{}"
	case []any:
		for _, element := range value {
			lines = append(lines, margin+indent+block(element, margin+indent)+",\n")
		}
		if len(lines) > 0 {
			return "[\n" + strings.Join(lines, "") + margin + "]"
		}
	}
	return inline(value)
}

func key(name string) string {
	if hclsyntax.ValidIdentifier(name) {
		return name
	}
	return inline(name)
}

func inline(value any) string {
	if value == mask.Text {
		return mask.Text
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was decoded from JSON
	return strings.TrimSpace(text.String())
}
