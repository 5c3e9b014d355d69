package generate

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// element is a block as it is written, in either syntax.
type element struct {
	header    []string // the type and the labels
	arguments []argument
	nested    []*element
}

type argument struct {
	name, native string
	json         any
}

func newElement(header ...string) *element { return &element{header: header} }

func (e *element) set(name, native string, json any) *element {
	e.arguments = append(e.arguments, argument{name, native, json})
	return e
}

func (e *element) expression(name, code string) *element { return e.set(name, code, "${"+code+"}") }
func (e *element) literal(name, text string) *element    { return e.set(name, strconv.Quote(text), text) }
func (e *element) keyword(name, word string) *element    { return e.set(name, word, word) }

func (e *element) flag(name string, on bool) *element {
	if on {
		e.set(name, "true", true)
	}
	return e
}

func (e *element) keywords(name string, words ...string) *element {
	if len(words) > 0 {
		e.set(name, "["+strings.Join(words, ", ")+"]", words)
	}
	return e
}

// nest adds a nested block, unless it is empty.
func (e *element) nest(inner *element) *element {
	if len(inner.arguments)+len(inner.nested) > 0 {
		e.nested = append(e.nested, inner)
	}
	return e
}

func (e *element) asNative(indent string) string {
	lines := []string{indent + e.header[0]}
	for _, label := range e.header[1:] {
		lines[0] += " " + strconv.Quote(label)
	}
	lines[0] += " {"
	for _, a := range e.arguments {
		lines = append(lines, fmt.Sprintf("%s  %s = %s", indent, a.name, a.native))
	}
	for _, inner := range e.nested {
		lines = append(lines, inner.asNative(indent+"  "))
	}
	return strings.Join(append(lines, indent+"}"), "\n")
}

// asJSON returns what stands under the block's type.
func (e *element) asJSON() any {
	body := map[string]any{}
	for _, a := range e.arguments {
		body[a.name] = a.json
	}
	for _, inner := range e.nested {
		body[inner.header[0]] = inner.asJSON()
	}
	for _, label := range slices.Backward(e.header[1:]) {
		body = map[string]any{label: body}
	}
	return body
}

func writeFile(name string, elements []*element) string {
	var parts []string
	if !strings.HasSuffix(name, ".json") {
		for _, e := range elements {
			parts = append(parts, e.asNative(""))
		}
		return strings.Join(parts, "\n") + "\n"
	}
	for _, e := range elements {
		encoded, _ := json.Marshal(map[string]any{e.header[0]: e.asJSON()}) // only maps, lists, strings and booleans
		parts = append(parts, string(encoded))
	}
	return "[\n" + strings.Join(parts, ",\n") + "\n]\n"
}
