// Package secret masks known secret values wherever they appear. The engine masks only marked paths, and
// a resource may copy a secret to an attribute that has no mark.
package secret

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"stategraph/graphstate"
)

// Mask stands in for a secret.
const Mask = "(sensitive value)"

// Shorter secrets are masked only where they stand alone in quotes, or all text would be lost.
const minLength = 4

// Set is a set of secrets. It is safe for concurrent use, and its zero value is empty.
type Set struct {
	mu       sync.Mutex
	forms    map[string]bool
	replacer *strings.Replacer
	find     func(text string) []string
}

// AddFinder adds whatever find comes upon in a text that is to be masked.
func (s *Set) AddFinder(find func(text string) []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.find = find
}

// AddText adds a secret, in every form in which the engine prints it.
func (s *Set) AddText(text string) {
	if strings.TrimSpace(text) == "" {
		return
	}
	quoted := strconv.Quote(text)
	encoded, _ := json.Marshal(text) // a string always encodes
	forms := []string{quoted}
	if len(text) >= minLength {
		forms = append(forms, text, quoted[1:len(quoted)-1], string(encoded[1:len(encoded)-1]))
	}
	// The engine prints several lines as an indented heredoc, and JSON as a structure.
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); len(line) >= minLength {
			forms = append(forms, line)
		}
	}
	if trimmed := strings.TrimSpace(text); trimmed[0] == '{' || trimmed[0] == '[' {
		s.Add(Decode([]byte(text)))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.addForms(forms)
}

func (s *Set) addForms(forms []string) {
	if s.forms == nil {
		s.forms = map[string]bool{}
	}
	for _, form := range forms {
		if !s.forms[form] {
			s.forms[form], s.replacer = true, nil
		}
	}
}

// Decode reads JSON and keeps its numbers exact. What does not parse is nil.
func Decode(raw []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

// Add adds every string and number in a decoded JSON value.
func (s *Set) Add(value any) {
	switch value := value.(type) {
	case string:
		s.AddText(value)
	case json.Number:
		s.AddText(value.String())
	case []any:
		for _, element := range value {
			s.Add(element)
		}
	case map[string]any:
		for _, element := range value {
			s.Add(element)
		}
	}
}

// AddMarked adds the parts of value where marks, which has the same shape, is true.
func (s *Set) AddMarked(value, marks any) {
	switch marks := marks.(type) {
	case bool:
		if marks {
			s.Add(value)
		}
	case []any:
		elements, _ := value.([]any)
		for i := range min(len(elements), len(marks)) {
			s.AddMarked(elements[i], marks[i])
		}
	case map[string]any:
		elements, _ := value.(map[string]any)
		for key, mark := range marks {
			s.AddMarked(elements[key], mark)
		}
	}
}

// AddValue adds every known string and number in a value of the configuration.
func (s *Set) AddValue(value cty.Value) {
	for _, part := range cty.DeepValues(value) {
		switch {
		case !part.IsKnown() || part.IsNull():
		case part.Type() == cty.String:
			s.AddText(part.AsString())
		case part.Type() == cty.Number:
			s.AddText(part.AsBigFloat().Text('f', -1))
		}
	}
}

// AddState adds what a state marks as sensitive.
func (s *Set) AddState(state graphstate.State) {
	for _, object := range state.Objects {
		var body struct {
			Sensitive         bool
			Value, Attributes json.RawMessage
			Paths             [][]struct{ Value json.RawMessage } `json:"sensitive_attributes"`
		}
		_ = json.Unmarshal(object.Body, &body) // whatever parses is still worth masking
		if body.Sensitive {
			s.Add(Decode(body.Value))
		}
		for _, steps := range body.Paths {
			value := Decode(body.Attributes)
			for _, step := range steps {
				value = descend(value, untyped(Decode(step.Value)))
			}
			s.Add(untyped(value))
		}
	}
}

// untyped unwraps the {"value", "type"} in which a state keeps values of no fixed type.
func untyped(value any) any {
	if object, ok := value.(map[string]any); ok && len(object) == 2 && object["type"] != nil {
		if inner, ok := object["value"]; ok {
			return inner
		}
	}
	return value
}

func descend(value, key any) any {
	if object, ok := value.(map[string]any); ok {
		name, _ := key.(string)
		if inner, ok := object[name]; ok && name != "value" && name != "type" {
			return inner
		}
	}
	switch value := untyped(value).(type) {
	case map[string]any:
		name, _ := key.(string)
		return value[name]
	case []any:
		number, _ := key.(json.Number)
		if index, err := number.Int64(); err == nil && index >= 0 && index < int64(len(value)) {
			return value[index]
		}
	}
	return value // a path that cannot be followed hides all that is left
}

// Hide masks the secrets in text.
func (s *Set) Hide(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.find != nil {
		s.addForms(s.find(text))
	}
	if s.replacer == nil {
		var pairs []string
		longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
		for _, form := range slices.SortedFunc(maps.Keys(s.forms), longestFirst) {
			pairs = append(pairs, form, Mask)
		}
		s.replacer = strings.NewReplacer(pairs...)
	}
	return s.replacer.Replace(text)
}
