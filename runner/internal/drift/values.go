package drift

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"stategraph/runner/internal/secret"
)

// Values are decoded JSON, with these two additions.
type (
	// Unknown is a value that only an apply will tell.
	Unknown struct{}
	// Absent is the value of a key that a map does not have.
	Absent struct{}
)

// Same reports whether two values mean the same. An unknown one matches any, and null matches zero,
// because providers use the two alike.
func Same(a, b any) bool { return equal(a, b, false) }

func sameInAnyOrder(a, b any) bool { return equal(a, b, true) }

func equal(a, b any, anyOrder bool) bool {
	switch {
	case is[Unknown](a) || is[Unknown](b):
		return true
	case a == nil || b == nil:
		return (isZero(a) || is[Absent](a)) && (isZero(b) || is[Absent](b))
	}
	same := func(a, b any) bool { return equal(a, b, anyOrder) }
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, same)
	case []any:
		b, ok := b.([]any)
		if anyOrder {
			return ok && len(a) == len(b) && len(unmatched(a, b, same)) == 0
		}
		return ok && slices.EqualFunc(a, b, same)
	case string:
		return a == b || Document(a) != nil && Document(b) != nil && same(Document(a), Document(b))
	}
	return a == b
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

// Unmatched returns the indexes of the elements of a that b lacks.
func Unmatched(a, b []any) []int { return unmatched(a, b, Same) }

func unmatched(a, b []any, same func(a, b any) bool) (indexes []int) {
	left := slices.Clone(b)
	for i, element := range a {
		if at := slices.IndexFunc(left, func(other any) bool { return same(element, other) }); at >= 0 {
			left = slices.Delete(left, at, at+1)
		} else {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// IsEmpty reports whether a value is null, or a text or a collection with nothing in it.
func IsEmpty(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return len(value) == 0
	case []any:
		return len(value) == 0
	}
	return value == nil || value == ""
}

func isZero(value any) bool { return IsEmpty(value) || value == false || value == json.Number("0") }

// Document returns the object or the array that a text holds as JSON, or nil.
func Document(value any) any {
	text, _ := value.(string)
	if text = strings.TrimSpace(text); text == "" || text[0] != '{' && text[0] != '[' || !json.Valid([]byte(text)) {
		return nil
	}
	return secret.Decode([]byte(text))
}

// Part returns what a value holds under a key or an index.
func Part(value, step any) any {
	switch value := value.(type) {
	case Unknown:
		return value
	case map[string]any:
		if key, ok := step.(string); ok {
			if inner, found := value[key]; found {
				return inner
			}
		}
	case []any:
		if index, ok := step.(int); ok && index < len(value) {
			return value[index]
		}
	}
	return Absent{}
}

func at(value any, path []any) any {
	for _, step := range path {
		value = Part(value, step)
	}
	return value
}

// Keys lists, in order, the keys of those values that are maps.
func Keys(values ...any) (keys []string) {
	for _, value := range values {
		object, _ := value.(map[string]any)
		keys = slices.AppendSeq(keys, maps.Keys(object))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// withUnknowns puts Unknown into value wherever marks, which has the same shape, is true.
func withUnknowns(value, marks any) any {
	switch inner := value.(type) {
	case map[string]any:
		for _, key := range Keys(marks) {
			if _, known := inner[key]; known || Part(marks, key) == true {
				inner[key] = withUnknowns(inner[key], Part(marks, key))
			}
		}
	case []any:
		for i := range inner {
			inner[i] = withUnknowns(inner[i], Part(marks, i))
		}
	}
	if marks == true {
		return Unknown{}
	}
	return value
}
