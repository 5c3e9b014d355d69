package mask

import (
	"bytes"
	"encoding/json"
	"strings"
)

// PostgreSQL must take whatever a state holds, or the state could not be committed.
const (
	maxDepth       = 100
	maxNumberBytes = 1000
	maxObjectBytes = 16 << 20
	tooLarge       = "(too large to show)"
)

// Storable returns text as PostgreSQL can hold it.
func Storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

// JSON returns the attributes without any of the secrets, in a form that jsonb accepts.
func (o Object) JSON(secrets Sets) []byte {
	shown := make(map[string]any, len(o.Attributes))
	for name, value := range o.Attributes {
		shown[Storable(name)] = o.shown(value, secrets, maxDepth)
	}
	encoded := encode(shown)
	if len(encoded) > maxObjectBytes {
		return encode(map[string]string{"attributes": tooLarge})
	}
	return encoded
}

func (o Object) shown(value any, secrets Sets, depth int) any {
	if depth == 0 {
		return tooLarge
	}
	switch value := value.(type) {
	case map[string]any:
		if o.isCopy(value) {
			return Text
		}
		shown := make(map[string]any, len(value))
		for name, inner := range value {
			shown[Storable(secrets.hide(name, minBytesInKey))] = o.shown(inner, secrets, depth-1)
		}
		return shown
	case []any:
		if o.isCopy(value) {
			return Text
		}
		shown := make([]any, len(value))
		for i, inner := range value {
			shown[i] = o.shown(inner, secrets, depth-1)
		}
		return shown
	}
	text, ok := textOf(value)
	if !ok {
		return value
	}
	if o.texts[strings.TrimSpace(text)] {
		return Text
	}
	hidden := secrets.Hide(text)
	if _, isNumber := value.(json.Number); isNumber && hidden == text && fitsNumeric(text) {
		return value
	}
	return Storable(hidden)
}

func (o Object) isCopy(collection any) bool {
	return len(o.collections) > 0 && o.collections[string(encode(collection))]
}

func fitsNumeric(number string) bool {
	_, exponent, _ := strings.Cut(strings.ToLower(number), "e")
	return len(number) <= maxNumberBytes && len(exponent) <= len("+99")
}

func encode(value any) []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was decoded from JSON
	return encoded.Bytes()
}
