package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// block is a terraform_data resource, from which both its code and its state are written.
type block struct {
	name  string
	input object
	// triggers is its triggers_replace, if it is not empty.
	triggers string
	// dependencies are transitive, as in a state.
	dependencies []string
	// extra is more code for its body.
	extra string
	// instances are the inputs by key, for a block with a for_each.
	instances map[string]object
}

// object holds strings, ints, objects and references.
type object map[string]any

// reference is an expression whose value is a string.
type reference struct{ code, value string }

func (b block) address() string { return "terraform_data." + b.name }

func (b block) id() reference { return reference{b.address() + ".id", idOf(b.address())} }

func idOf(address string) string { return uuid.NewSHA1(uuid.Nil, []byte(address)).String() }

func addresses(blocks ...block) []string {
	all := make([]string, len(blocks))
	for i, b := range blocks {
		all[i] = b.address()
	}
	return all
}

func code(blocks ...block) string {
	var text strings.Builder
	for _, b := range blocks {
		fmt.Fprintf(&text, "resource \"terraform_data\" %q {\n", b.name)
		if b.triggers != "" {
			fmt.Fprintf(&text, "  triggers_replace = %q\n", b.triggers)
		}
		fmt.Fprintf(&text, "%s  input = %s\n}\n\n", b.extra, expression(b.input, "  "))
	}
	return text.String()
}

func expression(value any, indent string) string {
	switch value := value.(type) {
	case reference:
		return value.code
	case object:
		var text strings.Builder
		for _, name := range slices.Sorted(maps.Keys(value)) {
			fmt.Fprintf(&text, "%s  %s = %s\n", indent, name, expression(value[name], indent+"  "))
		}
		return "{\n" + text.String() + indent + "}"
	default:
		return fmt.Sprintf("%#v", value)
	}
}

// evaluate returns a value and its type, as a state holds them.
func evaluate(value any) (plain, kind any) {
	switch value := value.(type) {
	case reference:
		return value.value, "string"
	case int:
		return value, "number"
	case object:
		values, kinds := map[string]any{}, map[string]any{}
		for name, field := range value {
			values[name], kinds[name] = evaluate(field)
		}
		return values, []any{"object", kinds}
	default:
		return value, "string"
	}
}
